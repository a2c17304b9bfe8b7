#include "lib/project/Cache.h"

#include "lib/shader/ShaderParser.h"
#include "lib/source/Disk.h"
#include "lib/source/Paths.h"
#include "lib/source/Platform.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

namespace revz {

namespace fs = llvm::sys::fs;

static constexpr uint64_t MaxBytes = uint64_t{1} << 30;

static std::string chosenFolder() {
  if (const char *Named = std::getenv("REVZ_CACHE_DIR"); Named && *Named)
    return Named;
  llvm::SmallString<128> Caches;
  return llvm::sys::path::cache_directory(Caches) ? joinPath(Caches.str(), "revz") : "";
}

/// Where a folder will be once it is made.
static std::string realPathToBe(const std::string &Folder) {
  if (std::optional<std::string> Real = realPath(Folder.empty() ? "." : Folder))
    return *Real;
  return Folder.empty()
             ? ""
             : normalPath(joinPath(realPathToBe(std::string(folderOf(Folder))), fileNameOf(Folder)));
}

/// Two builds of one version may parse differently, so the program's file stands for the build.
static std::optional<std::string> buildIdentity() {
  fs::file_status Program;
  if (fs::status(programPath(), Program))
    return std::nullopt;
  return wire::Writer::of(Program.getSize(), Program.getLastModificationTime().time_since_epoch().count());
}

/// A file opens with a row for each value. The values follow in that order.
struct CacheRow {
  uint64_t KeyHash = 0;
  uint64_t Checksum = 0;
  uint64_t Size = 0;
};

static auto fieldsOf(CacheRow &Row) { return std::tie(Row.KeyHash, Row.Checksum, Row.Size); }

static uint64_t checksumOf(uint64_t KeyHash, std::string_view Value) {
  return KeyHash ^ llvm::xxh3_64bits(Value);
}

bool Cache::Bundle::has(std::string_view Key) const { return Slots.contains(llvm::xxh3_64bits(Key)); }

std::optional<wire::SharedBytes> Cache::Bundle::find(std::string_view Key) const {
  const auto Found = Slots.find(llvm::xxh3_64bits(Key));
  if (Found == Slots.end() || Found->second.Checksum != checksumOf(Found->first, Found->second.Value))
    return std::nullopt;
  return wire::SharedBytes{Found->second.Value, Mapping};
}

Cache::Cache(const std::string &Root) {
  const std::string Chosen = chosenFolder();
  const std::string Real = realPathToBe(Chosen);
  const std::optional<std::string> Identity = buildIdentity();
  if (Chosen.empty() || isWithin(Real, Root) || !Identity ||
      fs::create_directories(Real, /*IgnoreExisting=*/true, fs::owner_all))
    return;
  Folder = Real;
  Build = *Identity + forcedShaderRoute();
}

std::string Cache::fileOf(std::string_view Name) const {
  const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Build + std::string(Name)));
  // pruneCache touches only files with this prefix.
  return joinPath(Folder, "llvmcache-" + llvm::toHex(wire::Writer::of(Hash.high64, Hash.low64)));
}

Cache::Bundle Cache::loadBundle(std::string_view Name) const {
  if (Folder.empty())
    return {};
  auto File = llvm::MemoryBuffer::getFile(fileOf(Name), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return {};
  *BytesUsed += (*File)->getBufferSize();
  wire::Reader In((*File)->getBuffer());
  std::vector<CacheRow> Rows;
  In.into(Rows);
  Bundle Loaded;
  Loaded.Mapping = std::move(*File);
  std::string_view Rest = In.rest();
  for (const CacheRow &Row : Rows) {
    if (Row.Size > Rest.size())
      break;
    Loaded.Slots[Row.KeyHash] = {Row.Checksum, Rest.substr(0, Row.Size)};
    Rest.remove_prefix(Row.Size);
  }
  return Loaded;
}

void Cache::storeBundle(std::string_view Name, const std::vector<Item> &Items) const {
  // Another run may have the old file mapped, so it is replaced and never written over.
  const std::string File = fileOf(Name);
  int Handle = -1;
  llvm::SmallString<128> Draft;
  if (Folder.empty() ||
      fs::createUniqueFile(File + ".%%%%%%%%", Handle, Draft, fs::OF_None, fs::owner_read | fs::owner_write))
    return;
  std::vector<CacheRow> Rows;
  for (const Item &Each : Items) {
    const uint64_t KeyHash = llvm::xxh3_64bits(Each.Key);
    Rows.push_back({KeyHash, checksumOf(KeyHash, Each.Value), Each.Value.size()});
    *BytesUsed += Each.Value.size();
  }
  llvm::raw_fd_ostream Out(Handle, /*shouldClose=*/true);
  Out.SetBufferSize(size_t{1} << 20);
  Out << wire::Writer::of(Rows);
  for (const Item &Each : Items)
    Out << Each.Value;
  Out.close();
  if (Out.has_error() || fs::rename(Draft, File))
    std::ignore = fs::remove(Draft);
  Out.clear_error();
}

void Cache::prune() const {
  if (!Folder.empty())
    llvm::pruneCache(Folder, {.Expiration = std::chrono::days(30), .MaxSizeBytes = MaxBytes + *BytesUsed});
}

} // namespace revz
