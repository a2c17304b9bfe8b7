#pragma once

#include "lib/flow/Links.h"
#include "lib/links/HostPrograms.h"

#include <map>

namespace revz {

/// Whether a name speaks of a shadow map or of a light's view: `shadowFbo`, `lightProjection`, `cascades`.
bool isShadowName(std::string_view Name);

/// Whether this framebuffer, render pass or depth view is a shadow map's, by its name or how it is made.
bool isShadowTarget(const Program &Code, Node Target);

/// Tells the scene's depth from that of shadow maps.
class Spaces {
public:
  Spaces(const Program &Code, const Links &Linked, const HostPrograms &Hosts)
      : Code(Code), Linked(Linked), Hosts(Hosts) {}

  Space of(Node Place);

private:
  Space ofFunction(Node Function, int Hops);
  Space inHost(Node Place, int Hops);
  std::optional<Space> ofPass(Node Place) const;
  bool flowsToShadowName(Node Statement, int Hops) const;
  bool isInShadowScope(Node Place) const;
  Space ofAll(const std::vector<Node> &Places, int Hops);
  Space inShader(Node Place);
  std::optional<Space> ofInputs(Node Expression, int Hops);
  bool castsShadows(const Unit &Shader) const;

  const Program &Code;
  const Links &Linked;
  const HostPrograms &Hosts;
  std::unordered_map<Node, Space> Known;
  std::map<std::pair<Node, int>, Space> Functions; ///< By how many callers away they were asked about.
};

} // namespace revz
