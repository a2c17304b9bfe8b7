#pragma once

#include "lib/links/Layout.h"
#include "lib/links/ShaderMap.h"

namespace revz {

/// Finds the host expressions behind a shader's uniforms.
class Uniforms {
public:
  Uniforms(const Program &Code, const HostPrograms &Hosts, const ShaderMap &Shaders)
      : Code(Code), Hosts(Hosts), Shaders(Shaders) {}

  std::vector<Node> valuesOf(Node Uniform);
  /// The values passed along with the uniform's name as a string.
  std::vector<Node> valuesByName(Node Uniform);
  /// The host variables that hold this shader once it is loaded and linked.
  const std::vector<Node> &holdersOf(const Unit &Shader);
  /// Whether the expression is one of those variables, or a part of one.
  bool isHolder(Node Expression, const Unit &Shader);

private:
  using HostStruct = std::pair<Node, std::vector<PlacedField>>;

  void addValuesAt(Node Name, std::vector<Node> &Values) const;
  bool isForAnotherShader(Node Call, const Unit &Shader);
  std::vector<Node> valuesByLayout(Node Field);
  const std::vector<HostStruct> &recordsOf(const Unit &Host);

  const Program &Code;
  const HostPrograms &Hosts;
  const ShaderMap &Shaders;
  std::unordered_map<const Unit *, std::vector<Node>> Holders;
  std::unordered_map<const Unit *, std::vector<HostStruct>> Records;
};

} // namespace revz
