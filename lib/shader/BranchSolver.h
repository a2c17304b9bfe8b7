#pragma once

#include "lib/shader/Condition.h"
#include "lib/shader/Preprocessor.h"

namespace revz {

/// Finds settings for the macros that come from outside a shader, such that an #if branch is taken.
/// A macro that the project defines is never set: the search goes on to the conditions around its #define.
class BranchSolver final : private ConditionScope {
public:
  enum class Outcome : uint8_t {
    Solved,
    Impossible, ///< The project's own macros, or the given settings, switch it off.
    GaveUp,
  };

  /// Fixed cannot be changed, and Defaults are tried first.
  BranchSolver(ShaderFiles &Files, const MacroSettings &Fixed, const MacroSettings &Defaults);

  /// Adds to Settings, if that can reach this directive of the shader's own file.
  Outcome solve(uint32_t Branch, MacroSettings &Settings);

private:
  static constexpr uint32_t None = UINT32_MAX;

  /// A branch or a macro, in the order in which the preprocessor would meet it.
  struct Entry {
    const Directive *Line;
    uint32_t Parent;
  };

  void flatten(uint32_t File, uint32_t Parent, std::vector<uint32_t> &Including);
  void flattenInclude(const std::string &Spelling, uint32_t Parent, std::vector<uint32_t> &Including);
  bool isWithin(uint32_t Inner, uint32_t Outer) const;
  bool search(uint32_t Goal);
  std::vector<std::optional<std::string>> candidatesFor(const std::string &Name);
  ConditionValue isReached(uint32_t Branch);

  Macro lookUp(std::string_view Name) override;
  void noteConstant(std::string_view Name, int64_t Constant) override;
  void noteUnsupported() override { IsUnsure = true; }

  ShaderFiles &Files;
  const MacroSettings &Fixed;
  const MacroSettings &Defaults;
  std::vector<Entry> Entries;
  std::map<uint32_t, uint32_t> OwnBranches;
  std::map<uint32_t, std::vector<uint32_t>> IncludedUnder;
  std::map<std::string_view, std::vector<uint32_t>> Definitions;
  size_t Includes = 0;

  MacroSettings *Chosen = nullptr;
  std::map<uint32_t, ConditionValue> Reached;
  std::map<std::string, std::set<int64_t>, std::less<>> Constants;
  uint32_t Position = 0;
  int StepsLeft = 0;
  int TotalStepsLeft = 400'000;
  bool IsUnsure = false;
};

} // namespace revz
