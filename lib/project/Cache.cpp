#include "lib/project/Cache.h"

#include "lib/project/Platform.h"
#include "lib/project/Wire.h"
#include "lib/source/Disk.h"
#include "lib/source/Paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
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

static std::string checksumOf(std::string_view File, std::string_view Value) {
  return wire::Writer::of(llvm::xxh3_64bits(fileNameOf(File)) ^ llvm::xxh3_64bits(Value));
}

Cache::Cache(const std::string &Root) {
  const std::string Chosen = chosenFolder();
  const std::string Real = realPathToBe(Chosen);
  const std::optional<std::string> Identity = buildIdentity();
  if (Chosen.empty() || isWithin(Real, Root) || !Identity ||
      fs::create_directories(Real, /*IgnoreExisting=*/true, fs::owner_all))
    return;
  Folder = Real;
  Build = *Identity;
}

std::string Cache::fileOf(std::string_view Key) const {
  const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Build + std::string(Key)));
  // pruneCache touches only files with this prefix.
  return joinPath(Folder, "llvmcache-" + llvm::toHex(wire::Writer::of(Hash.high64, Hash.low64)));
}

std::optional<std::string> Cache::load(std::string_view Key) const {
  if (Folder.empty())
    return std::nullopt;
  const std::string File = fileOf(Key);
  std::string Bytes;
  if (readBytes(File, Bytes, MaxBytes) || Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  const std::string Checksum = Bytes.substr(Bytes.size() - sizeof(uint64_t));
  Bytes.resize(Bytes.size() - Checksum.size());
  return Checksum == checksumOf(File, Bytes) ? std::optional(std::move(Bytes)) : std::nullopt;
}

void Cache::store(std::string_view Key, std::string_view Value) const {
  if (Folder.empty())
    return;
  const std::string File = fileOf(Key);
  std::error_code Problem;
  llvm::raw_fd_ostream Out(File, Problem);
  if (Problem)
    return;
  Out << Value << checksumOf(File, Value);
  Out.close();
  Out.clear_error();
}

void Cache::prune() const {
  if (!Folder.empty())
    llvm::pruneCache(Folder, {.Expiration = std::chrono::days(30), .MaxSizeBytes = MaxBytes});
}

} // namespace revz
