#include "rules/formats/Formats.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/ProjectApis.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

bool FormatUses::isFloat(Node Name) const { return std::ranges::binary_search(Float, Name); }

const FormatUse *FormatUses::find(Node Name) const {
  const auto Found = std::ranges::lower_bound(Fixed, Name, {}, &FormatUse::Name);
  return Found != Fixed.end() && Found->Name == Name ? &*Found : nullptr;
}

static std::vector<Node> usesOfApiName(const Program &Code, const std::string &Name) {
  std::vector<Node> Uses;
  for (const Node Use : Code.named(baseName(Name)))
    if (Use.is(Op::Name) && !Code.declarationOf(Use) && Use.detail().ends_with(qualifierOf(Name)))
      Uses.push_back(Use);
  return Uses;
}

/// The project's enumerator that stands for an API's format: `case Format::D24S8: return ...` or `D24S8 =
/// ...`.
static Node enumeratorFor(const Program &Code, Node ApiName) {
  if (ApiName.parent().is(Op::Enumerator))
    return ApiName.parent();
  const Node Statement = statementOf(ApiName);
  if (!Statement.parent().parent().is(Op::Switch) || Statement.indexInParent() == 0)
    return {};
  const Node Label = Statement.parent()[Statement.indexInParent() - 1];
  const Node Declaration = Label.is(Op::Case) ? Code.declarationOf(Label[0]) : Node();
  return Declaration.is(Op::Enumerator) ? Declaration : Node();
}

static void addNames(const Program &Code, const TableEntry &Family, const std::string &Fixed,
                     const std::string &Float, bool IsView, FormatUses &All) {
  Node OwnFloat;
  for (const Node Use : usesOfApiName(Code, Float)) {
    if (!IsView)
      All.Float.push_back(Use);
    if (const Node Own = enumeratorFor(Code, Use); Own && !IsView)
      OwnFloat = Own;
  }
  llvm::append_range(All.Float, Code.usesOf(OwnFloat));
  for (const Node Use : usesOfApiName(Code, Fixed)) {
    All.Fixed.push_back({Use, std::string(baseName(Float)), &Family, IsView});
    if (const Node Own = enumeratorFor(Code, Use); Own && !IsView && OwnFloat.parent() == Own.parent())
      for (const Node OwnUse : Code.usesOf(Own))
        All.Fixed.push_back({OwnUse, std::string(OwnFloat.text()), &Family});
  }
}

/// OpenGL's unsized names also describe the pixels that a call is given. Of two in a call, the first is the
/// storage.
static bool describesPixels(const FormatUse &Use) {
  if (!isOneOf(Use.Name.text(), {"GL_DEPTH_COMPONENT", "GL_DEPTH_STENCIL"}))
    return false;
  const Node Call = Use.Name.parent();
  if (Call.is(Op::Var) || Call.is(Op::Assign))
    return !mentions((Call.is(Op::Var) ? Call : Call[0]).text(), {"internal"});
  if (mentions(Call.text(), {"glteximage"}))
    return positionOf(Use.Name) != 2;
  if (mentions(Call.text(), {"storage", "internalformat"}))
    return false;
  return llvm::none_of(argumentsOf(Call), [&](Node Other) {
    return Other.text() == Use.Name.text() && precedes(Use.Name, Other);
  });
}

FormatUses findFormatUses(Analysis &Run) {
  FormatUses All;
  for (const ApiTable &Table : Run.shared<ProjectApis>().tables()) {
    for (const TableEntry &Family : Table.section("format")) {
      for (const std::string &Fixed : expandNames(Family.text("fixed"))) {
        const std::string Scope = Fixed.substr(0, Fixed.size() - baseName(Fixed).size());
        addNames(Run.Code, Family, Fixed, Scope + Family.text("float"), false, All);
      }
      if (!Family.text("views").empty())
        for (const auto &[Fixed, Float] :
             llvm::zip(expandNames(Family.text("views")), expandNames(Family.text("float-views"))))
          addNames(Run.Code, Family, Fixed, Float, true, All);
    }
  }
  std::erase_if(All.Fixed, describesPixels);
  std::ranges::sort(All.Float);
  std::ranges::sort(All.Fixed, {}, &FormatUse::Name);
  const auto Repeats = std::ranges::unique(All.Fixed, {}, &FormatUse::Name);
  All.Fixed.erase(Repeats.begin(), Repeats.end());
  return All;
}

static bool isDepthFormat(const FormatUses &All, Node Name) { return All.isFloat(Name) || All.find(Name); }

static bool asksForSupport(Node Root) {
  return !!findIn(Root, [](Node Call) {
    return Call.is(Op::Call) &&
           mentions(Call.text(), {"support", "formatproperties", "checkdeviceformat", "find", "select",
                                  "choose", "pick"}) &&
           Call.detail() != "std";
  });
}

static Preferences listAround(const FormatUses &All, Node Name) {
  const Node List = Name.parent();
  if (!List.is(Op::List) ||
      !llvm::all_of(argumentsOf(List), [&](Node Each) { return isDepthFormat(All, Each); }))
    return {};
  const Node Function = functionAround(List);
  if (!asksForSupport(Function) && !mentions(statementOf(List).text(), {"candidate", "prefer"}))
    return {};
  Preferences Order;
  for (const Node Each : List)
    Order.push_back({Each});
  return Order;
}

/// The names in `if (supports(F)) return F;`, or none if the If is something else.
static std::vector<Node> trialIn(const FormatUses &All, Node If) {
  std::vector<Node> Names;
  if (If.is(Op::If) && asksForSupport(If[0]))
    for (const Node Part : {If[0], If[1]})
      Part.walk([&](Node Each) {
        if (isDepthFormat(All, Each))
          Names.push_back(Each);
      });
  const bool IsOneFormat = llvm::all_of(Names, [&](Node Each) { return Each.text() == Names[0].text(); });
  return IsOneFormat && Names.size() > 1 ? Names : std::vector<Node>();
}

Preferences preferencesAround(const FormatUses &All, Node Name) {
  Node If = Name.enclosing(Op::If);
  if (!llvm::is_contained(trialIn(All, If), Name))
    return listAround(All, Name);
  while (If.parent().is(Op::If))
    If = If.parent();
  Preferences Order;
  for (const Node Statement : If.parent())
    for (Node Arm = Statement; Arm.is(Op::If); Arm = Arm[2])
      if (std::vector<Node> Names = trialIn(All, Arm); !Names.empty())
        Order.push_back(std::move(Names));
  return Order;
}

/// Whether a label or condition says which format or precision is wanted here.
static bool namesFormat(Node Condition) {
  return !!findIn(Condition, [](Node Part) {
    return (Part.is(Op::Name) || Part.is(Op::Number)) &&
           (hasWord(Part.text(), {"16", "24", "32"}) || mentions(Part.text(), {"format_", "gl_depth"}));
  });
}

static bool isTranslation(Node Name) {
  for (Node Inner = Name, Outer = Name.parent(); Outer && !Outer.is(Op::Function);
       Inner = Outer, Outer = Outer.parent()) {
    if ((Outer.is(Op::If) || Outer.is(Op::Select)) && Inner == Outer[1] && Outer[0].is(Op::Binary) &&
        namesFormat(Outer[0]))
      return true;
    if (!Outer.is(Op::Block) || !Outer.parent().is(Op::Switch))
      continue;
    for (size_t At = Inner.indexInParent(); At-- > 0;)
      if (Outer[At].is(Op::Case))
        return namesFormat(Outer[At]);
  }
  return false;
}

bool isOnlyInspected(const FormatUses &All, Node Name) {
  const Node Parent = withoutCasts(Name.parent()) == Name ? Name.parent().parent() : Name.parent();
  if (Parent.is(Op::Case) || Parent.is(Op::Binary) || Parent.is(Op::Enumerator) || Parent.is(Op::Index) ||
      isTranslation(Name))
    return true;
  // A table or set of formats has the float ones too.
  Node Table = Parent;
  while (Table.parent().is(Op::List) || (Table.is(Op::Designator) && Table.parent().parent().is(Op::List)))
    Table = Table.parent();
  const bool IsInTable = Table.is(Op::List) && findIn(Table, [&](Node Other) {
                           return Other.text() != Name.text() && All.isFloat(Other);
                         });
  const bool IsInMacroTable = Name.has(FromMacro) && Name.has(Inexact);
  return (IsInTable || IsInMacroTable) && preferencesAround(All, Name).empty();
}

} // namespace revz
