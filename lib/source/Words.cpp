#include "lib/source/Words.h"

#include <algorithm>
#include <bitset>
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

bool mentions(std::string_view Name, std::initializer_list<std::string_view> Parts) {
  // This is asked of every name in a project, so one pass finds the places where a part could start.
  std::bitset<256> Initials;
  for (const std::string_view Part : Parts)
    Initials[static_cast<unsigned char>(Part.empty() ? 0 : Part[0])] = true;
  for (size_t At = 0; At < Name.size(); ++At) {
    const char Initial = llvm::toLower(Name[At]);
    if (!Initials[static_cast<unsigned char>(Initial)])
      continue;
    for (const std::string_view Part : Parts)
      if (Part.starts_with(Initial) &&
          std::ranges::equal(Name.substr(At, Part.size()), Part, {}, [](char C) { return llvm::toLower(C); }))
        return true;
  }
  return false;
}

bool isOneOf(std::string_view Name, std::initializer_list<std::string_view> Choices) {
  return std::ranges::find(Choices, Name) != Choices.end();
}

} // namespace revz
