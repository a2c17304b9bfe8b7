#include "rules/state/Comparison.h"

#include "lib/source/Words.h"

#include <array>
#include <llvm/ADT/StringExtras.h>

namespace revz {
namespace {

struct Spelling {
  std::string_view Less, Greater;
  bool OrEqual;
};

constexpr std::array<Spelling, 11> Spellings{{
    {"less", "greater", false},
    {"lessthan", "greaterthan", false},
    {"lt", "gt", false},
    {"lequal", "gequal", true},
    {"lessequal", "greaterequal", true},
    {"lessorequal", "greaterorequal", true},
    {"lesseq", "greatereq", true},
    {"leq", "geq", true},
    {"lte", "gte", true},
    {"le", "ge", true},
    {"lesser", "greater", false},
}};

} // namespace

Comparison Comparison::mirrored() const {
  return isDirected() ? Comparison{Order == Ordering::Less ? Ordering::Greater : Ordering::Less, OrEqual}
                      : *this;
}

/// The words of a name, with `LEqual` and `GEqual` in one piece.
static std::vector<std::string> joinedWordsOf(std::string_view Name) {
  std::vector<std::string> Words;
  for (const std::string &Word : wordsOf(Name)) {
    if (!Words.empty() && isOneOf(Words.back(), {"l", "g"}) && isOneOf(Word, {"equal", "eq"}) &&
        mentions(Name, {Words.back() + Word}))
      Words.back() += Word;
    else
      Words.push_back(Word);
  }
  return Words;
}

Comparison comparisonIn(std::string_view Name) {
  Comparison Found;
  for (const std::string &Word : joinedWordsOf(Name)) {
    if (Found.isDirected()) {
      Found.OrEqual |= isOneOf(Word, {"equal", "equals", "eq", "orequal"});
      continue;
    }
    if (isOneOf(Word, {"never", "always", "equal", "eq", "notequal", "nequal", "neq", "ne"}))
      Found.Order = Ordering::Neutral;
    for (const Spelling &Each : Spellings)
      if (Word == Each.Less || Word == Each.Greater)
        Found = {Word == Each.Less ? Ordering::Less : Ordering::Greater, Each.OrEqual};
  }
  return Found;
}

/// Word in the case of Model. Only the direction is rewritten, so that `LEqual` keeps its `Equal`.
static std::string inCaseOf(llvm::StringRef Model, llvm::StringRef Word) {
  const bool IsLong = Model.starts_with_insensitive("less") || Model.starts_with_insensitive("greater");
  if (!IsLong)
    return (llvm::isUpper(Model[0]) ? llvm::toUpper(Word[0]) : Word[0]) + Model.drop_front().str();
  if (llvm::isUpper(Model[1]))
    return Word.upper();
  return Model[0] == llvm::toLower(Model[0]) ? Word.str() : llvm::toUpper(Word[0]) + Word.drop_front().str();
}

std::string mirrorSpelling(std::string_view Name) {
  const llvm::StringRef Text(Name);
  size_t At = 0;
  for (const std::string &Word : joinedWordsOf(Name)) {
    At = Text.find_insensitive(Word, At);
    for (const Spelling &Each : Spellings)
      if (Word == Each.Less || Word == Each.Greater)
        return Text.take_front(At).str() +
               inCaseOf(Text.substr(At, Word.size()), Word == Each.Less ? Each.Greater : Each.Less) +
               Text.substr(At + Word.size()).str();
    At += Word.size();
  }
  return std::string(Name);
}

} // namespace revz
