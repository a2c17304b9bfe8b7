#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>

namespace revz {

static bool startsWord(std::string_view Name, size_t At) {
  const char Before = Name[At - 1], Here = Name[At];
  if (llvm::isDigit(Before) != llvm::isDigit(Here))
    return true;
  const bool LowerFollows = At + 1 < Name.size() && llvm::isLower(Name[At + 1]);
  return llvm::isUpper(Here) && (llvm::isLower(Before) || LowerFollows);
}

std::vector<std::string> wordsOf(std::string_view Name) {
  std::vector<std::string> Words;
  for (size_t At = 0; At < Name.size(); ++At) {
    if (!llvm::isAlnum(Name[At]))
      continue;
    if (At == 0 || !llvm::isAlnum(Name[At - 1]) || startsWord(Name, At))
      Words.emplace_back();
    Words.back() += llvm::toLower(Name[At]);
  }
  return Words;
}

bool hasWord(std::string_view Name, std::initializer_list<std::string_view> Wanted) {
  return mentions(Name, Wanted) &&
         std::ranges::any_of(wordsOf(Name), [&](const std::string &Word) { return isOneOf(Word, Wanted); });
}

/// One of 64 bits for two characters, whatever their case.
static uint64_t bitOfPair(const char *Pair) {
  return uint64_t{1} << (((Pair[0] & 31) * 7 + (Pair[1] & 31)) & 63);
}

bool mentions(std::string_view Name, std::initializer_list<std::string_view> Parts) {
  // This is asked of every name in a project, so one pass finds the places where a part could start.
  uint64_t Openings = 0;
  size_t Shortest = SIZE_MAX;
  for (const std::string_view Part : Parts) {
    Openings |= Part.size() > 1 ? bitOfPair(Part.data()) : 0;
    Shortest = std::min(Shortest, Part.size());
  }
  for (size_t At = 0; Name.size() - At >= std::max<size_t>(Shortest, 1); ++At) {
    if (Shortest > 1 && !(Openings & bitOfPair(&Name[At])))
      continue;
    const char Initial = llvm::toLower(Name[At]);
    for (const std::string_view Part : Parts)
      if (Part.starts_with(Initial) &&
          std::ranges::equal(Name.substr(At, Part.size()), Part, {}, [](char C) { return llvm::toLower(C); }))
        return true;
  }
  return false;
}

void eachIdentifier(std::string_view Text, llvm::function_ref<void(std::string_view)> Visit) {
  size_t Start = 0;
  for (size_t At = 0; At <= Text.size(); ++At) {
    if (At < Text.size() && (llvm::isAlnum(Text[At]) || Text[At] == '_'))
      continue;
    if (At > Start)
      Visit(Text.substr(Start, At - Start));
    Start = At + 1;
  }
}

} // namespace revz
