// Forward state that a call or a name implies, as the tables' `[[implicit]]` entries describe it.
#include "lib/links/Access.h"
#include "rules/Insertion.h"
#include "rules/ProjectApis.h"
#include "rules/state/Holder.h"
#include "rules/state/StateRules.h"
#include "rules/state/Statements.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Whether something that the entry names under `unless` sets the state for this place.
static bool isSetElsewhere(Analysis &Run, const TableEntry &Entry, Node Place) {
  const std::string Within = Entry.text("within");
  const auto Covers = [&](Node Setting) {
    if (Within == "object")
      return holderOf(Run.Code, Setting) == holderOf(Run.Code, Place[Place.size() - 1]);
    if (Within == "function")
      return functionAround(Setting) == functionAround(Place);
    return Run.Linked.inOneProgram(Setting.unit(), Place.unit());
  };
  return llvm::any_of(Entry.list("unless"),
                      [&](const std::string &Name) { return llvm::any_of(Run.Code.named(Name), Covers); });
}

/// Fills in {object}, {name}, {call} and the arguments {0}, {1}...
static std::string codeFor(Sources &Files, std::string Template, Node Call) {
  if (!Call.is(Op::Call))
    return Template;
  for (const auto &[At, Argument] : llvm::enumerate(argumentsOf(Call)))
    Template = fillIn(Template, {{"{" + std::to_string(At) + "}", std::string(Files.text(Argument.span()))}});
  const Span Whole = Call.span();
  return fillIn(Template,
                {{"{object}", std::string(Files.text({Whole.Path, Whole.Begin, Call.token().Begin}))},
                 {"{name}", std::string(Call.text())},
                 {"{call}", std::string(Files.text(Whole))}});
}

static std::optional<Edit> editFor(Sources &Files, const TableEntry &Entry, Node Place) {
  // A call may be wrapped, as in `CHECK(call)`.
  const Node Statement = Place.is(Op::Define) ? Place : statementOf(Place);
  if (Place.has(Inexact) || Place.has(FromMacro) || Statement.is(Op::Return))
    return std::nullopt;
  if (const std::string After = Entry.text("after"); !After.empty())
    return addStatement(Files, Statement, codeFor(Files, After, Place));
  const std::string Instead = Entry.text("instead");
  return Instead.empty() || Statement != Place
             ? std::nullopt
             : replaceStatement(Files, Place, codeFor(Files, Instead, Place));
}

static void addSite(Analysis &Run, const TableEntry &Entry, Node Place, bool MayEdit) {
  Site Found{.Rule = Entry.text("rule"),
             .Where = Place.span(),
             .Direction = Polarity::Forward,
             .DepthSpace = Entry.text("rule") == "shadow-sampler" ? Space::Shadow : Run.Linked.spaceOf(Place),
             .Message = Entry.text("what"),
             .Advice = Entry.list("advice").empty() ? "Set it for reversed depth." : Entry.text("advice")};
  if (std::optional<Edit> Change = MayEdit ? editFor(Run.Files, Entry, Place) : std::nullopt) {
    Found.Edits = {std::move(*Change)};
    Found.Confidence = Fix::Exact;
  }
  Run.Sites.push_back(std::move(Found));
}

static std::vector<Node> placesOf(Analysis &Run, const ApiTable &Table, const TableEntry &Entry) {
  std::vector<Node> Places;
  if (Entry.Call)
    Places = Run.shared<ProjectApis>().callsOf(Table, *Entry.Call);
  for (const std::string &Name : Entry.list("names"))
    for (const Node Use : Run.Code.named(baseName(Name)))
      if (Use.is(Op::Define) ||
          (Use.is(Op::Name) && !Use.parent().is(Op::Case) && !Run.Code.declarationOf(Use) &&
           (qualifierOf(Name).empty() || baseName(Use.detail()) == qualifierOf(Name))))
        Places.push_back(Use);
  for (const std::string &Type : Entry.list("types"))
    llvm::copy_if(Run.Code.typed(Type), std::back_inserter(Places),
                  [](Node User) { return User.is(Op::Var); });
  const std::string Receiver = Entry.text("on"), Needed = Entry.text("needs");
  std::erase_if(Places, [&](Node Place) {
    return (!Receiver.empty() && !Run.shared<ProjectApis>().mentionsAny(Place[0], {Receiver})) ||
           (!Needed.empty() && !Run.Code.occurs(Needed));
  });
  return Places;
}

/// The entry's code is written for the API's own call, and must not run for other keys. So a wrapper that
/// takes the key is not edited, and its callers are listed.
static void addSites(Analysis &Run, const ApiTable &Table, const TableEntry &Entry, Node Place) {
  const auto Add = [&](Node Where, bool MayEdit) {
    if (!isSetElsewhere(Run, Entry, Where))
      addSite(Run, Entry, Where, MayEdit);
  };
  if (!Entry.Call || !Place.is(Op::Call))
    return Add(Place, true);
  const ApiCalls &Apis = Run.shared<ProjectApis>();
  for (const ApiValue &Given : Apis.lastArgumentOf(Table, *Entry.Call, Place))
    if (!Given.Value || Given.Value.parent() == Place)
      Add(Place, Given.Obstacle.empty());
    else if (Given.Part->Required.empty() || Apis.mentionsAny(Given.Value, Given.Part->Required))
      Add(Given.Value.parent(), false);
}

void findImplicitState(Analysis &Run) {
  for (const ApiTable &Table : Run.shared<ProjectApis>().tables())
    for (const TableEntry &Entry : Table.section("implicit"))
      for (const Node Place : placesOf(Run, Table, Entry))
        addSites(Run, Table, Entry, Place);
}

} // namespace revz
