#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace revz {

/// Bytes [Begin, End) of a SourceFile's text. The path is relative to the project's root, with `/`.
struct Span {
  std::string Path;
  uint32_t Begin = 0;
  uint32_t End = 0;

  bool contains(const Span &Other) const {
    return Begin <= Other.Begin && Other.End <= End && Path == Other.Path;
  }
  Span front() const { return {Path, Begin, Begin}; }
  Span back() const { return {Path, End, End}; }
  auto operator<=>(const Span &) const = default;
};

/// Something that could hold depth logic and was not understood.
struct Gap {
  Span Where;
  std::string Reason;
};

} // namespace revz
