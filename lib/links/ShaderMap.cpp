#include "lib/links/ShaderMap.h"

#include "lib/links/Access.h"
#include "lib/links/ShaderTraits.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/ADT/StringMap.h>

namespace revz {

static std::string familyOf(std::string_view Name) {
  std::string Family;
  for (const std::string &Word : wordsOf(Name))
    if (!isOneOf(Word,
                 {"vert", "vertex", "vs",   "vsh",  "vp",       "frag", "fragment", "fs",  "fsh", "fp", "ps",
                  "psh",  "pixel",  "geom", "gs",   "geometry", "tesc", "tese",     "tcs", "tes", "hs", "ds",
                  "v",    "f",      "glsl", "hlsl", "shader",   "src",  "source",   "code"}))
      Family += Word;
  return Family;
}

/// `Shaders\Sky.vert.spv` gives `sky.vert`.
static std::string sourceNameOf(std::string_view Spelling) {
  std::string Name = llvm::StringRef(Spelling.substr(Spelling.find_last_of("/\\") + 1)).lower();
  for (const std::string_view Compiled : {".h", ".inc", ".spv", ".spirv", ".cso", ".dxil", ".dxbc", ".bin"})
    if (Name.ends_with(Compiled))
      Name.resize(Name.size() - Compiled.size());
  return Name;
}

/// How many folders two paths share, counted from the files upwards.
static int sharedTail(std::string_view First, std::string_view Second) {
  int Count = 0;
  for (First = folderOf(First), Second = folderOf(Second);
       !First.empty() && llvm::StringRef(fileNameOf(First)).equals_insensitive(fileNameOf(Second));
       First = folderOf(First), Second = folderOf(Second))
    ++Count;
  return Count;
}

static Node scopeOf(Node Mention) {
  const Node Function = Mention.enclosing(Op::Function);
  return Function ? Function : Mention.unit().root();
}

ShaderMap::ShaderMap(const Program &Code, const HostPrograms &Hosts) : Hosts(Hosts) {
  for (const Unit &Each : Code.units()) {
    if (!Each.isShader())
      continue;
    const std::string_view Label = Each.string(Each.info().Label);
    Shader &Owner = Shaders[{Each.path(), Label}];
    if (Owner.Units.empty()) {
      Owner = {Each.path(), Label, familyOf(Label.empty() ? stemOf(Each.path()) : Label)};
      ByFolder[folderOf(Each.path())].push_back(&Owner);
    }
    Owner.Units.push_back(&Each);
    ByUnit[&Each] = &Owner;
  }
  if (Shaders.empty())
    return;
  findFileMentions();
  findLabelMentions(Code);
  for (auto &[Scope, Mentions] : ByScope)
    std::ranges::sort(Mentions, {}, [](const auto &Mention) {
      return std::pair(Mention.first.data().Whole.Begin, Mention.second->Path);
    });
  for (auto &[Key, Each] : Shaders) {
    if (Each.Programs.none())
      Each.Programs = Hosts.at(Each.Path);
    for (const Unit *Variant : Each.Units)
      Index.add(Variant, Each.Programs);
  }
}

void ShaderMap::findFileMentions() {
  llvm::StringMap<std::vector<Shader *>> ByName;
  for (auto &[Key, Each] : Shaders) {
    if (Hosts.find(Each.Path))
      continue;
    ByName[llvm::StringRef(fileNameOf(Each.Path)).lower()].push_back(&Each);
    const std::string Stem = llvm::StringRef(stemOf(Each.Path)).lower();
    ByName[Stem].push_back(&Each);
    // One file may hold every stage, and be compiled once for each.
    if (isOneOf(extensionOf(Each.Path), {"hlsl", "slang", "glsl", "fx"}))
      for (const char *Suffix : {".vert", ".frag", ".comp", ".geom", ".tesc", ".tese", ".vs", ".ps", ".cs"})
        ByName[Stem + Suffix].push_back(&Each);
  }
  std::vector<Node> Bare;
  for (const HostPrograms::File &Host : Hosts.files()) {
    const Unit &Code = *Host.Units.front();
    for (const uint32_t Text : Code.quoted()) {
      const auto Found = ByName.find(sourceNameOf(Code.string(Text)));
      if (Found == ByName.end())
        continue;
      for (const uint32_t Id : Code.occurrences(Text)) {
        const Node Where(&Code, Id);
        // An include that resolves is a host header. A compiled shader's header is made by the build.
        if (!Where.is(Op::String) && !(Where.is(Op::Include) && Where.detail().empty()))
          break;
        if (Where.is(Op::String) && Where.text().find_first_of("./") != std::string_view::npos)
          mention(Where, Where.text(), Found->second);
        else if (llvm::any_of(Found->second,
                              [&](const Shader *Each) { return stemOf(Each->Path) == stemOf(Where.text()); }))
          Bare.push_back(Where);
      }
    }
  }
  // A bare word may as well be a uniform's name, so it counts only for shaders that nothing else names.
  for (auto &Entry : ByName)
    std::erase_if(Entry.second, [](const Shader *Each) { return !Each->Mentions.empty(); });
  for (const Node Where : Bare)
    mention(Where, Where.text(), ByName[sourceNameOf(Where.text())]);
}

/// Several files may tie, as a shader's GLSL and HLSL versions do.
void ShaderMap::mention(Node Where, std::string_view Spelling, const std::vector<Shader *> &Candidates) {
  const std::string Path = normalPath(Spelling);
  std::tuple Best(0, 0, 0);
  std::vector<Shader *> Fitting;
  for (Shader *Each : Candidates) {
    const std::tuple Fit(sharedTail(Path, Each->Path), sharedFolders(Where.path(), Each->Path),
                         sharedTail(Where.path(), Each->Path));
    if (Fit > Best)
      Fitting.clear();
    if (Fit >= Best)
      Fitting.push_back(Each);
    Best = std::max(Best, Fit);
  }
  for (Shader *Each : Fitting)
    record(Where, *Each);
}

void ShaderMap::findLabelMentions(const Program &Code) {
  for (auto &[Key, Each] : Shaders) {
    const HostPrograms::File *Host = Hosts.find(Each.Path);
    if (!Host)
      continue;
    Each.Programs = Host->Programs;
    if (Each.Label.empty())
      continue;
    for (const Node Use : Code.named(Each.Label))
      if (Use.is(Op::Name) && Code.declarationOf(Use).path() == Each.Path)
        record(Use, Each);
  }
}

void ShaderMap::record(Node Where, Shader &Named) {
  Named.Mentions.push_back(Where);
  Named.Programs |= Hosts.at(Where.unit().path());
  ByScope[scopeOf(Where)].emplace_back(Where, &Named);
}

const std::vector<Node> &ShaderMap::mentionsOf(const Unit &Shader) const {
  static const std::vector<Node> None;
  const auto Found = ByUnit.find(&Shader);
  return Found == ByUnit.end() ? None : Found->second->Mentions;
}

const ProgramSet &ShaderMap::programsOf(const Unit &Code) const {
  const auto Found = ByUnit.find(&Code);
  return Found == ByUnit.end() ? Hosts.at(Code.path()) : Found->second->Programs;
}

const std::vector<const Unit *> &ShaderMap::shadersOf(const ProgramSet &Programs) const {
  const std::lock_guard Lock(Filling);
  const auto [Entry, IsNew] = ByPrograms.try_emplace(llvm::to_vector(Programs.set_bits()));
  if (IsNew)
    Entry->second = Hosts.count() == 0 ? Index.all() : Index.in(Programs);
  return Entry->second;
}

/// The other stages named in one statement with Self. Else those of its family in the same function, or
/// else the stages loaded around it, where a stage that is loaded again starts the next pipeline.
ShaderMap::Group ShaderMap::namedWith(const Shader &Self, Node Mention) const {
  Group InStatement, InFamily, Around;
  std::map<Stage, const Shader *> Loaded;
  const auto Flush = [&] {
    if (Loaded.contains(Self.stage()) && Loaded[Self.stage()] == &Self)
      for (const auto &[Which, Each] : Loaded)
        Around.push_back(Each);
  };
  size_t Rivals = 0, RunsOfFamily = 0;
  bool WasInFamily = false;
  for (const auto &[Where, Other] : ByScope.at(scopeOf(Mention))) {
    // One name may mean the shader's version in each of several languages.
    const auto IsNearer = [&](const auto &Rival) {
      return Rival.first == Where &&
             sharedFolders(Self.Path, Rival.second->Path) > sharedFolders(Self.Path, Other->Path);
    };
    const bool IsTwin = Other->Units.front()->info().Lang != Self.Units.front()->info().Lang ||
                        llvm::any_of(ByScope.at(scopeOf(Mention)), IsNearer);
    if (IsTwin || Other->stage() == Stage::Compute)
      continue;
    const bool IsInFamily = Other->Family == Self.Family;
    RunsOfFamily += IsInFamily && !WasInFamily;
    WasInFamily = IsInFamily;
    if (!Loaded.empty() && Other->stage() <= Loaded.rbegin()->first) {
      Flush();
      Loaded.erase(Loaded.lower_bound(Other->stage()), Loaded.end());
    }
    Loaded[Other->stage()] = Other;
    const bool SharesStatement = statementOf(Where) == statementOf(Mention);
    if (Other->stage() == Self.stage()) {
      Rivals += SharesStatement && Other != &Self;
      continue;
    }
    if (SharesStatement)
      InStatement.push_back(Other);
    if (IsInFamily)
      InFamily.push_back(Other);
  }
  Flush();
  if (!InStatement.empty() && Rivals == 0)
    return InStatement;
  // Stages of one family that are loaded in a row may come in any order.
  const bool IsOnePipeline =
      RunsOfFamily == 1 &&
      llvm::all_of(InFamily, [&](const Shader *Each) { return llvm::count(InFamily, Each) == 1; }) &&
      llvm::all_of(Around, [&](const Shader *Each) { return Each->Family == Self.Family; });
  return InFamily.empty() || (!IsOnePipeline && llvm::is_contained(Around, InFamily.front())) ? Around
                                                                                              : InFamily;
}

ShaderMap::Group ShaderMap::neighboursOf(const Shader &Self) const {
  Group SameFamily, SameInterface;
  for (const Shader *Other : ByFolder.at(folderOf(Self.Path))) {
    if (Other->stage() == Self.stage() || Other->stage() == Stage::Compute ||
        (!Self.Label.empty() && Other->Path != Self.Path))
      continue;
    if (Other->Family == Self.Family)
      SameFamily.push_back(Other);
    const auto [Earlier, Later] =
        Self.stage() < Other->stage() ? std::pair(&Self, Other) : std::pair(Other, &Self);
    if (SameFamily.empty() && feeds(*Earlier->Units.front(), *Later->Units.front()))
      SameInterface.push_back(Other);
  }
  return SameFamily.empty() ? SameInterface : SameFamily;
}

std::vector<const Unit *> ShaderMap::pipelineOf(const Unit &Code) const {
  const auto Found = ByUnit.find(&Code);
  if (Found == ByUnit.end() || Code.info().ShaderStage == Stage::Compute)
    return {};
  const Shader &Self = *Found->second;
  Group Others;
  for (const Node Mention : Self.Mentions)
    llvm::append_range(Others, namedWith(Self, Mention));
  std::erase(Others, &Self);
  const auto IsOtherStage = [&](const Unit *Each) {
    return Each->info().ShaderStage != Code.info().ShaderStage;
  };
  const bool IsWholePipeline = std::ranges::any_of(Self.Units, IsOtherStage);
  if (Others.empty() && !IsWholePipeline)
    Others = neighboursOf(Self);
  if (IsWholePipeline)
    Others = {&Self};

  std::vector<const Unit *> Units;
  for (const Shader *Other : Others)
    for (const Unit *Each : Other->Units)
      if (IsOtherStage(Each) && !llvm::is_contained(Units, Each))
        Units.push_back(Each);
  return Units;
}

} // namespace revz
