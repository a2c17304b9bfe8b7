// Tells which of an API's structs an expression is, with no header to say so.
#include "lib/apis/ApiCalls.h"
#include "lib/flow/Syntax.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

using Form = Signature::Form;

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
  // What a device supports has the names of the state.
  const bool IsCapability = hasWord(Object.text(), {"feature", "features", "caps", "limits"});
  return IsTelling && MayBeOurs && !IsAmbiguous && !IsCapability ? Owner : nullptr;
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
