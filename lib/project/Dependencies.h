#pragma once

#include "lib/source/SourceFile.h"

#include <map>
#include <set>
#include <tuple>

namespace revz {

/// Every answer that some work got from the sources, sorted. While they all hold, so does its result.
struct Dependencies {
  struct Include {
    std::string Spelling;
    std::string From;
    std::string Resolved; ///< Empty for none.

    auto operator<=>(const Include &) const = default;
  };

  struct File {
    std::string Path;
    uint64_t Digest = 0; ///< Zero for a file that is not there.
    /// Where only its directives count: see host::digestOfDirectives.
    uint64_t OfDirectives = 0;
    uint32_t Placed = 0;

    auto operator<=>(const File &) const = default;
    bool holdsIn(Sources &Files) const;
  };

  std::vector<File> Read;
  std::vector<Include> Includes;
  std::vector<std::pair<std::string, uint64_t>> Libraries; ///< Vendored headers, by their spelling.
  uint64_t ListingDigest = 0;                              ///< Zero if the list of files was not looked at.

  bool holdIn(Sources &Files) const;
  void add(const Dependencies &More);
};

uint64_t digestOf(const std::vector<std::string> &Texts);

inline auto fieldsOf(Dependencies::File &Value) {
  auto &[Path, Digest, OfDirectives, Placed] = Value;
  return std::tie(Path, Digest, OfDirectives, Placed);
}
inline auto fieldsOf(Dependencies::Include &Value) {
  auto &[Spelling, From, Resolved] = Value;
  return std::tie(Spelling, From, Resolved);
}
inline auto fieldsOf(Dependencies &Value) {
  auto &[Read, Includes, Libraries, ListingDigest] = Value;
  return std::tie(Read, Includes, Libraries, ListingDigest);
}

/// Passes questions on to other sources, and notes the answers.
class RecordingSources : public Sources {
public:
  explicit RecordingSources(Sources &Inner) : Inner(Inner) {}

  const SourceFile *read(const std::string &Path) override;
  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) override;
  const std::vector<std::string> &paths() override;
  const std::vector<std::string> &libraryHeaders(const std::string &Spelling) override;
  void usedDirectivesOnly(const SourceFile &File, uint32_t Placed) override;
  /// Not noted, since a ReadLog hears of the node.
  const SourceFile &around(const Span &Where) override { return Inner.around(Where); }

  Dependencies dependencies() const;

private:
  Sources &Inner;
  std::map<std::string, Dependencies::File> Read;
  std::set<Dependencies::Include> Includes;
  std::set<std::pair<std::string, uint64_t>> Libraries;
  uint64_t ListingDigest = 0;
};

} // namespace revz
