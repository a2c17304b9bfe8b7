#pragma once

#include "lib/shader/Tokens.h"

namespace revz {

/// Questions about a shader's tokens by index. Any index may be asked about.
class ShaderView {
public:
  explicit ShaderView(const ShaderTokens &Shader);

  const ShaderTokens &shader() const { return Shader; }
  uint32_t size() const { return static_cast<uint32_t>(Shader.Tokens.size()); }
  std::string_view operator[](uint32_t At) const {
    return At < size() ? std::string_view(Shader.Tokens[At].Text) : std::string_view();
  }
  bool isIdentifier(uint32_t At) const { return At < size() && Shader.Tokens[At].isIdentifier(); }
  bool isNumber(uint32_t At) const { return At < size() && Shader.Tokens[At].isNumber(); }
  bool isString(uint32_t At) const { return At < size() && Shader.Tokens[At].isString(); }
  bool startsLine(uint32_t At) const { return At < size() && Shader.Tokens[At].StartsLine; }
  /// Spelled like a macro. After preprocessing, that is one whose definition revz has not seen.
  bool looksLikeMacro(uint32_t At) const;

  /// The index after this token, or after its partner if it opens a bracket that is closed.
  uint32_t skip(uint32_t At) const { return At < size() ? Partner[At] + 1 : At + 1; }
  TokenRange inside(uint32_t Opener) const { return {Opener + 1, skip(Opener) - 1}; }
  /// The index after the template arguments that open at At, or At if there are none.
  uint32_t skipTemplateArguments(uint32_t At) const;
  /// The index after `a::b::c`.
  uint32_t skipQualifiedName(uint32_t At) const;
  /// The index after what is called at At: `a::b`, `f<T>` or `vec2[3]`. Else after the qualified name.
  uint32_t skipCallee(uint32_t At) const;
  /// The first of these tokens that is outside brackets, or Within.End.
  uint32_t find(TokenRange Within, std::initializer_list<std::string_view> Wanted) const;
  std::vector<TokenRange> splitAtCommas(TokenRange List) const;

private:
  const ShaderTokens &Shader;
  std::vector<uint32_t> Partner;
};

/// A scalar, vector or matrix type of GLSL, HLSL or Cg.
bool isNumericType(std::string_view Name);

} // namespace revz
