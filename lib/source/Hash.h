#pragma once

#include <array>
#include <llvm/Support/xxhash.h>
#include <string_view>
#include <type_traits>

namespace revz {

inline uint64_t hashOf(std::string_view Text) { return llvm::xxh3_64bits(Text); }

/// Of texts, integers and enumerators, in order. Unlike std::hash, it is the same in every run.
template <typename... T>
  requires(sizeof...(T) > 1)
uint64_t hashOf(const T &...Parts) {
  const auto Word = []<typename Part>(const Part &Each) {
    if constexpr (std::is_convertible_v<Part, std::string_view>)
      return hashOf(std::string_view(Each));
    else
      return static_cast<uint64_t>(Each);
  };
  const std::array Words{Word(Parts)...};
  return hashOf({reinterpret_cast<const char *>(Words.data()), sizeof Words});
}

} // namespace revz
