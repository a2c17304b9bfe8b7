// Forward state that has no token: an omitted argument, or a field that keeps its default.
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"
#include "rules/state/Statements.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {
namespace {

/// A field with a default, perhaps inside other structs.
struct DefaultField {
  std::vector<std::string_view> Path;
  const Slot *Part;
};

std::string_view ruleFor(std::string_view Role) {
  if (Role == "compare" || Role == "clear")
    return Role == "compare" ? "compare-op" : "clear-depth";
  return Role == "sampler_compare" || Role == "border" ? "shadow-sampler" : "";
}

std::string mirroredDefault(const ApiTable &Table, const Slot &Part) {
  if (llvm::isDigit(Part.Default[0]))
    return numberLike(Part.Default, 1 - std::strtod(Part.Default.c_str(), nullptr));
  const std::string_view Name = baseName(Part.Default);
  for (const MirroredName &Entry : Table.Mirrors)
    if (baseName(Entry.Name) == Name)
      return Part.Default.substr(0, Part.Default.size() - Name.size()) + Entry.Mirror;
  return Part.Default;
}

void collectDefaults(const ApiTable &Table, const Signature &Struct, std::vector<std::string_view> Path,
                     std::vector<DefaultField> &Found) {
  constexpr size_t MaxNesting = 6;
  for (const Slot &Part : Struct.Slots) {
    Path.push_back(Part.Field);
    if (!Part.Default.empty() && !ruleFor(Part.Role).empty())
      Found.push_back({Path, &Part});
    else if (const Signature *Inner = Table.structNamed(Part.Type);
             Inner && Table.DefaultTags.empty() && Path.size() < MaxNesting)
      collectDefaults(Table, *Inner, Path, Found);
    Path.pop_back();
  }
}

class DefaultFinder {
public:
  explicit DefaultFinder(Analysis &Run)
      : Run(Run), Code(Run.Code), Apis(Run.shared<ProjectApis>()), State(Run.shared<Settings>()) {}

  void findOmittedArguments(const ApiTable &Table, const Signature &Shape);
  void findUnsetFields(const ApiTable &Table, const Signature &Struct);

private:
  bool isInEffect(Node Construction, const Holder &Object, const DefaultField &Field);
  bool isSetBeforeUse(Node Construction, const Holder &Object, const DefaultField &Field);
  std::vector<Node> defaultConstructions(const ApiTable &Table, const Signature &Struct);
  std::optional<Edit> assignAfter(Node Construction, const std::string &Assignment) const;
  Site siteAt(Node Construction, const Slot &Part, const std::string &Mirrored) const;

  Analysis &Run;
  const Program &Code;
  ApiCalls &Apis;
  Settings &State;
};

/// Whether the statements after a construction set the field, or a struct around it, before they hand the
/// object on.
bool DefaultFinder::isSetBeforeUse(Node Construction, const Holder &Object, const DefaultField &Field) {
  std::vector<Node> Writes;
  for (const ApiValue &Sink : Apis.withRole(Field.Part->Role))
    if (Sink.Value && &Sink.Value.unit() == &Construction.unit() &&
        Object.contains(holderOf(Code, Sink.Value)))
      Writes.push_back(Sink.Value);
  const auto Replaces = [&](Node Part) {
    const Node Value = Part.is(Op::Call) ? Part.argument(0) : assignedTo(Part);
    return Value &&
           llvm::any_of(
               Field.Path,
               [&](std::string_view Name) { return Part.text() == Name || Part.text() == setterOf(Name); }) &&
           Object.contains(holderOf(Code, Value));
  };
  const auto HandsOn = [&](Node Use) {
    return Object.Root && Code.declarationOf(Use) == Object.Root && callTaking(Use);
  };
  const Node First = statementOf(Construction), Block = First.parent();
  for (size_t At = First.indexInParent(); At < Block.size() && (Block.is(Op::Block) || Block[At] == First);
       ++At) {
    const Node Statement = Block[At];
    const auto Count = llvm::count_if(Writes, [&](Node Write) { return isWithin(Write, Statement); });
    const bool Branches = Statement.op() > Op::Block && Statement.op() < Op::Return;
    if (Count > (Branches ? 1 : 0) || (Statement != First && !Branches && findIn(Statement, Replaces)))
      return true;
    if (Statement != First && findIn(Statement, HandsOn))
      return false;
  }
  return false;
}

bool DefaultFinder::isInEffect(Node Construction, const Holder &Object, const DefaultField &Field) {
  Holder Owner = Object;
  for (size_t At = 0; At + 1 < Field.Path.size(); ++At)
    Owner.Path.append(".").append(Field.Path[At]);
  const std::string &Role = Field.Part->Role;
  const auto Disables = [&](Node Call) { return Call.is(Op::Call, "disableDepthTest"); };
  if (Role == "compare" && (State.isTestOff(Owner) || findIn(functionAround(Construction), Disables)))
    return false;
  if (ruleFor(Role) == "shadow-sampler" &&
      (State.compares(Owner) != Answer::Yes || (Role == "border" && State.readsBorder(Owner) != Answer::Yes)))
    return false;
  return !isSetBeforeUse(Construction, Object, Field);
}

Site DefaultFinder::siteAt(Node Construction, const Slot &Part, const std::string &Mirrored) const {
  const std::string_view Rule = ruleFor(Part.Role);
  const std::string What = Part.Role == "compare"  ? "depth test"
                           : Part.Role == "clear"  ? "depth clear"
                           : Part.Role == "border" ? "border"
                                                   : "comparison";
  return {.Rule = std::string(Rule),
          .Where = Construction.is(Op::Var) ? Construction.token() : Construction.span(),
          .Direction = Polarity::Forward,
          .DepthSpace = Rule == "shadow-sampler" ? Space::Shadow : Run.Linked.spaceOf(Construction),
          .Message =
              "the " + What + " is left at its default, `" + Part.Default + "`, which is for forward depth",
          .Advice = "Set it to `" + Mirrored + "`."};
}

void DefaultFinder::findOmittedArguments(const ApiTable &Table, const Signature &Shape) {
  const auto HasDefault = [](const Slot &Part) {
    return !Part.Default.empty() && !ruleFor(Part.Role).empty();
  };
  if (llvm::none_of(Shape.Slots, HasDefault))
    return;
  for (const Node Call : Apis.callsOf(Table, Shape)) {
    const std::vector<Node> Given = argumentsOf(Call);
    const Holder Object = Given.empty() ? objectBuiltBy(Code, Call) : holderOf(Code, Given.back());
    std::optional<Site> Found;
    std::string Added, Pending;
    for (const Slot &Part : llvm::drop_begin(Shape.Slots, std::min(Given.size(), Shape.Slots.size()))) {
      const bool Changes = HasDefault(Part) && isInEffect(Call, Object, {{}, &Part});
      Pending += (Given.empty() && Added.empty() && Pending.empty() ? "" : ", ") +
                 (Changes ? mirroredDefault(Table, Part) : Part.Default);
      if (!Changes)
        continue;
      Added += std::exchange(Pending, "");
      Found = Found ? Found : siteAt(Call, Part, mirroredDefault(Table, Part));
    }
    if (!Found)
      continue;
    const llvm::StringRef Text = Run.Files.text(Call.span());
    const bool IsClosed = Text.ends_with(")") || Text.ends_with("}");
    const auto End = Call.span().Begin + static_cast<uint32_t>(Text.drop_back(IsClosed).rtrim().size());
    if (!Call.has(Inexact) && !Call.has(FromMacro)) {
      Found->Edits = {{{Call.span().Path, End, End}, {IsClosed ? Added : "(" + Added + ")"}}};
      Found->Confidence = Fix::Exact;
    }
    Run.Sites.push_back(std::move(*Found));
  }
}

std::vector<Node> DefaultFinder::defaultConstructions(const ApiTable &Table, const Signature &Struct) {
  std::vector<Node> Found;
  for (const Node Built : Apis.constructionsOf(Table, Struct)) {
    const std::vector<Node> Arguments = argumentsOf(Built);
    // `Desc{}.count` only looks a default up.
    if (Built.parent().is(Op::Member) && !Struct.field(Built.parent().text()))
      continue;
    if (Table.DefaultTags.empty()
            ? Arguments.empty()
            : Arguments.size() == 1 && llvm::is_contained(Table.DefaultTags, Arguments[0].text()))
      Found.push_back(Built);
  }
  if (Table.DefaultTags.empty())
    for (const std::string &Name : Struct.Names)
      for (const Node Var : Code.typed(baseName(Name)))
        if (Var.is(Op::Var) && isLocal(Var) && !Var.initializer() && !Var.has(Pointer) &&
            Apis.structOf(Table, Var) == &Struct)
          Found.push_back(Var);
  return Found;
}

/// Sets the field in a statement of its own. A temporary gets a lambda that does so.
std::optional<Edit> DefaultFinder::assignAfter(Node Construction, const std::string &Assignment) const {
  const Node Name = nameOfBuilt(Construction);
  if (Name && functionAround(Name) && !Name.has(Const) && !Construction.parent().is(Op::Select))
    if (auto Change = addStatement(Run.Files, statementOf(Name), memberPrefix(Run.Files, Name) + Assignment))
      return Change;
  if (!Construction.is(Op::Call) || Construction.has(Inexact) || Construction.has(New) ||
      Construction.parent().is(Op::Unary))
    return std::nullopt;
  return Edit{Construction.span(),
              {"[] { auto desc = ", Construction.span(), "; desc." + Assignment + " return desc; }()"}};
}

void DefaultFinder::findUnsetFields(const ApiTable &Table, const Signature &Struct) {
  std::vector<DefaultField> Fields;
  collectDefaults(Table, Struct, {}, Fields);
  if (Fields.empty())
    return;
  for (const Node Built : defaultConstructions(Table, Struct))
    for (const DefaultField &Field : Fields) {
      if (!isInEffect(Built, objectBuiltBy(Code, Built), Field))
        continue;
      const std::string Mirrored = mirroredDefault(Table, *Field.Part);
      const bool IsColour = Field.Part->Role == "border" && llvm::isDigit(Mirrored[0]);
      Site Found = siteAt(Built, *Field.Part, Mirrored);
      if (auto Change = assignAfter(Built, llvm::join(Field.Path, ".") + (IsColour ? "[0] = " : " = ") +
                                               Mirrored + ";")) {
        Found.Edits = {std::move(*Change)};
        Found.Confidence = Fix::Exact;
      }
      Run.Sites.push_back(std::move(Found));
    }
}

} // namespace

void findDefaultState(Analysis &Run) {
  DefaultFinder Finder(Run);
  for (const ApiTable &Table : Run.shared<ProjectApis>().tables())
    for (const Signature &Shape : Table.Signatures) {
      if (Shape.Kind == Signature::Form::Struct)
        Finder.findUnsetFields(Table, Shape);
      else
        Finder.findOmittedArguments(Table, Shape);
    }
}

} // namespace revz
