// Where each OpenGL program has its context and its functions, and so can first set state.
#pragma once

#include "rules/Rules.h"

namespace revz {

struct GlSetup {
  Node Start;     ///< The call that loads OpenGL or binds the context, or else the first to set depth state.
  Node Statement; ///< New state goes after this statement, or before it if it sets depth state itself.
  bool GoesBefore = false;
  Node Failure;      ///< The If that handles a failure of Start.
  std::string Doubt; ///< Why a person should look at the place. Empty if it is established.
  std::vector<unsigned> Programs;
};

/// One for each context that a program with depth creates. Programs may share one.
std::vector<GlSetup> findGlSetups(Analysis &Run);

/// The calls of these functions in any of the programs.
std::vector<Node> callsIn(const Analysis &Run, const std::vector<unsigned> &Programs,
                          std::initializer_list<std::string_view> Functions);

bool enablesDepthTest(Node Call);
bool clearsDepth(Node Call);

} // namespace revz
