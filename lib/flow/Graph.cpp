#include "lib/flow/Graph.h"

#include <algorithm>
#include <array>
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

std::span<const uint32_t> Node::childIds(ReadLog::Marks Kinds) const {
  const NodeData &Own = read(Kinds);
  return Id ? Owner->Children.subspan(Own.FirstChild, Own.ChildCount) : std::span<const uint32_t>();
}

Node Node::child(Op Kind) const {
  for (const uint32_t Child : childIds(markOf(Kind)))
    if (Owner->Nodes[Child].Kind == Kind)
      return {Owner, Child};
  return {};
}

std::vector<Node> Node::children(Op Kind, Op OtherKind) const {
  std::vector<Node> Found;
  for (const uint32_t Child : childIds(markOf(Kind) | markOf(OtherKind)))
    if (Owner->Nodes[Child].Kind == Kind || Owner->Nodes[Child].Kind == OtherKind)
      Found.emplace_back(Owner, Child);
  return Found;
}

Node Node::tag(std::string_view Key) const {
  for (const uint32_t Child : childIds(markOf(Op::Tag))) {
    if (Owner->Nodes[Child].Kind != Op::Tag)
      break;
    if (Owner->string(Owner->Nodes[Child].Text) == Key)
      return {Owner, Child};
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
  return Occurrences.subspan(OccurrenceStarts[Id], OccurrenceStarts[Id + 1] - OccurrenceStarts[Id]);
}

std::vector<Node> Unit::named(std::string_view Name) const {
  ReadLog::noteIn(*this, Lookup::Occurrence, Name);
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
  Visit(Target.Lists);
  Visit(Target.Quoted);
}

static size_t paddingAfter(size_t Size) { return -Size % sizeof(uint32_t); }

void Unit::serialize(std::string &Out) const {
  const auto Put = [&](const void *Data, size_t Size) {
    Out.append(static_cast<const char *>(Data), Size).append(paddingAfter(Size), '\0');
  };
  Put(&Info, sizeof Info);
  eachArray(*this, [&](const auto &Array) {
    const auto Count = static_cast<uint32_t>(Array.size());
    Put(&Count, sizeof Count);
    Put(Array.data(), Array.size_bytes());
  });
}

std::optional<Unit> Unit::deserialize(std::string_view &In, std::shared_ptr<const void> Owner) {
  bool Whole = true;
  const auto Take = [&]<typename T>(std::span<const T> &Array, size_t Count) {
    const size_t Size = Count * sizeof(T) + paddingAfter(Count * sizeof(T));
    Whole = Whole && Size <= In.size();
    if (Whole) {
      Array = {reinterpret_cast<const T *>(In.data()), Count};
      In.remove_prefix(Size);
    }
  };
  Unit Result;
  std::span<const UnitInfo> Info;
  Take(Info, 1);
  eachArray(Result, [&](auto &Array) {
    std::span<const uint32_t> Count;
    Take(Count, 1);
    Take(Array, Whole ? Count[0] : 0);
  });
  if (!Whole)
    return std::nullopt;
  Result.Info = Info[0];
  Result.Storage = std::move(Owner);
  return Result;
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
  Arrays->Nodes.emplace_back();
  Arrays->StringStarts = {0};
  Result.Nodes = Arrays->Nodes;
  Result.StringStarts = Arrays->StringStarts;
  intern("");
}

uint32_t UnitBuilder::intern(std::string_view Text) {
  const auto [Entry, IsNew] = StringIds.try_emplace(std::string(Text), Result.stringCount());
  if (IsNew) {
    Arrays->Characters.insert(Arrays->Characters.end(), Entry->first.begin(), Entry->first.end());
    Arrays->StringStarts.push_back(static_cast<uint32_t>(Arrays->Characters.size()));
    Result.Characters = Arrays->Characters;
    Result.StringStarts = Arrays->StringStarts;
  }
  return Entry->second;
}

uint32_t UnitBuilder::add(NodeData Data, std::span<const uint32_t> Children) {
  const auto Id = static_cast<uint32_t>(Arrays->Nodes.size());
  Data.FirstChild = static_cast<uint32_t>(Arrays->Children.size());
  Data.ChildCount = static_cast<uint32_t>(Children.size());
  for (const uint32_t Child : Children) {
    Arrays->Children.push_back(Child);
    Arrays->Nodes[Child].Parent = Id;
  }
  Arrays->Nodes.push_back(Data);
  Result.Nodes = Arrays->Nodes;
  Result.Children = Arrays->Children;
  return Id;
}

Unit UnitBuilder::finish(UnitInfo Info) && {
  Result.Info = Info;
  Arrays->SortedStrings.resize(Result.stringCount());
  std::iota(Arrays->SortedStrings.begin(), Arrays->SortedStrings.end(), 0);
  std::ranges::sort(Arrays->SortedStrings, {}, [&](uint32_t Id) { return Result.string(Id); });

  std::vector<uint32_t> Named;
  Arrays->OccurrenceStarts.assign(Result.stringCount() + 1, 0);
  Result.root().walk([&](Node Current) {
    if (const uint32_t Text = Current.data().Text) {
      Named.push_back(Current.id());
      if (++Arrays->OccurrenceStarts[Text + 1] == 1 && (Current.is(Op::String) || Current.is(Op::Include)))
        Arrays->Quoted.push_back(Text);
    }
    if (Current.is(Op::List) || Current.has(Braced))
      Arrays->Lists.push_back(Current.id());
  });
  std::vector<uint32_t> &Starts = Arrays->OccurrenceStarts;
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  std::vector<uint32_t> Next = Starts;
  Arrays->Occurrences.resize(Named.size());
  for (const uint32_t Id : Named)
    Arrays->Occurrences[Next[Arrays->Nodes[Id].Text]++] = Id;

  Result.SortedStrings = Arrays->SortedStrings;
  Result.OccurrenceStarts = Arrays->OccurrenceStarts;
  Result.Occurrences = Arrays->Occurrences;
  Result.Lists = Arrays->Lists;
  std::ranges::sort(Arrays->Quoted);
  Result.Quoted = Arrays->Quoted;
  Result.Storage = std::move(Arrays);
  return std::move(Result);
}

} // namespace revz
