#include "lib/project/Pipeline.h"

#include "lib/project/EditedSources.h"

#include <algorithm>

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

void Pipeline::parseProject(Outcome &Result, const Progress &Report) {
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
}

std::vector<Unit> Pipeline::parseEdited(const std::vector<Edit> &Edits) {
  EditedSources Edited(Edits, Files);
  std::vector<ParseTask> Tasks;
  for (const std::string &Path : filesToParseAgain(Edits, Units))
    Tasks.push_back(taskFor(Path));
  std::vector<Unit> Changed;
  for (ParsedFile &Result : Parsers.parse(std::move(Tasks), Edited))
    moveTo(Changed, Result.Code.Units);
  return Changed;
}

void Pipeline::sumUp(Outcome &Result) {
  for (const std::string &Path : Files.oversized())
    if (isHostPath(Path) || kindOf(*Files.read(Path)) != FileKind::Other) {
      Result.Failed.push_back(Path);
      Result.Gaps.push_back({{Path},
                             "the file is larger than " + std::to_string(MaxFileMebibytes) +
                                 " MiB; if it holds no depth logic, add it to `exclude` in .revz.toml"});
    }
  for (const auto &[Path, File] : Files.loaded())
    if (File.text().find("revz:") != std::string::npos && kindOf(File) != FileKind::Other)
      Result.Marked.push_back(Path);
  std::ranges::sort(Result.Failed);
  std::ranges::sort(Result.Marked);
  sortGaps(Result.Gaps);
  Result.Vendored = Files.listing().Vendored;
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

Outcome Pipeline::run(Command Mode, const std::function<void(Analysis &)> &Use, const Progress &Report) {
  Outcome Result;
  parseProject(Result, Report);
  const Program Code(Units);
  const Links Linked(Code, Files);
  Analysis Run{Mode, Settings, Files,
               Code, Linked,   [this](const std::vector<Edit> &Edits) { return parseEdited(Edits); }};
  Run.Gaps = std::move(Result.Gaps);
  Use(Run);
  Result.Chosen = selectSites(Run);
  Result.Sites = std::move(Run.Sites);
  Result.Gaps = std::move(Run.Gaps);
  sumUp(Result);
  return Result;
}

} // namespace revz
