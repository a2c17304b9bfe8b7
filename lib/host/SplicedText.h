#pragma once

#include "lib/flow/Graph.h"

#include <algorithm>

namespace revz::host {

/// The preprocessor's one input: parts of several files, end to end.
class SplicedText {
public:
  /// File is the path, as a string of the unit.
  void append(uint32_t File, std::string_view FileText, uint32_t Begin, uint32_t End) {
    Parts.push_back({size(), File, Begin});
    Text += FileText.substr(Begin, End - Begin);
  }
  /// Adds text that is in no file.
  void append(std::string_view Invented) { append(0, Invented, 0, static_cast<uint32_t>(Invented.size())); }

  const std::string &text() const { return Text; }
  uint32_t size() const { return static_cast<uint32_t>(Text.size()); }

  /// Where a token of text() is from. File is 0 for invented text.
  Range originOf(uint32_t Offset, uint32_t Length) const {
    const bool IsRecent =
        Parts[Recent].Start <= Offset && (Recent + 1 == Parts.size() || Offset < Parts[Recent + 1].Start);
    if (!IsRecent)
      Recent = std::ranges::upper_bound(Parts, Offset, {}, &Part::Start) - Parts.begin() - 1;
    const uint32_t Begin = Parts[Recent].Begin + Offset - Parts[Recent].Start;
    return {Parts[Recent].File, Begin, Begin + Length};
  }

private:
  struct Part {
    uint32_t Start;
    uint32_t File;
    uint32_t Begin;
  };

  std::string Text;
  std::vector<Part> Parts;
  mutable size_t Recent = 0;
};

} // namespace revz::host
