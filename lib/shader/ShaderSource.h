#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

#include <functional>
#include <map>

namespace revz {

/// From TextBegin up to the next run, a shader's text is a copy of its file's, from FileBegin.
struct TextRun {
  uint32_t TextBegin = 0;
  uint32_t FileBegin = 0;
};

/// One shader before preprocessing: a whole file, or what an engine would cut out of one.
struct ShaderSource {
  std::string Path;
  std::string Text;
  std::vector<TextRun> Runs; ///< Empty if offsets into Text are offsets into the file.
  Language Lang = Language::Glsl;
  Dialect Engine = Dialect::Plain;
  Stage ShaderStage = Stage::Unknown; ///< Only where it is declared, as by the extension `.vert`.
  std::string Label;
  std::map<std::string, Stage, std::less<>> EntryPoints;
  /// What the engine sets in every variant: `NAME=VALUE`, or `!NAME` for a macro that it never defines.
  std::vector<std::string> FixedMacros;
  /// What the engine includes before the first line.
  std::vector<std::string> ImplicitIncludes;
  /// Takes the place of Sources::resolveInclude.
  std::function<std::optional<std::string>(std::string_view Spelling, const std::string &From)>
      ResolveInclude;

  /// Adds text that stands for the file's bytes from FileBegin.
  void append(std::string_view More, uint32_t FileBegin) {
    if (!More.empty())
      Runs.push_back({static_cast<uint32_t>(Text.size()), FileBegin});
    Text += More;
  }
};

/// Adds the units and gaps of one shader to Result.
void lowerShader(const ShaderSource &Source, const std::vector<std::string> &Defines, Sources &Files,
                 Parsed &Result);

} // namespace revz
