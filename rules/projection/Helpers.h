// Calls of the libraries' functions that build or use a projection matrix.
#pragma once

#include "lib/apis/Tables.h"
#include "rules/Rules.h"

namespace revz {

struct HelperCall {
  Node Call;
  const TableEntry *Entry = nullptr;
  Node Near; ///< The argument in the near plane's place, which a reversed projection fills with far.
  Node Far;
  std::vector<Node> Extents; ///< Sizes that are measured on the plane in Near's place.
  bool IsPerspective = false;
  std::string ZeroToOneName; ///< Its twin for clip z in 0..1, if the library has one.
};

/// The calls that fit the `[[Section]]` entries of the API tables.
std::vector<HelperCall> findHelperCalls(Analysis &Run, std::string_view Section);

Polarity polarityOf(Analysis &Run, const HelperCall &Helper);

/// The range of clip z that the call works with, which a macro may change.
ClipRange rangeOf(Analysis &Run, const HelperCall &Helper);

/// False if the project carries a release of the library that lacks the ZeroToOneName.
bool hasZeroToOneTwin(Analysis &Run, const HelperCall &Helper);

/// Whether the project's headers, its options or its build files define this macro for the unit.
bool isDefinedFor(Analysis &Run, const Unit &Host, const std::string &Macro);

/// The `projection` rule for library helpers, and `unprojection` for the functions that use their result.
void findProjectionHelpers(Analysis &Run);

} // namespace revz
