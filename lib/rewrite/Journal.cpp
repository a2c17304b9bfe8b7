#include "lib/rewrite/Journal.h"

#include "lib/rewrite/Transaction.h"
#include "lib/source/Disk.h"
#include "lib/source/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>
#include <utility>

namespace revz {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

static constexpr const char *FolderName = "/.revz-journal";
static constexpr const char *StepsName = "/steps.json";
static constexpr int FormatVersion = 1;
static constexpr std::chrono::seconds LongestWrite{30};

static void require(std::error_code Problem, const std::string &Attempt) {
  if (Problem)
    throw Error("cannot " + Attempt + ": " + Problem.message());
}

static std::string hashOf(std::string_view Bytes) { return llvm::utohexstr(llvm::xxh3_64bits(Bytes)); }

static void copyMode(const fs::file_status &From, const std::string &To) {
  int File = -1;
  require(fs::openFileForRead(To, File), "open " + To);
  // Only the superuser may give a file away. For others it becomes theirs, as it does in most editors.
  (void)fs::changeFileOwnership(File, From.getUser(), From.getGroup());
  (void)llvm::sys::Process::SafelyCloseFileDescriptor(File);
  require(fs::setPermissions(To, From.permissions()), "set the mode of " + To);
}

Journal::Journal(std::string ProjectRoot, Opening How)
    : Root(std::move(ProjectRoot)), Folder(Root + FolderName) {
  if (How == Start) {
    if (existsIn(Root))
      throw Error("another run of revz is writing to this project");
    require(fs::create_directory(Folder, /*IgnoreExisting=*/false, fs::owner_all), "create " + Folder);
  }
  if (fs::is_symlink_file(Folder) || fs::is_symlink_file(Folder + "/lock"))
    throw Error(Folder + " is not revz's journal; remove it");
  const std::error_code Problem =
      fs::openFileForReadWrite(Folder + "/lock", Lock, fs::CD_OpenAlways, fs::OF_None);
  if (How == Start && Problem)
    removeFolder();
  if (How == Start || existsIn(Root)) {
    require(Problem, "lock " + Folder);
    require(fs::tryLockFile(Lock, LongestWrite), "lock " + Folder);
  }
}

Journal::~Journal() {
  if (Lock != -1)
    (void)llvm::sys::Process::SafelyCloseFileDescriptor(Lock);
}

bool Journal::existsIn(const std::string &Root) { return fs::exists(Root + FolderName); }

std::string Journal::slot(size_t Index, const char *Version) const {
  return Folder + "/" + std::to_string(Index) + Version;
}

void Journal::stage(const FileChange &Change, const std::string &ModeOf) {
  fs::file_status Model;
  const bool HasModel = !fs::status(Root + "/" + ModeOf, Model);
  const auto Save = [&](const char *Version, const std::string &Bytes) {
    saveBytes(slot(Steps.size(), Version), Bytes);
    if (HasModel)
      copyMode(Model, slot(Steps.size(), Version));
  };
  Save(".new", Change.New);
  if (Change.Old)
    Save(".old", *Change.Old);
  Steps.push_back({Change.Path, hashOf(Change.New)});
}

void Journal::begin() {
  json::Array List;
  // JSON strings are UTF-8, and a path need not be.
  for (const Step &Entry : Steps)
    List.push_back(json::Object{{"path", llvm::toHex(Entry.Path)}, {"hash", Entry.NewHash}});
  const json::Value Record = json::Object{{"version", FormatVersion}, {"steps", std::move(List)}};
  saveBytes(Folder + "/.gitignore", "*\n");
  saveBytes(Folder + "/draft", llvm::formatv("{0:2}\n", Record).str());
  require(fs::rename(Folder + "/draft", Folder + StepsName), "write " + Folder + StepsName);
}

void Journal::install(size_t Index) {
  require(fs::rename(slot(Index, ".new"), Root + "/" + Steps[Index].Path), "replace " + Steps[Index].Path);
}

void Journal::commit() {
  require(fs::remove(Folder + StepsName), "remove " + Folder + StepsName);
  removeFolder();
}

void Journal::readSteps() {
  const std::optional<json::Value> Record =
      llvm::expectedToOptional(json::parse(savedBytes(Folder + StepsName).value_or("")));
  const json::Object *Fields = Record ? Record->getAsObject() : nullptr;
  const Error Damaged(Folder + " is damaged or from a newer revz; check the project's files, then remove it");
  if (!Fields || Fields->getInteger("version") != FormatVersion || !Fields->getArray("steps"))
    throw Damaged;
  Steps.clear();
  for (const json::Value &Entry : *Fields->getArray("steps")) {
    const json::Object *Parts = Entry.getAsObject();
    Step Read;
    if (!Parts || !llvm::tryGetFromHex(Parts->getString("path").value_or(""), Read.Path) ||
        !isOwnFile(Root, Read.Path))
      throw Damaged;
    Read.NewHash = Parts->getString("hash").value_or("");
    Steps.push_back(std::move(Read));
  }
}

void Journal::restore(size_t Index) {
  const std::string Target = Root + "/" + Steps[Index].Path;
  const std::string Original = slot(Index, ".old");
  const std::optional<std::string> Now = savedBytes(Target);
  if (!Now || fs::exists(slot(Index, ".new")) || Now == savedBytes(Original))
    return;
  if (hashOf(*Now) == Steps[Index].NewHash && !fs::is_symlink_file(Original))
    require(fs::exists(Original) ? fs::rename(Original, Target) : fs::remove(Target), "restore " + Target);
  else if (fs::exists(Original))
    throw Error("a run of revz was killed while writing, and " + Steps[Index].Path +
                " has been edited since; its text from before that run is in " + Original +
                ". Save your edits elsewhere, copy that file over it and run revz again");
}

bool Journal::undo() {
  // A run that was waited for has removed its folder, and a new one may be another run's.
  fs::file_status Held;
  if (fs::status(Lock, Held) || Held.getLinkCount() == 0)
    return false;
  const bool HadBegun = fs::exists(Folder + StepsName);
  if (HadBegun) {
    readSteps();
    for (size_t Index = 0; Index < Steps.size(); ++Index)
      restore(Index);
  }
  commit();
  return HadBegun;
}

void Journal::removeFolder() { (void)fs::remove_directories(Folder); }

} // namespace revz
