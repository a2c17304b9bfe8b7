#include "lib/report/Baseline.h"

#include "lib/source/Disk.h"
#include "lib/source/Error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>
#include <set>

namespace revz {

namespace json = llvm::json;

static constexpr int FormatVersion = 1;

std::string Fingerprinter::next(const Site &Place) {
  std::string Line;
  if (const SourceFile *File = Files.read(Place.Where.Path))
    Line = Files.text({File->path(), File->lineStart(Place.Where.Begin), File->lineEnd(Place.Where.Begin)});
  std::erase_if(Line, llvm::isSpace);
  const uint64_t Hash = llvm::xxh3_64bits(Place.Rule + '\n' + Place.Where.Path + '\n' + Line);
  return llvm::utohexstr(Hash, /*LowerCase=*/true, /*Width=*/16) + ":" + std::to_string(++Seen[Hash]);
}

std::string baselineOf(const std::vector<Task> &Tasks, Sources &Files) {
  Fingerprinter Prints(Files);
  json::Array Entries;
  for (const Task &Item : Tasks) {
    const std::string Print = Prints.next(Item);
    if (!Item.Pending)
      Entries.push_back(json::Object{
          {"path", json::fixUTF8(Item.Where.Path)}, {"rule", Item.Rule}, {"fingerprint", Print}});
  }
  const json::Value Baseline = json::Object{{"version", FormatVersion}, {"findings", std::move(Entries)}};
  return llvm::formatv("{0:2}\n", Baseline);
}

static std::set<std::string> readBaseline(const std::string &Path) {
  const std::optional<std::string> Bytes = savedBytes(Path);
  if (!Bytes)
    throw Error("cannot read the baseline " + Path + "; --update-baseline creates it");
  llvm::Expected<json::Value> Parsed = json::parse(SourceFile(Path, *Bytes).text());
  if (!Parsed)
    throw Error("the baseline " + Path + " is not JSON: " + llvm::toString(Parsed.takeError()));
  const json::Object *Fields = Parsed->getAsObject();
  if (!Fields || Fields->getInteger("version") != FormatVersion || !Fields->getArray("findings"))
    throw Error(Path + " is not a baseline of version " + std::to_string(FormatVersion));
  std::set<std::string> Prints;
  for (const json::Value &Entry : *Fields->getArray("findings")) {
    const json::Object *Accepted = Entry.getAsObject();
    if (!Accepted || !Accepted->getString("fingerprint"))
      throw Error("the baseline " + Path + " has an entry without a fingerprint");
    Prints.insert(Accepted->getString("fingerprint")->str());
  }
  return Prints;
}

size_t applyBaseline(std::vector<Task> &Tasks, const std::string &BaselinePath, Sources &Files) {
  const std::set<std::string> Accepted = readBaseline(BaselinePath);
  Fingerprinter Prints(Files);
  return std::erase_if(
      Tasks, [&](const Task &Item) { return Accepted.contains(Prints.next(Item)) && !Item.Pending; });
}

} // namespace revz
