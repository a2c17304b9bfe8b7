// The fixed-point depth formats that a project names, each with the float format that replaces it.
#pragma once

#include "lib/apis/Tables.h"
#include "rules/Rules.h"

namespace revz {

struct FormatUse {
  Node Name;
  std::string Float;                  ///< Replaces its last identifier.
  const TableEntry *Family = nullptr; ///< The formats of one family must change together.
  bool IsView = false;                ///< A typeless resource's or a shader view's format.
};

struct FormatUses {
  std::vector<FormatUse> Fixed;
  std::vector<Node> Float;

  bool isFloat(Node Name) const;
  const FormatUse *find(Node Name) const;
};

/// Includes the project's own enumerators that it translates to those formats.
FormatUses findFormatUses(Analysis &Run);

/// Whether code only asks about this format or translates it, and so does not choose it.
bool isOnlyInspected(const FormatUses &All, Node Name);

/// Formats that are tried in turn, in a list or a chain of ifs. Each may be named more than once.
using Preferences = std::vector<std::vector<Node>>;

/// Empty if Name is not among formats that are tried in turn.
Preferences preferencesAround(const FormatUses &All, Node Name);

void findDepthFormats(Analysis &Run);

} // namespace revz
