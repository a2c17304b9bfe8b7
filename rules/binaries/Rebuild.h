#pragma once

#include "lib/shader/spirv/Binary.h"
#include "lib/source/SourceFile.h"

namespace revz {

struct CompiledShader {
  std::string Path;
  bool IsSpirv = false;  ///< Else it is Direct3D's.
  bool IsDxil = false;   ///< Else Direct3D's is for shader model 5.
  std::string ArrayName; ///< In a generated header.
  SpirvOrigin Origin;    ///< For other kinds, only the stage that the name suggests.
};

/// Whether a file with this name is a compiled shader, or can be a header that holds one.
bool isBinaryName(std::string_view Path);
bool isHeaderName(std::string_view Path);

/// None if the file holds no compiled shader.
std::optional<CompiledShader> readCompiledShader(const SourceFile &File);

/// For a POSIX shell in the project's root.
std::string rebuildCommand(const CompiledShader &Binary, const SourceFile &Source);

} // namespace revz
