// Which object a setting goes into, so that it can be read together with the object's other settings.
#pragma once

#include "lib/flow/Program.h"

namespace revz {

struct Holder {
  Node Scope;       ///< The function that names the object, or else the temporary or Record itself.
  Node Root;        ///< The variable that Path starts from, if the project declares it.
  std::string Path; ///< Such as `pso.DepthStencilState`.

  /// Whether Inner is this object or a part of it.
  bool contains(const Holder &Inner) const;
  auto operator<=>(const Holder &) const = default;
};

/// The object of which Value becomes a field, or for which it is an argument.
Holder holderOf(const Program &Code, Node Value);

/// The object that a Var is, or that a Call or List builds.
Holder objectBuiltBy(const Program &Code, Node Construction);

/// The Var or assignment's target that names that object. Null for a temporary or a part of a List.
Node nameOfBuilt(Node Construction);

} // namespace revz
