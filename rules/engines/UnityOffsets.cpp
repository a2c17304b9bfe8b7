#include "lib/engines/ShaderLab.h"
#include "lib/source/Paths.h"
#include "rules/engines/EngineRules.h"
#include "rules/engines/StateSetting.h"

namespace revz {

/// Takes a number with its sign off the front of Rest. None if there is a property in its place.
static std::optional<double> takeNumber(std::span<const RawToken> &Rest, uint32_t &End) {
  const bool IsNegative = !Rest.empty() && Rest[0] == "-";
  if (Rest.size() < 2U + IsNegative)
    return std::nullopt;
  const RawToken &Digits = Rest[IsNegative];
  End = Digits.end();
  Rest = Rest.subspan(IsNegative + 1 + (Rest[IsNegative + 1] == ","));
  const std::optional<double> Value = numberIn(Digits.Text);
  return Value && IsNegative ? -*Value : Value;
}

static void findOffsets(const SourceFile &File, std::vector<Site> &Sites) {
  const ShaderLab Lab(File.text());
  for (size_t At = 0; At < Lab.Commands.size(); ++At) {
    if (Lab.Commands[At] != "Offset")
      continue;
    std::span<const RawToken> Rest = std::span(Lab.Commands).subspan(At + 1);
    uint32_t End = 0;
    const double Slope = takeNumber(Rest, End).value_or(0), Constant = takeNumber(Rest, End).value_or(0);
    if (Slope * Constant < 0)
      Sites.push_back({.Rule = "depth-bias",
                       .Where = {File.path(), Lab.Commands[At].Offset, End},
                       .Direction = Polarity::Neither,
                       .Level = Severity::Note,
                       .AffectsPicture = false,
                       .Message = "the slope and the constant of this Offset pull opposite ways, so at some "
                                  "viewing angle they cancel",
                       .Advice = "give both one sign: negative pulls toward the camera on every platform"});
  }
}

void findUnityOffsets(Analysis &Run) {
  for (const std::string &Path : Run.Files.paths())
    if (extensionOf(Path) == "shader")
      if (const SourceFile &File = *Run.Files.read(Path); File.text().find("Offset") != std::string::npos)
        findOffsets(File, Run.Sites);
}

} // namespace revz
