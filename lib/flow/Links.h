#pragma once

#include "lib/flow/Program.h"
#include "lib/flow/Site.h"

namespace revz {

class Sources;

enum class ClipRange : uint8_t { ZeroToOne, MinusOneToOne };
enum class Answer : uint8_t { Unknown, No, Yes };

struct Binding {
  Answer HoldsDepth = Answer::Unknown;
  Space DepthSpace = Space::Scene;
  Reason Why;
};

/// What host code and shaders establish about each other.
class Links {
public:
  Links(const Program &Code, Sources &Files);
  ~Links();

  /// The range of clip z, as the code stands, in the program that this unit belongs to.
  ClipRange clipRangeOf(const Unit &Code) const;
  /// The other shader units that run in one pipeline with this one.
  std::vector<const Unit *> pipelineOf(const Unit &Shader) const;
  /// No only where it is established that nothing drawn with this unit tests, writes or reads depth.
  Answer usesDepth(const Unit &Code) const;
  /// What the host binds to a shader's texture or image Var.
  Binding bindingOf(Node Resource) const;
  /// The host expressions that fill a shader's uniform Var or the field of a uniform block.
  std::vector<Node> hostValuesOf(Node Uniform) const;
  Space spaceOf(Node Place) const;

private:
  struct State;
  std::unique_ptr<State> Known;
};

} // namespace revz
