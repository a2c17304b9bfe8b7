#include "rules/Pins.h"

#include "lib/links/Access.h"
#include "rules/Insertion.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

using Pins = std::optional<std::vector<Edit>>;

/// Whether the text means the same wherever it is copied to.
static bool isPortable(Node Value) {
  return Value.is(Op::Number) || (Value.is(Op::Unary) && Value[0].is(Op::Number)) ||
         (Value.is(Op::Name) &&
          (!Value.detail().empty() || Value.text().find('_') != std::string_view::npos));
}

/// Each shadow pass that relies on a default argument gets the old value as an argument.
static Pins pinArguments(Analysis &Run, Node Value) {
  const Node Parameter = Value.parent();
  const size_t Position = Parameter.indexInParent() - Parameter.parent().child(Op::Param).indexInParent();
  std::vector<Edit> Edits;
  for (const Node Call : Run.Code.named(Parameter.parent().text())) {
    const auto Defaults = [&](Node Callee) {
      const std::vector<Node> Parameters = Callee.children(Op::Param);
      return Position < Parameters.size() && Run.Code.argumentFor(Call, Parameters[Position]) == Value;
    };
    if (!Call.is(Op::Call) || llvm::none_of(Run.Code.calleesOf(Call), Defaults) ||
        Run.Linked.spaceOf(Call) == Space::Scene)
      continue;
    if (Run.Linked.spaceOf(Call) == Space::Both || Call.argumentCount() != Position || Call.has(Inexact))
      return std::nullopt;
    const Span Close{Call.span().Path, Call.span().End - 1, Call.span().End - 1};
    Edits.push_back({Close, {(Position == 0 ? "" : ", ") + std::string(Run.Files.text(Value.span()))}});
  }
  return Edits;
}

/// The locals of shadow passes that hold this field, directly or inside another, with the way to it.
static void findShadowObjects(Analysis &Run, Node Field, std::vector<std::string_view> Fields,
                              std::vector<AccessPath> &Objects) {
  constexpr size_t MaxNesting = 3;
  Fields.insert(Fields.begin(), Field.text());
  for (const Node Holder : Run.Code.typed(recordAround(Field).text())) {
    if (!Holder.is(Op::Var) || Holder.has(Pointer) || Holder.has(Reference) ||
        Run.Code.recordOf(Holder) != recordAround(Field))
      continue;
    if (recordAround(Holder) && Fields.size() < MaxNesting)
      findShadowObjects(Run, Holder, Fields, Objects);
    else if (Holder.parent().is(Op::Block) && Run.Linked.spaceOf(Holder) == Space::Shadow)
      Objects.push_back({Holder, Fields});
  }
}

/// Each object of a shadow pass that relies on a field's default is given the old value.
static Pins pinFields(Analysis &Run, Node Value) {
  std::vector<AccessPath> Objects;
  findShadowObjects(Run, Value.parent(), {}, Objects);
  if (Objects.empty())
    return std::nullopt;
  std::vector<Edit> Edits;
  for (const AccessPath &Object : Objects) {
    const auto SetsField = [&](Node Use) {
      return assignedTo(wholeAccess(Use)) && accessPathOf(wholeAccess(Use)).Fields == Object.Fields;
    };
    const auto NamesField = [&](Node Part) { return Part.is(Op::Designator, Object.Fields.back()); };
    if (llvm::any_of(Run.Code.usesOf(Object.Root), SetsField) || findIn(Object.Root, NamesField))
      continue;
    const auto SetsPart = [&](Node Use) {
      return assignedTo(wholeAccess(Use)) && wholeAccess(Use).text() == Object.Fields.front();
    };
    if (Object.Root.initializer().size() > 0 || Object.Root.has(Const) ||
        llvm::any_of(Run.Code.usesOf(Object.Root), SetsPart))
      return std::nullopt;
    std::string Target(Object.Root.text());
    for (const std::string_view Field : Object.Fields)
      Target.append(".").append(Field);
    Edits.push_back(insertAfter(Object.Root, Target + " = " + std::string(Run.Files.text(Value.span())) + ";",
                                Run.Files));
  }
  return Edits;
}

void pinSharedDefaults(Analysis &Run) {
  if (Run.Mode != Command::Migrate || !Run.Settings.KeepShadowForward)
    return;
  for (Site &Found : Run.Sites) {
    if (Found.DepthSpace != Space::Both)
      continue;
    const auto Host = llvm::find_if(Run.Code.units(), [&](const Unit &Code) {
      return !Code.isShader() && Code.path() == Found.Where.Path;
    });
    const Node Value = Host == Run.Code.units().end() ? Node() : nodeAt(*Host, Found.Where);
    if (!isPortable(Value))
      continue;
    const Node Owner = Value.parent();
    const Pins Edits = Owner.is(Op::Param)                        ? pinArguments(Run, Value)
                       : Owner.is(Op::Var) && recordAround(Owner) ? pinFields(Run, Value)
                                                                  : std::nullopt;
    if (Edits) {
      llvm::append_range(Found.Edits, *Edits);
      Found.DepthSpace = Space::Scene;
    }
  }
}

} // namespace revz
