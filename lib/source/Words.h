#pragma once

#include <algorithm>
#include <initializer_list>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <string>
#include <string_view>
#include <vector>

namespace revz {

/// The lower-case words of an identifier or path: `m_ZNear2` gives m, z, near, 2.
std::vector<std::string> wordsOf(std::string_view Name);

/// Whether one of Name's words is in Wanted, which is lower case.
bool hasWord(std::string_view Name, std::initializer_list<std::string_view> Wanted);

/// Whether Name holds one of the lower-case Parts anywhere, in any letter case.
bool mentions(std::string_view Name, std::initializer_list<std::string_view> Parts);

/// Calls Visit with each run of letters, digits and underscores.
void eachIdentifier(std::string_view Text, llvm::function_ref<void(std::string_view)> Visit);

inline bool isOneOf(std::string_view Name, std::initializer_list<std::string_view> Choices) {
  return std::ranges::find(Choices, Name) != Choices.end();
}

} // namespace revz
