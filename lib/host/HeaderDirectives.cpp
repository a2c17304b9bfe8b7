#include "lib/host/HeaderDirectives.h"

#include "lib/host/Scan.h"
#include "lib/source/Hash.h"

#include <unordered_map>

namespace revz::host {
namespace {

struct ScannedHeader {
  Scan Scanned;
  uint64_t Digest = 0;
};

const ScannedHeader &scanOnce(const SourceFile &Header) {
  thread_local std::unordered_map<uint64_t, ScannedHeader> ByDigest;
  const auto [Entry, IsNew] = ByDigest.try_emplace(Header.digest());
  auto &[Scanned, Digest] = Entry->second;
  if (IsNew) {
    Scanned = scan(withoutFalseEscapes(Header.text()));
    Scanned.Code = std::vector<RawToken>();
    for (const Directive &Line : Scanned.Directives)
      Digest = hashOf(Digest, std::string_view(Header.text()).substr(Line.Begin, Line.End - Line.Begin));
  }
  return Entry->second;
}

} // namespace

const Scan &directivesOf(const SourceFile &Header) { return scanOnce(Header).Scanned; }

uint64_t digestOfDirectives(const SourceFile &Header, uint32_t Placed) {
  const auto &[Scanned, OfTexts] = scanOnce(Header);
  uint64_t Digest = OfTexts;
  for (size_t At = 0; At < std::min<size_t>(Placed, Scanned.Directives.size()); ++At)
    Digest = hashOf(Digest, Scanned.Directives[At].Begin);
  return Digest;
}

} // namespace revz::host
