#pragma once

#include "lib/flow/Graph.h"

#include <functional>
#include <spirv-tools/libspirv.h>

namespace revz {

/// Reads with SPIRV-Tools. Stops and gives false at the first instruction that is malformed or too new.
bool forEachInstruction(std::span<const uint32_t> Words,
                        std::function<void(const spv_parsed_instruction_t &)> Visit);

/// What a SPIR-V file tells about where it came from. Any of it may have been stripped.
struct SpirvOrigin {
  bool IsFromShaderc = false;
  bool IsFromSlang = false;
  uint32_t MinorVersion = 0;
  std::string SourceFile; ///< As the compiler was given it.
  std::string EntryPoint;
  Stage ShaderStage = Stage::Unknown;
  std::vector<std::string> Names; ///< Those identifiers that the source must hold.
};

/// None if Bytes are not SPIR-V.
std::optional<SpirvOrigin> originOfSpirv(std::string_view Bytes);

} // namespace revz
