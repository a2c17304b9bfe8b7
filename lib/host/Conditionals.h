// Decides which arms of each #if are parsed. Depth logic for another API or platform sits in arms that are
// off by default, so all arms are parsed, one after the other. Where they split a statement, each arm gets
// its own copy of that statement. Only where that fails too does the preprocessor choose.
#pragma once

#include "lib/host/Scan.h"

namespace revz::host {

/// What the preprocessor sees of a directive.
struct Treatment {
  enum Type : uint8_t {
    Drop,     ///< Only the lines that follow.
    Keep,     ///< All of it.
    Dead,     ///< Nothing up to the next arm: `#if 0`.
    Fallback, ///< `#else`, so that one arm is taken.
  };

  Type Kind = Drop;
  /// The code seen in its place: the end of the statement for the arm above, and its start for this arm.
  Extent Suffix;
  Extent Prefix;
};

/// One Treatment for each directive.
std::vector<Treatment> treatmentsOf(const Scan &Scanned, std::string_view Text, bool IsC);

/// The condition of an #if or #elif, with `#ifdef X` as `defined(X)`.
std::string conditionOf(const Directive &Arm, const Scan &Scanned, std::string_view Text);

/// Whether the directive at Index is the #ifndef that guards the whole file.
bool isIncludeGuard(uint32_t Index, const Scan &Scanned, std::string_view Text);

} // namespace revz::host
