#include "rules/binaries/StaleBinary.h"

#include "lib/shader/Stages.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"
#include "rules/binaries/Rebuild.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace revz {

/// A file's name without its extension, stage and format: `sky` for `Sky.frag`, `sky_ps.cso` and `sky.spv.h`.
static std::string subjectOf(std::string_view Path) {
  std::string Subject;
  for (const std::string &Word : wordsOf(stemOf(Path)))
    if (stageOfName(Word) == Stage::Unknown &&
        !isOneOf(Word, {"spv", "spirv", "glsl", "hlsl", "slang", "main"}))
      Subject += Word + ' ';
  return Subject;
}

namespace {

struct Shader {
  const std::string &Path;
  const std::vector<std::string> &Includes;
  std::string Subject;
  Stage ShaderStage;
  std::string Change; ///< The file among its own and its includes that changes, or empty.
};

/// The evidence that a binary was compiled from a shader, weakest first.
enum class Match : uint8_t {
  None,
  LongerName,
  Identifiers,
  SameSubject,
  IdentifiersBeside,
  SameName,
  DebugName
};

class Matcher {
public:
  Matcher(const std::set<std::string> &Changed, const ShaderIncludes &All, Sources &Files) : Files(Files) {
    for (const auto &[Path, Includes] : All) {
      const auto Included =
          llvm::find_if(Includes, [&](const std::string &Each) { return Changed.contains(Each); });
      Shaders.push_back({Path, Includes, subjectOf(Path), stageOfName(fileNameOf(Path)),
                         Changed.contains(Path)       ? Path
                         : Included != Includes.end() ? *Included
                                                      : ""});
      SourceFolders.insert(folderOf(Path));
    }
    for (const Shader &Each : Shaders) {
      if (!Each.Change.empty())
        Affected.push_back(&Each);
      ByFileName[fileNameOf(Each.Path)].push_back(&Each);
      BySubject[Each.Subject].push_back(&Each);
      std::string_view Folder = Each.Path;
      do
        Within[Folder = folderOf(Folder)].push_back(&Each);
      while (!Folder.empty());
    }
  }

  /// The source of the compiled shader at Path, if there is one and it changes.
  std::optional<Site> siteFor(const std::string &Path) const {
    const std::string Subject = subjectOf(Path);
    if (Affected.empty() || !(isBinaryName(Path) || mayBeGenerated(Path, Subject)))
      return std::nullopt;
    const std::optional<CompiledShader> Binary = readCompiledShader(*Files.read(Path));
    if (!Binary)
      return std::nullopt;
    const auto RankOf = [&](const Shader *Each) { return rank(*Binary, Subject, *Each); };
    const Group Rivals = candidatesFor(*Binary, Subject);
    Group Changing = Rivals;
    std::erase_if(Changing, [](const Shader *Each) { return Each->Change.empty(); });
    if (Changing.empty())
      return std::nullopt;
    const Shader &Source = **std::ranges::max_element(Changing, {}, RankOf);
    const Rank Best = RankOf(&Source);
    if (std::get<Match>(Best) == Match::None ||
        llvm::any_of(Rivals, [&](const Shader *Each) { return RankOf(Each) > Best; }))
      return std::nullopt;
    return Site{
        .Rule = "stale-binary",
        .Where = {Path},
        .Direction = Polarity::Neither,
        .Level = Severity::Warning,
        .AffectsPicture = false,
        .Message =
            "this is compiled from " + Source.Path +
            (Source.Change == Source.Path ? ", which changes" : ", whose " + Source.Change + " changes"),
        .Advice = "Once the changes are made, rebuild it in the project's root, with the options that you "
                  "usually add: " +
                  rebuildCommand(*Binary, *Files.read(Source.Path))};
  }

private:
  using Rank = std::tuple<Match, int, size_t, size_t, bool>;
  using Group = std::vector<const Shader *>;

  /// All shaders that may rank highest. Only a binary whose name and place tell little is held against each.
  Group candidatesFor(const CompiledShader &Binary, const std::string &Subject) const {
    const bool IsAmongSources = SourceFolders.contains(folderOf(Binary.Path));
    Group Found = IsAmongSources ? Within.lookup(folderOf(Binary.Path)) : BySubject.lookup(Subject);
    llvm::append_range(Found, ByFileName.lookup(fileNameOf(normalPath(Binary.Origin.SourceFile))));
    llvm::sort(Found);
    const auto IsNamed = [&](const Shader *Each) {
      return match(Binary, Subject, *Each) >= Match::SameSubject;
    };
    return IsAmongSources || llvm::any_of(Found, IsNamed) ? Found : Within.lookup("");
  }

  bool mayBeGenerated(const std::string &Path, const std::string &Subject) const {
    const auto IsNamedAlike = [&](const Shader *Each) {
      return Each->Subject.empty() ? Subject.empty() : Subject.starts_with(Each->Subject);
    };
    return isHeaderName(Path) && (llvm::any_of(Affected, IsNamedAlike) ||
                                  llvm::StringRef(Files.read(Path)->text()).contains("0x07230203"));
  }

  /// Among equal evidence the nearest folder wins, then the one named most alike, then the longer name, then
  /// a stage over a header.
  Rank rank(const CompiledShader &Binary, const std::string &Subject, const Shader &Source) const {
    const Match Evidence = match(Binary, Subject, Source);
    if (Evidence == Match::None)
      return {};
    const std::vector<std::string> Folders = wordsOf(folderOf(Binary.Path));
    const auto IsShared = [&](const std::string &Word) { return llvm::is_contained(Folders, Word); };
    return {Evidence, sharedFolders(Binary.Path, Source.Path),
            llvm::count_if(wordsOf(folderOf(Source.Path)), IsShared),
            Subject.starts_with(Source.Subject) ? Source.Subject.size() : 0,
            Source.ShaderStage != Stage::Unknown};
  }

  Match match(const CompiledShader &Binary, const std::string &Subject, const Shader &Source) const {
    const SpirvOrigin &Origin = Binary.Origin;
    if (Origin.IsFromSlang && !isOneOf(extensionOf(Source.Path), {"slang", "hlsl"}))
      return Match::None;
    if (!Origin.SourceFile.empty() && fileNameOf(normalPath(Origin.SourceFile)) == fileNameOf(Source.Path))
      return Match::DebugName;
    const bool IsBeside = folderOf(Binary.Path) == folderOf(Source.Path);
    // In `geometry.slang`, compiled to `geometry.frag.spv`, the name is not the stage.
    if (IsBeside && stemOf(stemOf(Binary.Path)) == stemOf(Source.Path) &&
        stageOfExtension(Source.Path) == Stage::Unknown)
      return Match::SameName;
    if (Origin.ShaderStage != Stage::Unknown && Source.ShaderStage != Stage::Unknown &&
        Origin.ShaderStage != Source.ShaderStage)
      return Match::None;
    // A folder with shaders of its own is no output folder for those of another.
    if (SourceFolders.contains(folderOf(Binary.Path)) && !isWithin(Source.Path, folderOf(Binary.Path)))
      return Match::None;
    if (Subject == Source.Subject && (IsBeside || !Subject.empty()))
      return IsBeside ? Match::SameName : Match::SameSubject;
    if (!Origin.Names.empty() && holdsAll(Source, Origin.Names))
      return IsBeside ? Match::IdentifiersBeside : Match::Identifiers;
    // `vert.spv` beside `shader.vert`, or `sky_fog.cso` for a variant of `sky.hlsl`.
    const bool IsLonger =
        Subject.empty() ? IsBeside : !Source.Subject.empty() && Subject.starts_with(Source.Subject);
    // Slang compiles each stage of one file to a name of its own.
    return IsLonger || (Origin.IsFromSlang && IsBeside) ? Match::LongerName : Match::None;
  }

  bool holdsAll(const Shader &Source, const std::vector<std::string> &Names) const {
    return llvm::all_of(Names, [&](const std::string &Name) {
      const auto Holds = [&](const std::string &Path) { return identifiersIn(Path).contains(Name); };
      return Holds(Source.Path) || llvm::any_of(Source.Includes, Holds);
    });
  }

  const llvm::DenseSet<llvm::StringRef> &identifiersIn(const std::string &Path) const {
    const auto [Entry, IsNew] = Identifiers.try_emplace(Path);
    llvm::DenseSet<llvm::StringRef> &Found = Entry->second;
    if (const SourceFile *File = IsNew ? Files.read(Path) : nullptr)
      eachIdentifier(File->text(), [&](std::string_view Name) { Found.insert(Name); });
    return Found;
  }

  Sources &Files;
  std::vector<Shader> Shaders;
  Group Affected;
  llvm::StringMap<Group> ByFileName, BySubject;
  llvm::StringMap<Group> Within; ///< By each folder above them, up to the root, which is empty.
  std::set<std::string_view> SourceFolders;
  mutable llvm::StringMap<llvm::DenseSet<llvm::StringRef>> Identifiers; ///< By path.
};

} // namespace

ShaderIncludes shaderIncludesOf(std::span<const Unit> Units) {
  ShaderIncludes Shaders;
  for (const Unit &Code : Units) {
    if (!Code.isShader() || isHeaderName(Code.path()))
      continue;
    // A file's variants follow each other.
    if (Shaders.empty() || Shaders.back().first != Code.path())
      Shaders.emplace_back(Code.path(), std::vector<std::string>());
    for (const Node Include : Code.root().children(Op::Include))
      if (!Include.detail().empty() && !llvm::is_contained(Shaders.back().second, Include.detail()))
        Shaders.back().second.emplace_back(Include.detail());
  }
  return Shaders;
}

std::vector<Site> findStaleBinaries(const std::set<std::string> &Changed, const ShaderIncludes &Shaders,
                                    Sources &Files) {
  const Matcher Known(Changed, Shaders, Files);
  std::vector<Site> Sites;
  for (const std::string &Path : Files.paths())
    if (std::optional<Site> Found = Known.siteFor(Path))
      Sites.push_back(std::move(*Found));
  return Sites;
}

} // namespace revz
