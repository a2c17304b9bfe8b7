#pragma once

#include "lib/flow/Program.h"
#include "lib/links/HostPrograms.h"

#include <map>
#include <mutex>

namespace revz {

/// Where host code names each shader, and so which programs and pipelines the shader is in.
class ShaderMap {
public:
  ShaderMap(const Program &Code, const HostPrograms &Hosts);

  /// The strings, includes and variables through which the host names this shader.
  const std::vector<Node> &mentionsOf(const Unit &Shader) const;
  /// For a host unit too.
  const ProgramSet &programsOf(const Unit &Code) const;
  const std::vector<const Unit *> &shadersOf(const ProgramSet &Programs) const;
  std::vector<const Unit *> pipelineOf(const Unit &Shader) const;

private:
  /// A file, or a labelled part of one, with all its stages and variants.
  struct Shader {
    std::string_view Path;
    std::string_view Label;
    std::string Family; ///< Its name without the words for a stage.
    std::vector<const Unit *> Units;
    std::vector<Node> Mentions;
    ProgramSet Programs;

    Stage stage() const { return Units.front()->info().ShaderStage; }
  };
  using Group = std::vector<const Shader *>;

  void findFileMentions();
  void findLabelMentions(const Program &Code);
  void mention(Node Where, std::string_view Spelling, const std::vector<Shader *> &Candidates);
  void record(Node Where, Shader &Named);
  Group namedWith(const Shader &Self, Node Mention) const;
  Group neighboursOf(const Shader &Self) const;

  const HostPrograms &Hosts;
  std::map<std::pair<std::string_view, std::string_view>, Shader> Shaders;
  std::unordered_map<const Unit *, const Shader *> ByUnit;
  std::unordered_map<std::string_view, Group> ByFolder;
  ProgramIndex Index;
  mutable std::mutex Filling;
  mutable std::map<llvm::SmallVector<unsigned>, std::vector<const Unit *>> ByPrograms;
  /// By the function, or else the file, that holds the mention.
  std::unordered_map<Node, std::vector<std::pair<Node, const Shader *>>> ByScope;
};

} // namespace revz
