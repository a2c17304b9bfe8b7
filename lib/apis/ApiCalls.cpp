#include "lib/apis/ApiCalls.h"

#include "lib/flow/Origins.h"
#include "lib/flow/Syntax.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

using Form = Signature::Form;

std::string setterOf(std::string_view Field) {
  return "set" + std::string(1, llvm::toUpper(Field[0])) + std::string(Field.substr(1));
}

ApiCalls::ApiCalls(const Program &Code, const std::string &ConfigText)
    : Code(Code), Tables(loadApiTables(ConfigText)) {
  const auto Occurs = [&](const std::string &Mark) { return Code.occurs(Mark); };
  std::erase_if(Tables, [&](const ApiTable &Table) {
    return !Table.Marks.empty() && llvm::none_of(Table.Marks, Occurs);
  });
  for (const ApiTable &Table : Tables)
    for (const MirroredName &Entry : Table.Mirrors)
      Mirrors.emplace(baseName(Entry.Name), &Entry);
}

/// Whether `a::b` may be written so: as it is, with more in front, or with less after a `using`.
static bool qualifiersAgree(std::string_view Name, std::string_view Written) {
  const std::string_view Wanted = qualifierOf(Name);
  Written = Written.substr(0, Written.find('<'));
  return Wanted.empty() || Written.empty() || baseName(Wanted) == baseName(Written);
}

const MirroredName *ApiCalls::mirrorOf(Node Name) const {
  if (Name.is(Op::Name) || Name.is(Op::Call))
    for (const auto &[Text, Entry] : llvm::make_range(Mirrors.equal_range(Name.text())))
      if (qualifiersAgree(Entry->Name, Name.detail()) && (Entry->Name == Text || !Name.detail().empty()))
        return Entry;
  return nullptr;
}

bool ApiCalls::mentionsAny(Node Expression, const std::vector<std::string> &Names) const {
  bool Found = llvm::is_contained(Names, withoutCasts(Expression).text());
  // A literal counts only as the whole argument: `states[0]` is not 0, nor is a pointer that starts as null.
  const auto Check = [&](Node Part) {
    const bool IsLiteral = Part.is(Op::Number) || isOneOf(Part.text(), {"nullptr", "NULL"});
    Found = Found || (!IsLiteral && llvm::is_contained(Names, Part.text()));
  };
  Expression.walk(Check);
  if (!Found && Expression)
    for (const Origin &Source : originsOf(Code, Expression))
      Source.Value.walk(Check);
  return Found;
}

/// A type or function of the project is the API's only if it has a name that nothing else would have.
bool ApiCalls::isNamed(const ApiTable &Table, std::string_view Name, std::string_view Spelling,
                       Node Declaration) const {
  if (baseName(Name) != baseName(Spelling) || !qualifiersAgree(Name, qualifierOf(Spelling)))
    return false;
  if (!Declaration || Table.IsProjects)
    return true;
  if (!qualifierOf(Name).empty())
    return Declaration.size() == 0 && baseName(qualifierOf(Name)) == Declaration.parent().text();
  return Table.Marks.empty() || Declaration.size() == 0;
}

bool ApiCalls::fits(const Signature &Shape, Node Call) const {
  const std::vector<Node> Arguments = argumentsOf(Call);
  const auto IsCopied = [&](const std::string &Name) {
    return baseName(Code.typeOf(Arguments[0])) == baseName(Name);
  };
  if ((Arguments.size() > Shape.Slots.size() && !Shape.IsOpen) ||
      (!Arguments.empty() && llvm::any_of(Shape.Names, IsCopied)))
    return false;
  for (const auto &[At, Part] : llvm::enumerate(Shape.Slots)) {
    if (At >= Arguments.size())
      return !Part.Default.empty();
    const bool Meets = Part.Required.empty() ||
                       llvm::is_contained(Part.Required, Code.typeOf(Arguments[At])) ||
                       mentionsAny(Arguments[At], Part.Required);
    if (Arguments[At].is(Op::Designator) || Meets == Part.IsNegated)
      return false;
  }
  return true;
}

bool ApiCalls::isCallTo(const ApiTable &Table, const Signature &Shape, std::string_view Name,
                        Node Call) const {
  if (!qualifiersAgree(Name, Call.detail()))
    return false;
  if (Table.IsProjects)
    return true;
  // What the project implements itself is followed instead. A function pointer may still hold the API's.
  if (llvm::any_of(Code.calleesOf(Call), [&](Node Callee) { return Callee.text() == Call.text(); }))
    return false;
  // A loader may keep C functions in a struct, but a name in a namespace is never a method.
  if (!Call[0].is(Op::Empty))
    return qualifierOf(Name).empty();
  return Shape.Kind != Form::Method && isNamed(Table, Name, Name, Code.recordOf(Call));
}

const std::vector<Node> &ApiCalls::callsOf(const ApiTable &Table, const Signature &Shape) {
  return Matches.get(&Shape, [&] {
    std::vector<Node> Calls;
    for (const std::string &Name : Shape.Names) {
      for (const Node Call : Code.named(baseName(Name)))
        if (Call.is(Op::Call) && isCallTo(Table, Shape, Name, Call))
          Calls.push_back(Call);
      if (Shape.Kind == Form::Call)
        for (const Node List : Code.constructionsOf(baseName(Name)))
          if (List.is(Op::List) && isNamed(Table, Name, Code.typeOf(List), Code.recordOf(List)))
            Calls.push_back(List.size() == 1 && List[0].is(Op::List) ? List[0] : List);
    }
    std::erase_if(Calls, [&](Node Call) { return !fits(Shape, Call); });
    return Calls;
  });
}

const std::vector<Node> &ApiCalls::constructionsOf(const ApiTable &Table, const Signature &Struct) {
  return Matches.get(&Struct, [&] {
    std::vector<Node> Lists;
    for (const std::string &Name : Struct.Names)
      llvm::append_range(Lists, Code.constructionsOf(baseName(Name)));
    for (const Signature &Outer : Table.Signatures)
      for (const Slot &Part : Outer.Slots)
        if (llvm::is_contained(Struct.Names, Part.Type))
          for (const ApiValue &Nested : valuesOf(Table, Outer, Part))
            if (Nested.Value.is(Op::List))
              Lists.push_back(Nested.Value);
    llvm::sort(Lists);
    Lists.erase(llvm::unique(Lists), Lists.end());
    std::erase_if(Lists, [&](Node List) { return structOf(Table, List) != &Struct; });
    return Lists;
  });
}

/// A bias is negated where it is set, and a factor serves either sign.
static bool isMereScaling(const Slot &Field, Node Write) {
  return isOneOf(Field.Role, {"bias", "slope", "clamp"}) && isOneOf(Write.text(), {"*=", "/="});
}

static std::string_view obstacleIn(const Slot &Field, Node Write) {
  return isOneOf(Field.Role, {"clear", "range_min", "range_max"}) && Write.text() != "="
             ? "This changes a depth that is mirrored already. Make it move the other way."
             : "";
}

std::vector<ApiValue> ApiCalls::writesOf(const ApiTable &Table, const Signature &Struct, const Slot &Field) {
  std::vector<ApiValue> Writes;
  const auto Add = [&](Node Value, Node Place, Node Object, std::string_view Obstacle = {}) {
    if (Value && owningStruct(Table, Object, Field.Field) == &Struct)
      Writes.push_back({Value, Place, &Table, &Struct, &Field, Obstacle});
  };
  for (const Node Use : Code.named(Field.Field)) {
    const Node Target = Use.parent().is(Op::Index) && Use.parent()[0] == Use ? Use.parent() : Use;
    const Node Declaration = Code.declarationOf(Use);
    if (Declaration && !Table.IsProjects && !structOf(Table, Use.is(Op::Member) ? Use[0] : Use.parent()))
      continue;
    if (Use.is(Op::Designator))
      Add(Use[0], Use, Use.parent());
    else if (const Node Write = Target.parent();
             Use.is(Op::Member) && Write.is(Op::Assign) && Write[0] == Target)
      Add(isMereScaling(Field, Write) ? Node() : Write[1], Use, Use[0], obstacleIn(Field, Write));
    else if (Use.is(Op::Var) && Table.IsProjects && Use.initializer() &&
             llvm::any_of(Struct.Names,
                          [&](const std::string &Name) { return baseName(Name) == Use.parent().text(); }))
      Writes.push_back({Use.initializer(), Use, &Table, &Struct, &Field});
  }
  for (const Node Call : Code.named(setterOf(Field.Field)))
    if (Call.is(Op::Call) && Call.size() == 2 && !Call[0].is(Op::Empty) && Code.calleesOf(Call).empty())
      Add(Call.argument(0), Call, Call[0]);
  return Writes;
}

std::vector<ApiValue> ApiCalls::valuesOf(const ApiTable &Table, const Signature &Shape, const Slot &Part) {
  std::vector<ApiValue> Values;
  const auto Position = static_cast<size_t>(&Part - Shape.Slots.data());
  const auto ArgumentOf = [&](Node Call) { return Call[Position + (Call.is(Op::Call) ? 1 : 0)]; };
  if (Shape.Kind == Form::Constant) {
    for (const std::string &Name : Shape.Names)
      for (const Node Use : Code.named(baseName(Name)))
        if (mirrorOf(Use) && Code.calleesOf(Use).empty() && (Table.IsProjects || !Code.declarationOf(Use)))
          Values.push_back({Use, Use, &Table, &Shape, &Part});
  } else if (Shape.Kind != Form::Struct) {
    for (const Node Call : callsOf(Table, Shape))
      if (&Part == &Shape.Slots.back())
        llvm::append_range(Values, lastArgumentOf(Table, Shape, Call));
      else
        Values.push_back({ArgumentOf(Call), Call, &Table, &Shape, &Part});
  } else {
    Values = writesOf(Table, Shape, Part);
    if (Part.IsPositional)
      for (const Node List : constructionsOf(Table, Shape)) {
        const Node Element = ArgumentOf(List);
        const bool IsCopy =
            argumentsOf(List).size() == 1 && !Element.is(Op::List) && !Code.constantOf(Element);
        if (Element && !Element.is(Op::Designator) && !IsCopy)
          Values.push_back({Element, List, &Table, &Shape, &Part});
      }
  }
  return Values;
}

const std::vector<ApiValue> &ApiCalls::withRole(std::string_view Role) {
  return Roles.get(std::string(Role), [&] {
    std::vector<ApiValue> Values;
    Memo<Node, const ApiTable *> FirstTable;
    for (const ApiTable &Table : Tables)
      for (const Signature &Shape : Table.Signatures)
        for (const Slot &Part : Shape.Slots)
          if (Part.Role == Role)
            for (const ApiValue &Found : valuesOf(Table, Shape, Part))
              if (FirstTable.get(Found.Value ? Found.Value : Found.Place, [&] { return &Table; }) == &Table)
                Values.push_back(Found);
    return Values;
  });
}

} // namespace revz
