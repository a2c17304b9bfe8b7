#include "lib/flow/Graph.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace revz {

static Span toSpan(Node Owner, const Range &Bytes) {
  return Owner ? Span{std::string(Owner.unit().string(Bytes.File)), Bytes.Begin, Bytes.End} : Span();
}

std::string_view Node::path() const { return Id ? Owner->string(data().Whole.File) : std::string_view(); }
Span Node::span() const { return toSpan(*this, data().Whole); }
Span Node::token() const { return toSpan(*this, data().Token); }

size_t Node::indexInParent() const {
  const Node Parent = parent();
  return std::find(Parent.begin().At, Parent.end().At, Id) - Parent.begin().At;
}

Node Node::enclosing(Op Kind) const {
  Node Outer = parent();
  while (Outer && !Outer.is(Kind))
    Outer = Outer.parent();
  return Outer;
}

Node Node::child(Op Kind) const {
  for (const Node Child : *this)
    if (Child.is(Kind))
      return Child;
  return {};
}

std::vector<Node> Node::children(Op Kind) const {
  std::vector<Node> Found;
  for (const Node Child : *this)
    if (Child.is(Kind))
      Found.push_back(Child);
  return Found;
}

Node Node::tag(std::string_view Key) const {
  for (const Node Child : *this) {
    if (!Child.is(Op::Tag))
      break;
    if (Child.text() == Key)
      return Child;
  }
  return {};
}

Node Node::initializer() const {
  const Node Last = (*this)[size() - 1];
  return Last.is(Op::Tag) || Last.is(Op::Empty) ? Node() : Last;
}

std::optional<double> Node::number() const {
  if (!is(Op::Number))
    return std::nullopt;
  if (text() == "true" || text() == "false")
    return text() == "true" ? 1 : 0;
  std::string Digits(text());
  std::erase(Digits, '\'');
  char *End = nullptr;
  const double Value = std::strtod(Digits.c_str(), &End);
  return End == Digits.c_str() ? std::nullopt : std::optional(Value);
}

std::span<const uint32_t> Unit::occurrences(uint32_t Id) const {
  return std::span(Occurrences)
      .subspan(OccurrenceStarts[Id], OccurrenceStarts[Id + 1] - OccurrenceStarts[Id]);
}

std::vector<Node> Unit::named(std::string_view Name) const {
  std::vector<Node> Found;
  const auto At = std::ranges::lower_bound(SortedStrings, Name, {}, [&](uint32_t Id) { return string(Id); });
  if (At != SortedStrings.end() && string(*At) == Name)
    for (const uint32_t Id : occurrences(*At))
      Found.emplace_back(this, Id);
  return Found;
}

template <typename Self, typename Visitor> void Unit::eachArray(Self &Target, Visitor &&Visit) {
  Visit(Target.Nodes);
  Visit(Target.Children);
  Visit(Target.Characters);
  Visit(Target.StringStarts);
  Visit(Target.SortedStrings);
  Visit(Target.OccurrenceStarts);
  Visit(Target.Occurrences);
}

void Unit::serialize(std::string &Out) const {
  const auto Put = [&](const void *Data, size_t Size) { Out.append(static_cast<const char *>(Data), Size); };
  Put(&Info, sizeof Info);
  eachArray(*this, [&](const auto &Array) {
    const auto Count = static_cast<uint32_t>(Array.size());
    Put(&Count, sizeof Count);
    Put(Array.data(), Count * sizeof Array[0]);
  });
}

std::optional<Unit> Unit::deserialize(std::string_view &In) {
  bool Whole = true;
  const auto Take = [&](void *Data, size_t Size) {
    Whole = Whole && Size <= In.size();
    if (Whole && Size) {
      std::memcpy(Data, In.data(), Size);
      In.remove_prefix(Size);
    }
  };
  Unit Result;
  Take(&Result.Info, sizeof Result.Info);
  eachArray(Result, [&](auto &Array) {
    uint32_t Count = 0;
    Take(&Count, sizeof Count);
    Array.resize(std::min<size_t>(Count, In.size() / sizeof Array[0]));
    Take(Array.data(), Count * sizeof Array[0]);
  });
  return Whole ? std::optional(std::move(Result)) : std::nullopt;
}

static void dumpNode(Node Current, size_t Depth, std::string &Out) {
  static constexpr std::array Names{
      "File",    "Include",  "Define", "Branch",  "Namespace",  "Record", "Enum",   "Enumerator",
      "Alias",   "Function", "Param",  "Var",     "Tag",        "Block",  "If",     "Loop",
      "ForEach", "Switch",   "Case",   "Return",  "Jump",       "Number", "String", "Name",
      "Member",  "Index",    "Call",   "List",    "Designator", "Unary",  "Binary", "Assign",
      "Select",  "Cast",     "Lambda", "Unknown", "Empty"};
  static_assert(Names.size() == static_cast<size_t>(Op::Empty) + 1);
  if (Current.op() < Op::Number && !Out.empty() && !Current.is(Op::Tag))
    Out += '\n' + std::string(2 * Depth, ' ');
  else if (!Out.empty())
    Out += Current.parent().is(Op::Block) ? '\n' + std::string(2 * Depth, ' ') : " ";
  Out += std::string("(") + Names[static_cast<size_t>(Current.op())];
  if (!Current.text().empty())
    Out.append(" ").append(Current.text());
  if (!Current.detail().empty())
    Out.append(" :").append(Current.detail());
  for (const Node Child : Current)
    dumpNode(Child, Depth + 1, Out);
  Out += ')';
}

std::string Unit::dump() const {
  std::string Out;
  dumpNode(root(), 0, Out);
  return Out + '\n';
}

UnitBuilder::UnitBuilder() {
  Result.Nodes.emplace_back();
  Result.StringStarts = {0};
  intern("");
}

uint32_t UnitBuilder::intern(std::string_view Text) {
  const auto [Entry, IsNew] = StringIds.try_emplace(std::string(Text), Result.stringCount());
  if (IsNew) {
    Result.Characters.insert(Result.Characters.end(), Entry->first.begin(), Entry->first.end());
    Result.StringStarts.push_back(static_cast<uint32_t>(Result.Characters.size()));
  }
  return Entry->second;
}

uint32_t UnitBuilder::add(NodeData Data, std::span<const uint32_t> Children) {
  const auto Id = static_cast<uint32_t>(Result.Nodes.size());
  Data.FirstChild = static_cast<uint32_t>(Result.Children.size());
  Data.ChildCount = static_cast<uint32_t>(Children.size());
  for (const uint32_t Child : Children) {
    Result.Children.push_back(Child);
    Result.Nodes[Child].Parent = Id;
  }
  Result.Nodes.push_back(Data);
  return Id;
}

Unit UnitBuilder::finish(UnitInfo Info) && {
  Result.Info = Info;
  Result.SortedStrings.resize(Result.stringCount());
  std::iota(Result.SortedStrings.begin(), Result.SortedStrings.end(), 0);
  std::ranges::sort(Result.SortedStrings, {}, [&](uint32_t Id) { return Result.string(Id); });

  std::vector<uint32_t> Named;
  Result.OccurrenceStarts.assign(Result.stringCount() + 1, 0);
  Result.root().walk([&](Node Current) {
    if (const uint32_t Text = Current.data().Text) {
      Named.push_back(Current.id());
      ++Result.OccurrenceStarts[Text + 1];
    }
  });
  std::vector<uint32_t> &Starts = Result.OccurrenceStarts;
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  std::vector<uint32_t> Next = Starts;
  Result.Occurrences.resize(Named.size());
  for (const uint32_t Id : Named)
    Result.Occurrences[Next[Result.Nodes[Id].Text]++] = Id;
  return std::move(Result);
}

} // namespace revz
