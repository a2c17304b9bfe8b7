#include "rules/state/Translation.h"

#include "lib/flow/Origins.h"
#include "lib/links/Access.h"
#include "lib/links/Switches.h"
#include "lib/source/Words.h"
#include "rules/state/Comparison.h"

#include <llvm/ADT/STLExtras.h>
#include <map>
#include <set>

namespace revz {
namespace {

/// The constant is chosen when Selector equals Label.
struct Guard {
  Node Selector;
  Node Label;
  Node Whole; ///< Holds the other entries too.
};

Ordering orderOf(Node Name) { return Name.is(Op::Name) ? comparisonIn(Name.text()).Order : Ordering::None; }
bool isDirected(Node Name) { return orderOf(Name) >= Ordering::Less; }

Guard guardOf(Node Constant) {
  for (Node Inner = Constant, Outer = Inner.parent(); Outer && !Outer.is(Op::Function);
       Inner = Outer, Outer = Outer.parent()) {
    if (Outer.is(Op::Block) && Outer.parent().is(Op::Switch))
      for (size_t At = Inner.indexInParent();
           At-- > 0 && !Outer[At].is(Op::Return) && !Outer[At].is(Op::Jump);)
        if (Outer[At].is(Op::Case) && (Outer[At][0] || !Outer[At - 1].is(Op::Case)))
          return {Outer.parent()[0], withoutCasts(Outer[At][0]), Outer};
    if ((Outer.is(Op::If) || Outer.is(Op::Select)) && Inner == Outer[1] && Outer[0].is(Op::Binary, "=="))
      for (const size_t Side : {1, 0})
        if (isDirected(Outer[0][Side]))
          return {Outer[0][1 - Side], Outer[0][Side], functionAround(Outer)};
  }
  return {};
}

bool isLabel(Node Name) {
  while (Name.parent().is(Op::Cast))
    Name = Name.parent();
  return Name.parent().is(Op::Case) || Name.parent().is(Op::Binary, "==");
}

Node labelFor(Node Whole, Ordering Order) {
  return findIn(Whole, [&](Node Name) { return orderOf(Name) == Order && isLabel(Name); });
}

std::optional<Translation> entryAt(Node Constant) {
  const Guard Found = isDirected(Constant) && !isLabel(Constant) ? guardOf(Constant) : Guard();
  if (!labelFor(Found.Whole, Ordering::Less) || !labelFor(Found.Whole, Ordering::Greater))
    return std::nullopt;
  // What a `default` gives says nothing about the direction of the translation.
  if (!isDirected(Found.Label))
    return Translation{.Input = Found.Selector, .IsDefault = true};
  return Translation{Found.Selector, orderOf(Found.Label) != orderOf(Constant)};
}

size_t distinctComparisonsIn(Node Root) {
  std::set<std::string_view> Names;
  std::set<Ordering> Orders;
  Root.walk([&](Node Name) {
    if (orderOf(Name) != Ordering::None && !isLabel(Name)) {
      Names.insert(Name.text());
      Orders.insert(orderOf(Name));
    }
  });
  return Orders.contains(Ordering::Less) && Orders.contains(Ordering::Greater) ? Names.size() : 0;
}

constexpr size_t SmallestMenu = 4;

/// The key of a table's entry: beside it, in a designator, or the enumerator with its position.
Ordering keyOf(const Program &Code, Node Entry, Node Key) {
  if (Entry.is(Op::List))
    return orderOf(Entry[0]);
  if (Entry.is(Op::Designator))
    return comparisonIn(Entry.text()).Order;
  for (const Node Enumerator : Code.recordOf(withoutCasts(Key)).children(Op::Enumerator))
    if (Code.constantOf(Enumerator) == static_cast<double>(Entry.indexInParent()))
      return comparisonIn(Enumerator.text()).Order;
  return Ordering::None;
}

/// For a table that is filled by `table[key] = value`.
std::optional<Translation> lookUpAssigned(const Program &Code, Node Table, Node Key) {
  std::map<Ordering, Ordering> Results;
  for (const Node Use : Code.usesOf(Code.declarationOf(Table)))
    if (const Node Element = Use.parent(); Element.is(Op::Index) && isDirected(assignedTo(Element)))
      Results[orderOf(withoutCasts(Element[1]))] = orderOf(assignedTo(Element));
  if (!Results.contains(Ordering::Less) || !Results.contains(Ordering::Greater))
    return std::nullopt;
  return Translation{Key, Results[Ordering::Less] != Ordering::Less};
}

std::optional<Translation> lookUp(const Program &Code, Node Table, Node Key) {
  for (Node Entries : Code.valuesOf(Code.declarationOf(Table))) {
    while (Entries.size() == 1)
      Entries = Entries[0];
    if (distinctComparisonsIn(Entries) < SmallestMenu || Code.constantOf(Key))
      continue;
    for (const Node Entry : Entries)
      if (const Node Result = Entry.size() ? Entry[Entry.size() - 1] : Entry; isDirected(Result)) {
        const Ordering From = keyOf(Code, Entry, Key);
        return Translation{Key, From >= Ordering::Less && From != orderOf(Result)};
      }
  }
  return lookUpAssigned(Code, Table, Key);
}

bool isSwitched(Node Function) {
  return static_cast<bool>(
      findIn(Function.child(Op::Block), [](Node Part) { return isConventionFlag(Part.text()); }));
}

std::optional<Translation> translate(const Program &Code, Node Value, int Depth);

/// A function whose result is a translation of one parameter.
std::optional<Translation> throughCallee(const Program &Code, Node Call, Node Callee, int Depth) {
  std::vector<Node> Work = returnsOf(Callee);
  for (std::set<Node> Seen; !Work.empty();) {
    const Node Value = Work.back();
    Work.pop_back();
    if (functionAround(Value) != Callee || Value.is(Op::Param) || !Seen.insert(Value).second)
      continue;
    std::optional<Translation> Inner = translate(Code, Value, Depth + 1);
    if (!Inner) {
      llvm::append_range(Work, sourcesOf(Code, Value).value_or(std::vector<Node>()));
      continue;
    }
    if (Inner->IsDefault)
      continue;
    for (int Nested = Depth + 1; const auto Next = translate(Code, withoutCasts(Inner->Input), Nested);
         ++Nested)
      Inner = {Next->Input, Inner->Flips != Next->Flips};
    const Node Parameter = Code.declarationOf(withoutCasts(Inner->Input));
    if (Parameter.is(Op::Param) && Parameter.parent() == Callee)
      return Translation{Code.argumentFor(Call, Parameter), Inner->Flips, isSwitched(Callee)};
  }
  return std::nullopt;
}

std::optional<Translation> translate(const Program &Code, Node Value, int Depth) {
  constexpr int MaxDepth = 4;
  if (Depth > MaxDepth)
    return std::nullopt;
  if (Value.is(Op::Index))
    return lookUp(Code, Value[0], Value[1]);
  if (Value.is(Op::Call, "at"))
    return lookUp(Code, Value[0], Value.argument(0));
  if (Value.is(Op::Call))
    for (const Node Callee : Code.calleesOf(Value))
      if (const std::optional<Translation> Found = throughCallee(Code, Value, Callee, Depth))
        return Found;
  return entryAt(Value);
}

} // namespace

std::optional<Translation> translationAt(const Program &Code, Node Value) {
  return translate(Code, Value, 0);
}

bool isAmongBothDirections(Node Label) {
  return labelFor(functionAround(Label), Ordering::Less) &&
         labelFor(functionAround(Label), Ordering::Greater);
}

Node samplerModeBehind(Node Value) {
  const Node Switch = Value.is(Op::Name) || Value.is(Op::Number) ? Value.enclosing(Op::Switch) : Node();
  const auto NamesMode = [](Node Label) {
    return mentions(Label[0].text(), {"white", "border", "compar", "maximum"});
  };
  return !isWithin(Value, Switch[0]) && llvm::any_of(Switch[1].children(Op::Case), NamesMode) ? Switch[0]
                                                                                              : Node();
}

bool isInMenu(Node Constant) {
  if (const Node Write = Constant.parent();
      Write.is(Op::Assign) && Write[0].is(Op::Index) && isDirected(withoutCasts(Write[0][1])))
    return distinctComparisonsIn(Write.parent()) >= SmallestMenu;
  Node Menu = Constant.enclosing(Op::Switch);
  for (Node Outer = Constant.parent();
       Outer.is(Op::List) || Outer.is(Op::Select) || Outer.is(Op::Enumerator) || Outer.is(Op::Enum) ||
       Outer.is(Op::Designator);
       Outer = Outer.parent())
    Menu = Outer;
  if (Constant.parent().is(Op::Return))
    Menu = functionAround(Constant);
  return distinctComparisonsIn(Menu) >= SmallestMenu;
}

} // namespace revz
