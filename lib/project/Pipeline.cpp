#include "lib/project/Pipeline.h"

#include "lib/project/EditedSources.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"
#include "rules/precision/SceneCameras.h"

#include <algorithm>
#include <utility>

namespace revz {

template <typename T> static void moveTo(std::vector<T> &Target, std::vector<T> &More) {
  std::ranges::move(More, std::back_inserter(Target));
}

static void sortGaps(std::vector<Gap> &Gaps) {
  const auto Key = [](const Gap &Each) { return std::tie(Each.Where, Each.Reason); };
  std::ranges::sort(Gaps, {}, Key);
  const auto Repeats = std::ranges::unique(Gaps, {}, Key);
  Gaps.erase(Repeats.begin(), Repeats.end());
}

Pipeline::Pipeline(const std::string &Root, const Config &Settings, const BuildFlags &Build,
                   ProjectSources &Files, const Cache &Stored, const ProjectOptions &Options)
    : Root(Root), Settings(Settings), Build(Build), Files(Files),
      Parsers(Stored, Options.Jobs, Options.Limits) {}

ParseTask Pipeline::taskFor(const std::string &Path) const {
  ParseTask Job{.Path = Path};
  if (isHostPath(Path))
    Job.Defines = Build.definesOf(Path);
  Job.Defines.insert(Job.Defines.end(), Settings.Defines.begin(), Settings.Defines.end());
  return Job;
}

std::span<const Unit> Pipeline::parse(const Progress &Report) {
  if (std::exchange(IsParsed, true))
    return Units;
  std::vector<ParseTask> Tasks;
  for (const std::string &Path : Files.paths()) {
    const FileKind Kind = mayBeSource(Path) ? kindOf(*Files.read(Path)) : FileKind::Other;
    if (Kind == FileKind::Other)
      continue;
    ++(Kind == FileKind::Host ? Result.HostFiles : Result.ShaderFiles);
    Tasks.push_back(taskFor(Path));
  }
  std::vector<ParsedFile> Results =
      Parsers.parse(Tasks, Files, wire::Writer::of(Root, Settings.Defines), Report);
  for (size_t At = 0; At < Tasks.size(); ++At) {
    moveTo(Units, Results[At].Code.Units);
    moveTo(Result.Gaps, Results[At].Code.Gaps);
    if (Results[At].Failed)
      Result.Failed.push_back(Tasks[At].Path);
  }
  return Units;
}

std::vector<Unit> Pipeline::parseEdited(const std::vector<Edit> &Edits) {
  EditedSources Edited(Edits, Files);
  std::vector<ParseTask> Tasks;
  for (const std::string &Path : filesToParseAgain(Edits, Units))
    Tasks.push_back(taskFor(Path));
  std::vector<Unit> Changed;
  for (ParsedFile &Again : Parsers.parse(std::move(Tasks), Edited))
    moveTo(Changed, Again.Code.Units);
  return Changed;
}

void Pipeline::sumUp() {
  for (const std::string &Path : Files.oversized()) {
    Result.Failed.push_back(Path);
    Result.Gaps.push_back({{Path},
                           "the file is larger than " + std::to_string(MaxFileMebibytes) +
                               " MiB; if it holds no depth logic, add it to `exclude` in .revz.toml"});
  }
  for (const auto &[Path, File] : Files.loaded())
    if (File.text().find("revz:") != std::string::npos &&
        (kindOf(File) != FileKind::Other || isOneOf(extensionOf(Path), {"werl", "cs"})))
      Result.Marked.push_back(Path);
  std::ranges::sort(Result.Failed);
  std::ranges::sort(Result.Marked);
  sortGaps(Result.Gaps);
  Result.Vendored = Files.listing().Vendored;
  Result.Shaders = shaderIncludesOf(Units);
}

Dependencies Pipeline::dependencies() const {
  Dependencies Used;
  for (const auto &[Path, File] : Files.loaded())
    if (!mayBeSource(Path))
      Used.Digests.emplace_back(Path, File.digest());
  for (const auto &[Spelling, Texts] : Files.libraries())
    Used.Libraries.emplace_back(Spelling, digestOf(Texts));
  return Used;
}

Outcome Pipeline::run(Command Mode, const std::function<void(Analysis &)> &Use,
                      const std::vector<std::string> &SetAside) {
  const auto IsSetAside = [&](std::string_view Path) { return std::ranges::binary_search(SetAside, Path); };
  std::erase_if(Units, [&](const Unit &Each) { return IsSetAside(Each.path()); });
  // Freeing what an analysis has memoized takes a tenth of its time, so the last one is left to the exit.
  static auto &Kept = *new std::vector<std::shared_ptr<void>>;
  Kept.clear();
  const auto Code = std::make_shared<Program>(Units);
  const auto Linked = std::make_shared<Links>(*Code, Files);
  Kept = {Code, Linked};
  Analysis Run{Mode,  Settings, Files,
               *Code, *Linked,  [this](const std::vector<Edit> &Edits) { return parseEdited(Edits); }};
  Run.Gaps = std::move(Result.Gaps);
  Use(Run);
  Result.Cameras = Run.shared<SceneCameras>().All;
  Result.Chosen = selectSites(Run);
  Result.Sites = std::move(Run.Sites);
  Result.Gaps = std::move(Run.Gaps);
  sumUp();
  std::erase_if(Result.Marked, IsSetAside);
  return std::move(Result);
}

} // namespace revz
