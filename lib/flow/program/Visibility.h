#pragma once

#include "lib/flow/Graph.h"
#include "lib/flow/program/Memo.h"

namespace revz {

/// Which host files can see each other's declarations.
class Visibility {
public:
  explicit Visibility(std::span<const Unit> Units);

  bool includes(const Unit &From, const Unit &To);
  /// Those of Nodes that are in From or in what it includes.
  std::vector<Node> includedBy(const Unit &From, std::span<const Node> Nodes);
  /// Whether other files may see what this one declares.
  bool isHeader(const Unit &File) const;
  /// How likely a name in From is to mean a declaration in To: 0 if it cannot, and more for the file
  /// itself, then for what it includes, then for a nearer folder.
  int closeness(const Unit &From, const Unit &To);

  static constexpr int Included = 1000;

private:
  std::optional<size_t> indexOf(const Unit &File) const;
  const std::vector<bool> &reachedFrom(size_t Start);

  std::span<const Unit> Units;
  std::vector<std::vector<size_t>> Includes;
  std::vector<bool> Headers;
  Memo<size_t, std::vector<bool>> Reached;
};

} // namespace revz
