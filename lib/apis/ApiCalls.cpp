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
    if (Arguments[At].is(Op::Designator) ||
        (!Part.Required.empty() && !mentionsAny(Arguments[At], Part.Required)))
      return false;
  }
  return true;
}

bool ApiCalls::isCallTo(const ApiTable &Table, const Signature &Shape, std::string_view Name, Node Call) const {
  if (!qualifiersAgree(Name, Call.detail()))
    return false;
  if (Table.IsProjects)
    return true;
  // What the project implements itself is followed instead.
  if (!Code.calleesOf(Call).empty())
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

/// The struct whose Field is meant. With no type to go by, a name of several words decides if it has one
/// meaning in the table.
const Signature *ApiCalls::owningStruct(const ApiTable &Table, Node Object, std::string_view Field) {
  const Signature *Owner = nullptr;
  bool IsAmbiguous = false;
  for (const Signature &Shape : Table.Signatures)
    if (const Slot *Part = Shape.Kind == Form::Struct ? Shape.field(Field) : nullptr) {
      IsAmbiguous |=
          Owner && (Owner->field(Field)->Role != Part->Role || Owner->field(Field)->Type != Part->Type);
      Owner = Owner ? Owner : &Shape;
    }
  if (!Owner)
    return nullptr;
  if (const Signature *Known = structOf(Table, Object))
    return Known->field(Field) ? Known : nullptr;
  const bool IsTelling = wordsOf(Field).size() > 1 &&
                         (mentions(Field, {"depth", "stencil"}) || !Owner->field(Field)->Type.empty());
  const bool MayBeOurs =
      Code.typeOf(Object).empty() || (!Code.recordOf(Object) && !Owner->field(Field)->Type.empty());
  return IsTelling && MayBeOurs && !IsAmbiguous ? Owner : nullptr;
}

const Signature *ApiCalls::structOfField(const ApiTable &Table, Node Object, std::string_view Field) {
  const Signature *Owner = owningStruct(Table, Object, Field);
  return Owner ? Table.structNamed(Owner->field(Field)->Type) : nullptr;
}

static const Slot *slotAt(const Signature &Shape, std::optional<size_t> Position) {
  return Position && *Position < Shape.Slots.size() && Shape.Slots[*Position].IsPositional
             ? &Shape.Slots[*Position]
             : nullptr;
}

const Signature *ApiCalls::structOfList(const ApiTable &Table, Node List) {
  const Node Parent = List.parent();
  if (Parent.is(Op::Designator))
    return structOf(Table, Parent);
  if (Parent.is(Op::Assign))
    return structOf(Table, Parent[0]);
  if (Parent.is(Op::Call))
    for (const Signature &Shape : Table.Signatures)
      if (const Slot *Part = slotAt(Shape, positionOf(List));
          Part && !Part->Type.empty() && Shape.Kind != Form::Struct &&
          llvm::is_contained(callsOf(Table, Shape), Parent))
        return Table.structNamed(Part->Type);
  if (Parent.is(Op::Call) && !Parent[0].is(Op::Empty) && Parent.text().starts_with("set") &&
      Parent.text().size() > 3) {
    std::string Field(Parent.text().substr(3));
    Field[0] = llvm::toLower(Field[0]);
    return structOfField(Table, Parent[0], Field);
  }
  const Signature *Outer = Parent.is(Op::List) || Parent.is(Op::Call) ? structOf(Table, Parent) : nullptr;
  const Slot *Part = Outer ? slotAt(*Outer, positionOf(List)) : nullptr;
  return Part ? Table.structNamed(Part->Type) : nullptr;
}

const Signature *ApiCalls::deduceStruct(const ApiTable &Table, Node Object) {
  const Node Declaration = Object.is(Op::Var) ? Object : Code.declarationOf(Object);
  if (Declaration.is(Op::Var) && Declaration.detail() == "auto")
    return structOf(Table, Declaration.initializer());
  switch (Object.op()) {
  case Op::Member:
    return structOfField(Table, Object[0], Object.text());
  case Op::Designator:
    return structOfField(Table, Object.parent(), Object.text());
  case Op::Index:
  case Op::Unary:
    return structOf(Table, Object[0]);
  case Op::List:
    return structOfList(Table, Object);
  case Op::Call: // Setters return their object, and some getters have the name of a field.
    if (Object[0].is(Op::Empty))
      return nullptr;
    if (const Signature *Held = structOfField(Table, Object[0], Object.text()))
      return Held;
    return hasWord(Object.text(), {"set", "enable", "disable"}) ? structOf(Table, Object[0]) : nullptr;
  default:
    return nullptr;
  }
}

const Signature *ApiCalls::structOf(const ApiTable &Table, Node Object) {
  if (!Object)
    return nullptr;
  const std::string Type = Code.typeOf(Object);
  const Node Record = Code.recordOf(Object);
  for (const Signature &Shape : Table.Signatures)
    for (const std::string &Name : Shape.Names) {
      const auto IsBase = [&](Node Tag) {
        return Tag.text() == "base" && isNamed(Table, Name, Tag.detail(), {});
      };
      if (Shape.Kind == Form::Struct && !Type.empty() && !Type.ends_with(']') &&
          (isNamed(Table, Name, Type, Record) || (Record && llvm::any_of(Record.children(Op::Tag), IsBase))))
        return &Shape;
    }
  return Record ? nullptr : deduceStruct(Table, Object);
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

std::vector<ApiValue> ApiCalls::writesOf(const ApiTable &Table, const Signature &Struct, const Slot &Field) {
  std::vector<ApiValue> Writes;
  const auto Add = [&](Node Value, Node Place, Node Object) {
    if (Value && owningStruct(Table, Object, Field.Field) == &Struct)
      Writes.push_back({Value, Place, &Table, &Struct, &Field});
  };
  for (const Node Use : Code.named(Field.Field)) {
    const Node Target = Use.parent().is(Op::Index) && Use.parent()[0] == Use ? Use.parent() : Use;
    const Node Declaration = Code.declarationOf(Use);
    if (Declaration && !Table.IsProjects && !structOf(Table, Use.is(Op::Member) ? Use[0] : Use.parent()))
      continue;
    if (Use.is(Op::Designator))
      Add(Use[0], Use, Use.parent());
    else if (Use.is(Op::Member) && Target.parent().is(Op::Assign) && Target.parent()[0] == Target)
      Add(Target.parent()[1], Use, Use[0]);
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

std::string_view ApiCalls::roleHeldBy(Node Value) {
  for (const ApiTable &Table : Tables) {
    if (Value.is(Op::Member) && (!Code.declarationOf(Value) || structOf(Table, Value[0])))
      if (const Signature *Owner = owningStruct(Table, Value[0], Value.text()))
        return Owner->field(Value.text())->Role;
    if (!Table.IsProjects)
      continue;
    const Node Declaration = Code.declarationOf(Value), Scope = Declaration.parent();
    for (const Signature &Shape : Table.Signatures) {
      if (llvm::none_of(Shape.Names, [&](const std::string &Name) { return baseName(Name) == Scope.text(); }))
        continue;
      const Slot *Part = Declaration.is(Op::Param)
                             ? slotAt(Shape, Declaration.indexInParent() - Scope.children(Op::Tag).size())
                             : Shape.field(Declaration.text());
      if (Part && Declaration.is(Op::Param) == (Shape.Kind != Form::Struct))
        return Part->Role;
    }
  }
  return {};
}

} // namespace revz
