#include "lib/links/Switches.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>

namespace revz {

bool isConventionFlag(std::string_view Name) {
  if (!mentions(Name, {"revers", "invert", "inverse", "revz"}) ||
      mentions(Name, {"proj", "matrix", "size", "test"}))
    return false;
  const std::vector<std::string> Words = wordsOf(Name);
  const bool IsBare = std::ranges::all_of(Words, [](const std::string &Word) {
    return isOneOf(Word, {"m", "s", "g", "b", "is", "get", "use", "reversed"});
  });
  return IsBare || mentions(Name, {"depth", "zbuf", "reversez", "reversedz", "revz"}) || hasWord(Name, {"z"});
}

static bool endsInReturn(Node Statement) {
  return Statement.is(Op::Return) ||
         (Statement.is(Op::Block) && Statement[Statement.size() - 1].is(Op::Return));
}

static Arm armOf(Node Conditional, Node Body, bool IsFirst) {
  Arm Result{.Choice = Conditional[0].span(), .IsFirst = IsFirst, .IsTakenWhenSet = IsFirst};
  const Node Flag = findIn(Conditional[0], [](Node Part) { return isConventionFlag(Part.text()); });
  Result.Flag = Flag.text();
  for (Node Part = Flag; Part && Part != Conditional; Part = Part.parent()) {
    const bool IsAgainstZero = Part.is(Op::Binary) && Part[1].number() == 0;
    if (Part.is(Op::Unary, "!") || Part.is(Op::Binary, IsAgainstZero ? "==" : "!="))
      Result.IsTakenWhenSet = !Result.IsTakenWhenSet;
  }
  Body.walk([&](Node Part) {
    if (Part.is(Op::Call))
      Result.Calls.push_back(Part.text());
  });
  std::ranges::sort(Result.Calls);
  return Result;
}

/// `#if A` and its `#else` have the conditions `A` and `!(A)`.
static Arm armOf(Node Branch) {
  llvm::StringRef Condition = Branch.text();
  Arm Result{.Choice = Branch.span(), .IsFirst = !Condition.starts_with("!("), .IsPreprocessor = true};
  if (!Result.IsFirst)
    for (const Node Other : Branch.parent().children(Op::Branch))
      if (Other.path() == Branch.path() && precedes(Other, Branch) &&
          Condition.drop_front(2).drop_back() == llvm::StringRef(Other.text()))
        Result.Choice = Other.span();
  llvm::SmallVector<llvm::StringRef> Names;
  llvm::SplitString(Condition, Names, " \t()!&|=<>");
  const auto *Flag = llvm::find_if(Names, [](llvm::StringRef Name) { return isConventionFlag(Name); });
  if (Flag != Names.end()) {
    Result.Flag = *Flag;
    const size_t Negations = Condition.count('!') - Condition.count("!= 0") + Condition.count("== 0");
    Result.IsTakenWhenSet = Negations % 2 == 0;
  }
  return Result;
}

std::vector<Arm> armsAround(const Unit &Code, const Span &Where) {
  std::vector<Arm> Arms;
  for (Node Inner = nodeAt(Code, Where); Inner.parent(); Inner = Inner.parent()) {
    const Node Outer = Inner.parent();
    if ((Outer.is(Op::If) || Outer.is(Op::Select)) && Inner != Outer[0])
      Arms.push_back(armOf(Outer, Inner, Inner == Outer[1]));
    if (!Outer.is(Op::Block))
      continue;
    // What follows `if (reversed) return ...;` is its other arm.
    for (size_t Index = Inner.indexInParent(); Index-- > 0;)
      if (Outer[Index].is(Op::If) && Outer[Index].size() == 2 && endsInReturn(Outer[Index][1]))
        Arms.push_back(armOf(Outer[Index], Inner, false));
  }
  for (const Node Branch : Code.root().children(Op::Branch))
    if (covers(Branch, Where))
      Arms.push_back(armOf(Branch));
  return Arms;
}

} // namespace revz
