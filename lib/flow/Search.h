#pragma once

#include "lib/flow/Graph.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace revz {

/// A look through a whole unit. Define it at file scope: a later run then tries it on the code that has
/// changed, and keeps the results of the rule that made it if it finds nothing there. Whether a node is found
/// must depend only on the declaration that holds it.
class Search {
public:
  using Finder = std::vector<Node> (*)(const Unit &);

  Search(std::string_view Name, Finder Find);
  std::vector<Node> in(const Unit &Code) const;
  Fact fact(const Unit &Code) const;

  static const std::vector<const Search *> &all();

private:
  std::string_view Name;
  Finder Find;
};

/// The nodes of a unit whose text Matches accepts, which is asked once for each distinct text.
std::vector<Node> nodesWithText(const Unit &Code, llvm::function_ref<bool(std::string_view)> Matches);
template <bool (*Matches)(std::string_view)> std::vector<Node> byText(const Unit &Code) {
  return nodesWithText(Code, Matches);
}

} // namespace revz
