#pragma once

#include "lib/flow/Program.h"
#include "lib/flow/Site.h"

#include <map>

namespace revz {

class Sources;

enum class ClipRange : uint8_t { ZeroToOne, MinusOneToOne };
/// OpenGL is the one API whose clip z is -1..1. Mixed is an engine with OpenGL and another back end.
enum class ApiFamily : uint8_t { Unknown, OpenGl, Other, Mixed };
enum class Answer : uint8_t { Unknown, No, Yes };

struct Binding {
  Answer HoldsDepth = Answer::Unknown;
  Space DepthSpace = Space::Scene;
  Reason Why;
};

/// By a hash of how a shader declares the resource. They hold while the host code that was read does.
using KnownBindings = std::map<uint64_t, Binding>;

/// What host code and shaders establish about each other.
class Links {
public:
  Links(const Program &Code, Sources &Files);
  /// For another thread, whose copy of the program is Code.
  Links(const Program &Code, const Links &Other, KnownBindings Bound = {});
  virtual ~Links();

  /// A hash of what is worked out for all threads at once, where no ReadLog hears it: the units, their
  /// includes and programs, their APIs, and where the host names each shader.
  uint64_t digest() const;

  /// A repository may hold many programs, which share some units. The numbers of those that hold this one.
  std::vector<unsigned> programsOf(const Unit &Code) const;
  bool isIn(const Unit &Code, unsigned Program) const;
  bool inOneProgram(const Unit &First, const Unit &Second) const;
  /// The host and shader units of every program that holds this unit.
  std::vector<const Unit *> unitsAround(const Unit &Code) const;
  /// The units of a host file and of the project's headers that it includes, directly or not.
  std::vector<const Unit *> unitsIncludedBy(const Unit &Host) const;
  ApiFamily apiOf(const Unit &Code) const;
  /// The range of clip z, as the code stands, in the program that this unit belongs to.
  ClipRange clipRangeOf(const Unit &Code) const;
  /// The other shader units that run in one pipeline with this one.
  virtual std::vector<const Unit *> pipelineOf(const Unit &Shader) const;
  /// No only where it is established that nothing drawn with this unit tests, writes or reads depth.
  Answer usesDepth(const Unit &Code) const;
  /// What the host binds to a shader's texture or image Var.
  virtual Binding bindingOf(Node Resource) const;
  const KnownBindings &knownBindings() const;
  /// The host expressions that fill a shader's uniform Var or the field of a uniform block.
  virtual std::vector<Node> hostValuesOf(Node Uniform) const;
  virtual Space spaceOf(Node Place) const;

private:
  struct Layout;
  struct State;
  std::shared_ptr<const Layout> Shared;
  std::unique_ptr<State> Known;
};

} // namespace revz
