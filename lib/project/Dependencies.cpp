#include "lib/project/Dependencies.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace revz {

static uint64_t digestOf(const SourceFile *File) { return File ? File->digest() : 0; }

uint64_t digestOf(const std::vector<std::string> &Texts) {
  return llvm::xxh3_64bits(llvm::join(Texts, "//"));
}

bool Dependencies::holdIn(Sources &Files) const {
  const auto IsUnchanged = [&](const auto &Read) { return digestOf(Files.read(Read.first)) == Read.second; };
  const auto ResolvesAlike = [&](const Include &Asked) {
    return Files.resolveInclude(Asked.Spelling, Asked.From).value_or("") == Asked.Resolved;
  };
  const auto IsSameRelease = [&](const auto &Read) {
    return digestOf(Files.libraryHeaders(Read.first)) == Read.second;
  };
  return std::ranges::all_of(Digests, IsUnchanged) && std::ranges::all_of(Libraries, IsSameRelease) &&
         std::ranges::all_of(Includes, ResolvesAlike) &&
         (ListingDigest == 0 || ListingDigest == digestOf(Files.paths()));
}

const SourceFile *RecordingSources::read(const std::string &Path) {
  const SourceFile *File = Inner.read(Path);
  Digests.emplace(Path, digestOf(File));
  return File;
}

std::optional<std::string> RecordingSources::resolveInclude(std::string_view Spelling,
                                                            const std::string &From) {
  std::optional<std::string> Resolved = Inner.resolveInclude(Spelling, From);
  Includes.insert({std::string(Spelling), From, Resolved.value_or("")});
  return Resolved;
}

const std::vector<std::string> &RecordingSources::paths() {
  if (ListingDigest == 0)
    ListingDigest = digestOf(Inner.paths());
  return Inner.paths();
}

Dependencies RecordingSources::dependencies() const {
  return {{Digests.begin(), Digests.end()}, {Includes.begin(), Includes.end()}, {}, ListingDigest};
}

} // namespace revz
