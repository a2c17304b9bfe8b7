// Decides which arms of each #if are parsed. Depth logic for another API or platform sits in arms that are
// off by default, so all arms are parsed together wherever they can stand one after the other.
#pragma once

#include "lib/host/Scan.h"

namespace revz::host {

enum class Treatment : uint8_t {
  Keep,     ///< The preprocessor sees the directive.
  Drop,     ///< It does not, but it sees the lines that follow.
  Dead,     ///< It sees nothing up to the next arm: `#if 0`.
  Fallback, ///< It sees `#else`, so that one arm is taken.
};

/// One Treatment for each directive.
std::vector<Treatment> treatmentsOf(const Scan &Scanned, std::string_view Text, bool IsC);

/// The condition of an #if or #elif, with `#ifdef X` as `defined(X)`.
std::string conditionOf(const Directive &Arm, const Scan &Scanned, std::string_view Text);

/// Whether the directive at Index is the #ifndef that guards the whole file.
bool isIncludeGuard(uint32_t Index, const Scan &Scanned, std::string_view Text);

} // namespace revz::host
