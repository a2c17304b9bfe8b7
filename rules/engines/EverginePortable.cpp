// `forwardDepth` is 1 - d under reverse-Z and d otherwise, so code that goes through it serves both.
#include "lib/engines/EvergineEffect.h"
#include "lib/values/Phrase.h"
#include "rules/engines/ShaderSites.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>
#include <set>

namespace revz {

using Edits = std::vector<Edit>;

static Node fieldTagged(const Unit &Effect, std::string_view Metatag) {
  for (const Node Tag : Effect.named("engine"))
    if (Tag.is(Op::Tag) && Tag.detail() == Metatag)
      return Tag.parent();
  return {};
}

static unsigned freeRegisterIn(llvm::StringRef Text) {
  const llvm::Regex Register("register *\\( *b([0-9]+)", llvm::Regex::IgnoreCase);
  unsigned Free = 0, Taken = 0;
  for (llvm::SmallVector<llvm::StringRef> Groups; Register.match(Text, &Groups);) {
    if (!Groups[1].getAsInteger(10, Taken))
      Free = std::max(Free, Taken + 1);
    Text = Text.substr(Groups[1].end() - Text.begin());
  }
  return Free;
}

/// The edits that declare `forwardDepth` for a place. None if the file has nowhere for them.
static std::optional<Edits> declareForwardDepth(const SourceFile &File, Node Place) {
  if (llvm::any_of(Place.unit().named("forwardDepth"), [](Node Each) { return Each.is(Op::Function); }))
    return Edits();
  uint32_t LayoutEnd = 0, TagsEnd = 0;
  for (const EffectTag &Tag : effectTagsOf(File.text())) {
    const bool FollowsTags = llvm::StringRef(File.text()).slice(TagsEnd, Tag.Begin).trim().empty();
    if (Tag.Name == "End_ResourceLayout")
      LayoutEnd = Tag.Begin;
    if (Tag.Begin < Place.span().Begin &&
        (Tag.Name == "Begin_Pass" || Tag.Name == "Begin_Library" || FollowsTags))
      TagsEnd = Tag.End;
  }
  if (LayoutEnd == 0 || TagsEnd <= LayoutEnd)
    return std::nullopt;
  const auto After = [&](size_t Offset) {
    return Span{File.path(), File.lineEnd(Offset), File.lineEnd(Offset)};
  };
  std::string Fields;
  const auto Declare = [&](std::string_view Metatag, char Lane) {
    if (const Node Field = fieldTagged(Place.unit(), Metatag))
      return Field.text();
    Fields += llvm::formatv("\n{0}float {1} : packoffset(c0.{2}); [{1}]",
                            File.text().find("\n\t") == std::string::npos ? "    " : "\t", Metatag, Lane);
    return Metatag;
  };
  const std::string_view Offset = Declare("ReverseDepth", Fields.empty() ? 'x' : 'y');
  const std::string_view Factor = Declare("ReverseDepthFactor", Fields.empty() ? 'x' : 'y');
  Edits Declarations{
      {After(TagsEnd),
       {llvm::formatv("\nfloat forwardDepth(float d) {{ return d * {0} + {1}; }", Factor, Offset).str()}}};
  if (!Fields.empty())
    Declarations.push_back({After(llvm::StringRef(File.text()).take_front(LayoutEnd).rtrim().size()),
                            {llvm::formatv("\ncbuffer DepthConvention : register(b{0})\n{{{1}\n};",
                                           freeRegisterIn(File.text()), Fields)
                                 .str()}});
  return Declarations;
}

static Edit throughForwardDepth(const Span &Where) { return {Where, {"forwardDepth(", Where, ")"}}; }

/// Whether an edit subtracts an expression from 1 and does nothing else.
static bool onlyComplements(const Edit &Made) {
  std::string Shape;
  for (const Piece &Each : Made.Pieces)
    Shape += Each == Piece(Made.Where)            ? "@"
             : std::holds_alternative<Span>(Each) ? "?"
                                                  : std::get<std::string>(Each);
  static const llvm::Regex Complement("^\\(?1(\\.0?)?f? - \\(?@\\)?\\)?$");
  return Complement.match(Shape);
}

namespace {

/// Finds where forwardDepth must go for a piece of code to stay as it is written.
class Wrapper {
public:
  explicit Wrapper(const SolvedValues &Solved) : Values(Solved.Values), Plan(Solved.Plan) {}

  std::optional<Edits> editsFor(const Change &Found) {
    const Form To = Found.Planned.To;
    const bool IsStored = Found.Planned.Why.Kind == Use::DepthWrite;
    if (hasW(To) || hasW(Found.Planned.From) || Found.Planned.Why.Kind == Use::Position ||
        Found.Planned.Why.Kind == Use::Unprojection || (IsStored && Plan.Shapes[Found.Term].Leaves) ||
        (To != Form::Plain && !IsStored && isUnprojected(Values, Found.Term)))
      return std::nullopt;
    if (IsStored || (Found.Planned.Core == Step::None && Found.Planned.From == Form::Depth))
      wrap(Found.Term);
    else
      descend(Found.Term);
    return IsPossible ? std::optional(Wraps) : std::nullopt;
  }

private:
  bool isEdited(TermId Id) const {
    return Values.dependsOn(Id, [&](TermId Part) { return Plan.Actions.contains(Part); });
  }

  void wrap(TermId Id) {
    const Node Place = Values[Id].Origin;
    IsPossible &=
        Values[Id].Width == 1 && Place.op() >= Op::Number && !Place.is(Op::Assign) && !Place.has(Inexact);
    Wraps.push_back(throughForwardDepth(Place.span()));
  }

  void descend(TermId Id) {
    for (const TermId Operand : Values.operands(Id)) {
      if (!Plan.Shapes[Operand].From || !Seen.insert(Operand).second)
        continue;
      if (Plan.Shapes[Operand].Natural == Form::Depth && !isEdited(Operand))
        wrap(Operand);
      else
        descend(Operand);
    }
  }

  const Flow &Values;
  const ValuePlan &Plan;
  std::set<TermId> Seen;
  Edits Wraps;
  bool IsPossible = true;
};

} // namespace

static void adviseByHand(Site &Found) {
  withdrawFix(Found,
              "To serve both conventions, pass depth through forwardDepth(d) = d * ReverseDepthFactor + "
              "ReverseDepth, and clip z through z * ReverseDepthFactor + w * ReverseDepth.");
}

void fitEvergineFixes(const SolvedValues &Solved, bool Portable, EngineFile &File) {
  for (auto &[Found, Cause] : File.Sites) {
    if (!mustBeMirrored(Found) || !Cause || Found.Edits.empty())
      continue;
    const std::optional<Edits> Declarations = declareForwardDepth(*File.Source, Cause->At);
    const bool IsPlainWrap =
        Found.Edits.size() == 1 && onlyComplements(Found.Edits[0]) && Solved.Values[Cause->Term].Width == 1;
    const std::optional<Edits> Wraps = Portable ? Wrapper(Solved).editsFor(*Cause)
                                       : IsPlainWrap
                                           ? std::optional(Edits{throughForwardDepth(Found.Edits[0].Where)})
                                           : std::nullopt;
    if (Declarations && Wraps) {
      Found.Edits = *Wraps;
      llvm::append_range(Found.Edits, *Declarations);
    } else if (Portable) {
      adviseByHand(Found);
    }
  }
}

} // namespace revz
