#include "lib/shader/BranchSolver.h"

#include "lib/shader/Limits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace revz {

using Role = Directive::Role;

static constexpr int StepsPerBranch = 4000;

BranchSolver::BranchSolver(ShaderFiles &Files, const MacroSettings &Fixed, const MacroSettings &Defaults)
    : Files(Files), Fixed(Fixed), Defaults(Defaults) {
  MacroSettings NothingChosen;
  const llvm::SaveAndRestore Undecided(Chosen, &NothingChosen);
  StepsLeft = StepsPerBranch;
  std::vector<uint32_t> Including{0};
  for (const std::string &Spelling : Files.source().ImplicitIncludes)
    flattenInclude(Spelling, None, Including);
  flatten(0, None, Including);
}

void BranchSolver::flatten(uint32_t File, uint32_t Parent, std::vector<uint32_t> &Including) {
  const std::vector<Directive> &All = Files[File].Scanned->Directives;
  std::vector<uint32_t> EntryOf(All.size());
  for (uint32_t Index = 0; Index < All.size(); ++Index) {
    const Directive &Line = All[Index];
    const uint32_t Around = Line.Parent == Directive::NoParent ? Parent : EntryOf[Line.Parent];
    EntryOf[Index] = static_cast<uint32_t>(Entries.size());
    Entries.push_back({&Line, Around});
    if (Line.Kind == Role::Include)
      flattenInclude(Line.Name, Around, Including);
    else if (Line.Kind == Role::Define || Line.Kind == Role::Undefine)
      Definitions[Line.Name].push_back(EntryOf[Index]);
    else if (File == 0)
      OwnBranches[Index] = EntryOf[Index];
  }
}

void BranchSolver::flattenInclude(const std::string &Spelling, uint32_t Parent,
                                  std::vector<uint32_t> &Including) {
  // A header that shaders share with the host may include half of the engine under `#ifdef __cplusplus`.
  if (isReached(Parent).is(false))
    return;
  const std::optional<uint32_t> File = Files.include(Spelling, Including.back());
  if (!File || llvm::is_contained(Including, *File) || Including.size() > MaxShaderIncludeDepth ||
      Entries.size() > MaxShaderTokens || ++Includes > MaxShaderIncludes)
    return;
  std::vector<uint32_t> &Earlier = IncludedUnder[*File];
  if (Files[*File].Scanned->IsReadOnce &&
      llvm::any_of(Earlier, [&](uint32_t Branch) { return isWithin(Parent, Branch); }))
    return;
  Earlier.push_back(Parent);
  Including.push_back(*File);
  flatten(*File, Parent, Including);
  Including.pop_back();
}

bool BranchSolver::isWithin(uint32_t Inner, uint32_t Outer) const {
  while (Inner != Outer && Inner != None)
    Inner = Entries[Inner].Parent;
  return Inner == Outer;
}

BranchSolver::Outcome BranchSolver::solve(uint32_t Branch, MacroSettings &Settings) {
  Chosen = &Settings;
  Constants.clear();
  IsUnsure = false;
  StepsLeft = std::min(StepsPerBranch, TotalStepsLeft);
  TotalStepsLeft -= StepsLeft;
  const bool IsSolved = search(OwnBranches.at(Branch));
  TotalStepsLeft += StepsLeft;
  return IsSolved ? Outcome::Solved : IsUnsure || StepsLeft == 0 ? Outcome::GaveUp : Outcome::Impossible;
}

bool BranchSolver::search(uint32_t Goal) {
  Reached.clear();
  const ConditionValue Value = isReached(Goal);
  if (!Value.isOpen() || StepsLeft == 0)
    return Value.is(true) && StepsLeft > 0;
  const std::string Name(Value.Needs);
  for (const std::optional<std::string> &Candidate : candidatesFor(Name)) {
    (*Chosen)[Name] = Candidate;
    if (search(Goal))
      return true;
  }
  Chosen->erase(Name);
  return false;
}

std::vector<std::optional<std::string>> BranchSolver::candidatesFor(const std::string &Name) {
  std::vector<std::optional<std::string>> Candidates;
  const auto Add = [&](const std::optional<std::string> &Value) {
    if (!llvm::is_contained(Candidates, Value))
      Candidates.push_back(Value);
  };
  if (const auto Given = Defaults.find(Name); Given != Defaults.end())
    Add(Given->second);
  Add(std::nullopt);
  Add("1");
  for (const int Offset : {0, 1, -1})
    for (const int64_t Constant : Constants[Name])
      Add(std::to_string(static_cast<int64_t>(static_cast<uint64_t>(Constant) + Offset)));
  Add("0");
  return Candidates;
}

ConditionValue BranchSolver::isReached(uint32_t Branch) {
  if (Branch == None)
    return {1};
  if (const auto Known = Reached.find(Branch); Known != Reached.end())
    return Known->second;
  if (StepsLeft == 0)
    return {};
  --StepsLeft;
  const ConditionValue Outer = isReached(Entries[Branch].Parent);
  if (Outer.is(false))
    return Reached[Branch] = Outer;
  const llvm::SaveAndRestore Here(Position, Branch);
  const ConditionValue Own = evaluateCondition(Entries[Branch].Line->Text, *this);
  return Reached[Branch] = Own.is(false) || !Outer.isOpen() ? Own : Outer;
}

ConditionScope::Macro BranchSolver::lookUp(std::string_view Name) {
  bool ProjectDefinesIt = false;
  if (const auto Found = Definitions.find(Name); Found != Definitions.end())
    for (const uint32_t Earlier : llvm::reverse(Found->second)) {
      if (Earlier > Position)
        continue;
      const Directive &Line = *Entries[Earlier].Line;
      const ConditionValue IsRead = isReached(Entries[Earlier].Parent);
      if (!IsRead.is(false))
        return {IsRead.is(true) && Line.Kind == Role::Define ? &Line.Text : nullptr, IsRead.Needs};
      ProjectDefinesIt |= Line.Kind == Role::Define;
    }
  for (const MacroSettings *Settings : {&Fixed, &std::as_const(*Chosen)})
    if (const auto Found = Settings->find(Name); Found != Settings->end())
      return {Found->second ? &*Found->second : nullptr};
  return {nullptr, ProjectDefinesIt && !Defaults.contains(Name) ? std::string_view() : Name};
}

void BranchSolver::noteConstant(std::string_view Name, int64_t Constant) {
  Constants[std::string(Name)].insert(Constant);
}

} // namespace revz
