#include "lib/project/Dependencies.h"

#include "lib/host/HeaderDirectives.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace revz {

uint64_t digestOf(const std::vector<std::string> &Texts) {
  return llvm::xxh3_64bits(llvm::join(Texts, "//"));
}

bool Dependencies::File::holdsIn(Sources &Files) const {
  const uint64_t Now = Files.digestOf(Path);
  return Now == Digest ||
         (Now && OfDirectives && host::digestOfDirectives(*Files.read(Path), Placed) == OfDirectives);
}

bool Dependencies::holdIn(Sources &Files) const {
  const auto IsUnchanged = [&](const File &Each) { return Each.holdsIn(Files); };
  const auto ResolvesAlike = [&](const Include &Asked) {
    return Files.resolveInclude(Asked.Spelling, Asked.From).value_or("") == Asked.Resolved;
  };
  const auto IsSameRelease = [&](const auto &Library) {
    return digestOf(Files.libraryHeaders(Library.first)) == Library.second;
  };
  return std::ranges::all_of(Read, IsUnchanged) && std::ranges::all_of(Libraries, IsSameRelease) &&
         std::ranges::all_of(Includes, ResolvesAlike) &&
         (ListingDigest == 0 || ListingDigest == digestOf(Files.paths()));
}

template <typename T> static void unite(std::vector<T> &Into, const std::vector<T> &More) {
  std::vector<T> Both;
  std::ranges::set_union(Into, More, std::back_inserter(Both));
  Into = std::move(Both);
}

void Dependencies::add(const Dependencies &More) {
  unite(Read, More.Read);
  unite(Includes, More.Includes);
  unite(Libraries, More.Libraries);
  ListingDigest = std::max(ListingDigest, More.ListingDigest);
}

const SourceFile *RecordingSources::read(const std::string &Path) {
  const SourceFile *File = Inner.read(Path);
  Read[Path] = {Path, File ? File->digest() : 0};
  return File;
}

void RecordingSources::usedDirectivesOnly(const SourceFile &File, uint32_t Placed) {
  Read[File.path()] = {File.path(), File.digest(), host::digestOfDirectives(File, Placed), Placed};
}

std::optional<std::string> RecordingSources::resolveInclude(std::string_view Spelling,
                                                            const std::string &From) {
  std::optional<std::string> Resolved = Inner.resolveInclude(Spelling, From);
  Includes.insert({std::string(Spelling), From, Resolved.value_or("")});
  return Resolved;
}

const std::vector<std::string> &RecordingSources::paths() {
  if (ListingDigest == 0)
    ListingDigest = revz::digestOf(Inner.paths());
  return Inner.paths();
}

const std::vector<std::string> &RecordingSources::libraryHeaders(const std::string &Spelling) {
  const std::vector<std::string> &Texts = Inner.libraryHeaders(Spelling);
  Libraries.emplace(Spelling, revz::digestOf(Texts));
  return Texts;
}

Dependencies RecordingSources::dependencies() const {
  const auto Files = llvm::make_second_range(Read);
  return {{Files.begin(), Files.end()},
          {Includes.begin(), Includes.end()},
          {Libraries.begin(), Libraries.end()},
          ListingDigest};
}

} // namespace revz
