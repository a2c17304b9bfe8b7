#include "rules/state/Holder.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"

namespace revz {

bool Holder::contains(const Holder &Inner) const {
  return Scope == Inner.Scope && Root == Inner.Root && (Inner.Path + ".").starts_with(Path + ".");
}

static Holder part(Holder Whole, std::string_view Field) {
  Whole.Path.append(".").append(Field);
  return Whole;
}

static bool hasReceiver(Node Call) { return Call.is(Op::Call) && !Call[0].is(Op::Empty); }

static bool isSetter(Node Call) {
  return hasReceiver(Call) && hasWord(Call.text(), {"set", "enable", "disable", "with"});
}

static Holder objectNamedBy(const Program &Code, Node Place) {
  Place = objectOf(Place);
  const Node Declaration = Place.is(Op::Var) ? Place : Code.declarationOf(Place);
  if (Declaration.is(Op::Var) && Declaration.has(Reference) && Declaration.initializer() &&
      isLocal(Declaration))
    return objectNamedBy(Code, Declaration.initializer());
  if (Place.is(Op::Name) || Place.is(Op::Var) || (Place.is(Op::Member) && Place[0].text() == "this"))
    return {functionAround(Place), Declaration, std::string(Place.text())};
  if (Place.is(Op::Member))
    return part(objectNamedBy(Code, Place[0]), Place.text());
  if (Place.is(Op::Index))
    return part(objectNamedBy(Code, Place[0]), Place[1].text());
  if (isSetter(Place))
    return objectNamedBy(Code, Place[0]);
  return hasReceiver(Place) ? part(objectNamedBy(Code, Place[0]), Place.text()) : objectBuiltBy(Code, Place);
}

/// The largest expression that has the same object or value as this one.
static Node outermost(Node Value) {
  while (true) {
    const Node Parent = Value.parent();
    const bool IsHandedOn = Parent.is(Op::Cast) || Parent.is(Op::Unary) ||
                            (Parent.is(Op::Select) && Parent[0] != Value) ||
                            (isSetter(Parent) && Parent[0] == Value) ||
                            (Parent.is(Op::List) && Parent.size() == 1 && Value.is(Op::Call));
    if (!IsHandedOn)
      return Value;
    Value = Parent;
  }
}

Node nameOfBuilt(Node Construction) {
  if (Construction.is(Op::Var))
    return Construction;
  const Node Parent = outermost(Construction).parent();
  return Parent.is(Op::Var) ? Parent : Parent.is(Op::Assign, "=") ? Parent[0] : Node();
}

Holder objectBuiltBy(const Program &Code, Node Construction) {
  const Node Name = nameOfBuilt(Construction);
  const bool IsPartOfName = !Name.is(Op::Var) && Name && isWithin(Construction, Name);
  if (Name && !IsPartOfName && !Name.has(Reference))
    return objectNamedBy(Code, Name);
  const Node Outer = outermost(Construction);
  if (Outer.parent().is(Op::Designator))
    return part(holderOf(Code, Outer), Outer.parent().text());
  return {Outer, {}, {}};
}

/// OpenGL names a texture by its target, which means another one after each bind.
static Holder boundTo(const Program &Code, Node Call) {
  Holder Target = objectNamedBy(Code, Call.argument(0));
  if (!Call.argument(0).text().starts_with("GL_"))
    return Target;
  uint32_t LastBind = 0;
  for (const Node Bind : Call.unit().named("glBindTexture"))
    if (precedes(Bind, Call))
      LastBind = Bind.id();
  return part(Target, std::to_string(LastBind));
}

Holder holderOf(const Program &Code, Node Value) {
  Value = outermost(Value);
  while (Value.parent().is(Op::Binary) ||
         (Value.parent().is(Op::Assign) && Value.parent().parent().is(Op::Assign)))
    Value = outermost(Value.parent());
  const Node Parent = Value.parent();
  switch (Parent.op()) {
  case Op::Assign: {
    const Node Target = Parent[0].is(Op::Index) ? Parent[0][0] : Parent[0];
    return Target.is(Op::Member) ? objectNamedBy(Code, Target[0]) : Holder{functionAround(Parent), {}, {}};
  }
  case Op::Designator:
    return Parent.parent().is(Op::Designator) ? part(holderOf(Code, Parent), Parent.parent().text())
                                              : objectBuiltBy(Code, Parent.parent());
  case Op::Call:
    if (hasReceiver(Parent))
      return objectNamedBy(Code, Parent[0]);
    if (Parent.parent().is(Op::Block) && Parent.argument(0).is(Op::Name) && Parent.argument(0) != Value)
      return boundTo(Code, Parent);
    return objectBuiltBy(Code, Parent);
  case Op::List:
    return objectBuiltBy(Code, Parent);
  default: // A field's or parameter's default stands beside those of its siblings.
    return {Parent.is(Op::Var) && isLocal(Parent) ? Parent : Parent.parent(), {}, {}};
  }
}

} // namespace revz
