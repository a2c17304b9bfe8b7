#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// In a repository of several programs, the files of those programs that no Changed file is a part of, and
/// that supply nothing to a program that has one. Sorted. Empty where that cannot be told.
std::vector<std::string> filesApartFrom(const std::vector<std::string> &Changed, std::span<const Unit> Units);

} // namespace revz
