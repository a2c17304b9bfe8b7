#include "lib/shader/spirv/Binary.h"

#include <cstring>
#include <llvm/ADT/StringExtras.h>
#include <map>
#include <spirv-tools/libspirv.hpp>
#include <spirv_cross/spirv.hpp>

namespace revz {

bool forEachInstruction(std::span<const uint32_t> Words,
                        std::function<void(const spv_parsed_instruction_t &)> Visit) {
  static const spvtools::Context Tools(SPV_ENV_UNIVERSAL_1_6);
  const auto Call = [](void *Visitor, const spv_parsed_instruction_t *Parsed) {
    (*static_cast<decltype(Visit) *>(Visitor))(*Parsed);
    return SPV_SUCCESS;
  };
  return spvBinaryParse(Tools.CContext(), &Visit, Words.data(), Words.size(), nullptr, Call, nullptr) ==
         SPV_SUCCESS;
}

static Stage stageOf(uint32_t Model) {
  static constexpr std::array ByModel{Stage::Vertex,   Stage::TessControl, Stage::TessEvaluation,
                                      Stage::Geometry, Stage::Fragment,    Stage::Compute};
  return Model < ByModel.size() ? ByModel[Model] : Stage::Unknown;
}

static std::string stringIn(const spv_parsed_instruction_t &Parsed) {
  for (const spv_parsed_operand_t &Operand : std::span(Parsed.operands, Parsed.num_operands))
    if (Operand.type == SPV_OPERAND_TYPE_LITERAL_STRING)
      return reinterpret_cast<const char *>(Parsed.words + Operand.offset);
  return "";
}

/// Compilers also name what they make up: `param`, `gl_PerVertex`, `type.Frame`, `@main`, `_12`.
static bool isFromSource(llvm::StringRef Name) {
  return !Name.empty() && llvm::isAlpha(Name[0]) && !Name.starts_with("gl_") &&
         !llvm::is_contained({"main", "param", "indexable"}, Name) &&
         llvm::all_of(Name, [](char Each) { return llvm::isAlnum(Each) || Each == '_'; });
}

std::optional<SpirvOrigin> originOfSpirv(std::string_view Bytes) {
  constexpr size_t HeaderWords = 5;
  constexpr uint32_t ShadercGenerator = 13, SlangGenerator = 40;
  std::vector<uint32_t> Words(Bytes.size() / sizeof(uint32_t));
  if (Words.size() < HeaderWords)
    return std::nullopt;
  std::memcpy(Words.data(), Bytes.data(), Words.size() * sizeof(uint32_t));
  if (Words[0] != spv::MagicNumber)
    return std::nullopt;

  SpirvOrigin Origin{.IsFromShaderc = Words[2] >> 16 == ShadercGenerator,
                     .IsFromSlang = Words[2] >> 16 == SlangGenerator,
                     .MinorVersion = Words[1] >> 8 & 0xFF};
  std::map<uint32_t, std::string> Strings;
  forEachInstruction(Words, [&](const spv_parsed_instruction_t &Parsed) {
    if (Parsed.opcode == spv::OpString) {
      Strings[Parsed.result_id] = stringIn(Parsed);
    } else if (Parsed.opcode == spv::OpSource && Parsed.num_words > 3 && Origin.SourceFile.empty()) {
      Origin.SourceFile = Strings[Parsed.words[3]];
    } else if (Parsed.opcode == spv::OpEntryPoint) {
      Origin.ShaderStage = stageOf(Parsed.words[1]);
      Origin.EntryPoint = stringIn(Parsed);
    } else if (Parsed.opcode == spv::OpName && isFromSource(stringIn(Parsed))) {
      Origin.Names.push_back(stringIn(Parsed));
    }
  });
  return Origin;
}

} // namespace revz
