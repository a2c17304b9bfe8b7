#include "lib/shader/Variants.h"

#include "lib/shader/DepthHints.h"
#include "lib/shader/Limits.h"
#include "lib/shader/RawLexer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace revz {
namespace {

/// Where a file has something, for asking about ranges of it.
struct Landmarks {
  std::vector<uint32_t> Hints;
  std::vector<uint32_t> Lanes;
  std::vector<uint32_t> Entries;
  std::vector<uint32_t> DeclarationEnds{0};

  explicit Landmarks(const std::string &Text) {
    RawLexer Lexer(Text);
    size_t Depth = 0;
    while (const RawToken Token = Lexer.next()) {
      if (Token.isIdentifier() && hintsAtDepth(Token.Text))
        Hints.push_back(Token.Offset);
      if (isZLane(Token.Text))
        Lanes.push_back(Token.Offset);
      if (Token == "main")
        Entries.push_back(Token.Offset);
      Depth += (Token == "{") - (Token == "}" && Depth > 0);
      if (Depth == 0 && (Token == "}" || Token == ";"))
        DeclarationEnds.push_back(Token.end());
    }
    DeclarationEnds.push_back(UINT32_MAX);
  }

  static bool anyIn(const std::vector<uint32_t> &Offsets, uint32_t Begin, uint32_t End) {
    const auto Next = std::ranges::lower_bound(Offsets, Begin);
    return Next != Offsets.end() && *Next < End;
  }

  /// Looks at the branch and at the declarations that it is part of.
  bool hintsAtDepthAround(const Directive &Branch) const {
    return anyIn(Lanes, Branch.End, Branch.BodyEnd) ||
           anyIn(Hints, *(std::ranges::upper_bound(DeclarationEnds, Branch.Begin) - 1),
                 *std::ranges::lower_bound(DeclarationEnds, Branch.BodyEnd));
  }
};

std::string describe(const MacroSettings &Chosen, const MacroSettings &Defaults) {
  std::vector<std::string> Changes;
  for (const auto &[Name, Value] : Chosen) {
    const auto Given = Defaults.find(Name);
    if (Value != (Given == Defaults.end() ? std::nullopt : Given->second))
      Changes.push_back(Value ? Name + "=" + *Value : "!" + Name);
  }
  return llvm::join(Changes, " ");
}

} // namespace

Variants::Variants(ShaderFiles &Files, const std::vector<std::string> &Defines)
    : Files(Files), Fixed(macroSettingsOf(Files.source().FixedMacros)), Defaults(macroSettingsOf(Defines)) {
  // Headers that shaders share with other languages keep those parts behind these.
  Fixed.merge(macroSettingsOf({"!__cplusplus", "!__OBJC__", "!__METAL_VERSION__", "!_MSC_VER", "!__GNUC__"}));
  const ScannedText &Own = *Files[0].Scanned;
  const Landmarks Found(Own.Text);
  for (uint32_t Index = 0; Index < Own.Directives.size(); ++Index)
    if (const Directive &Line = Own.Directives[Index]; Line.Kind == Directive::Role::Branch)
      Open.push_back(
          {Index, Found.hintsAtDepthAround(Line), Landmarks::anyIn(Found.Entries, Line.End, Line.BodyEnd)});
  std::ranges::sort(Open, {},
                    [](const Wanted &Each) { return std::pair(!Each.CouldTouchDepth, Each.Branch); });
}

std::optional<MacroSettings> Variants::plan() {
  // Any branch may pass depth on or switch depth code, but those with no sign of it get fewer tries.
  constexpr size_t VariantsForAnyBranch = 8;
  MacroSettings Chosen;
  const Directive *Entry = nullptr;
  bool IsNeeded = false;
  for (Wanted &Each : Open) {
    const Directive &Line = Files[0].Scanned->Directives[Each.Branch];
    // Two branches with a `main` each are two shaders.
    const bool IsOtherShader =
        Each.HoldsEntry && Entry && (Line.Begin >= Entry->BodyEnd || Line.BodyEnd <= Entry->Begin);
    if (Each.IsAbandoned || IsOtherShader ||
        (!IsNeeded && !Each.CouldTouchDepth && Count >= VariantsForAnyBranch))
      continue;
    if (!Solver)
      Solver.emplace(Files, Fixed, Defaults);
    const BranchSolver::Outcome Result = Solver->solve(Each.Branch, Chosen);
    // The first has no other branch's choices in its way, so a second try would end the same.
    Each.IsAbandoned = !IsNeeded;
    if (Result == BranchSolver::Outcome::Solved) {
      IsNeeded = true;
      Entry = Each.HoldsEntry ? &Line : Entry;
    } else if (Result == BranchSolver::Outcome::Impossible && !IsNeeded) {
      Each.CouldTouchDepth = false;
    }
  }
  return IsNeeded ? std::optional(Chosen) : std::nullopt;
}

std::optional<Preprocessed> Variants::next() {
  const std::optional<MacroSettings> Chosen = Count == 0                  ? MacroSettings()
                                              : Count < MaxShaderVariants ? plan()
                                                                          : std::nullopt;
  if (!Chosen)
    return std::nullopt;
  ++Count;
  MacroSettings All = Fixed;
  All.insert(Chosen->begin(), Chosen->end());
  All.insert(Defaults.begin(), Defaults.end());
  Preprocessed Result = preprocess(Files, All);
  Result.Shader.Variant = describe(*Chosen, Defaults);
  std::erase_if(Open, [&](const Wanted &Each) { return Result.TakenBranches.contains({0, Each.Branch}); });
  return Result;
}

void Variants::reportUnreached(std::vector<Gap> &Gaps) const {
  uint32_t ReportedUpTo = 0;
  for (const Wanted &Each : Open) {
    const Directive &Line = Files[0].Scanned->Directives[Each.Branch];
    if (!Each.CouldTouchDepth || Line.Begin < ReportedUpTo)
      continue;
    ReportedUpTo = Line.BodyEnd;
    const Range Where = Files.locate(0, Line.Begin, Line.End);
    Gaps.push_back({{Files[0].Path, Where.Begin, Where.End},
                    Each.IsAbandoned
                        ? "found no set of defines that reaches this branch; give one with -D"
                        : llvm::formatv("this branch needs more sets of defines than the limit of {0}",
                                        MaxShaderVariants)
                              .str()});
  }
}

} // namespace revz
