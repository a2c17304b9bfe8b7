#include "lib/host/HeaderMacros.h"

#include "lib/host/HeaderDirectives.h"

#include <llvm/ADT/STLExtras.h>

namespace revz::host {

/// The limit of GCC and Clang. Macros that lie deeper stay plain names.
constexpr unsigned MaxIncludeDepth = 200;

Extent HeaderMacros::include(const std::string &Path) {
  const auto First = static_cast<uint32_t>(Headers.size());
  read(Path, 0);
  return {First, static_cast<uint32_t>(Headers.size())};
}

void HeaderMacros::read(const std::string &Path, unsigned Depth) {
  const SourceFile *File = Depth < MaxIncludeDepth ? Files.read(Path) : nullptr;
  if (!File || !Seen.insert(File).second)
    return;
  const Scan *Scanned = &directivesOf(*File);
  for (const Directive &Line : Scanned->Directives)
    if (Line.Kind == Directive::Include)
      if (const auto Included = Files.resolveInclude(Scanned->includedBy(Line, File->text()), Path))
        read(*Included, Depth + 1);
  for (const auto [Index, Line] : llvm::enumerate(Scanned->Directives))
    if (Line.Kind == Directive::Define || Line.Kind == Directive::Undef)
      Unused[Scanned->macroOf(Line, File->text())].push_back(
          {static_cast<uint32_t>(Headers.size()), static_cast<uint32_t>(Index)});
  Headers.push_back({File, Scanned});
}

void HeaderMacros::use(std::span<const RawToken> Tokens, std::string_view Text) {
  lookUp(Tokens, Text);
  while (!Pending.empty()) {
    const Place Line = Pending.back();
    Pending.pop_back();
    need(Line);
  }
  // Only the tokens of a macro end up in the graph, with their places.
  for (const Header &Each : Headers) {
    auto Placed = static_cast<uint32_t>(Each.IsNeeded.size());
    while (Placed > 0 &&
           !(Each.IsNeeded[Placed - 1] && Each.Scanned->Directives[Placed - 1].Kind == Directive::Define))
      --Placed;
    Files.usedDirectivesOnly(*Each.File, Placed);
  }
}

void HeaderMacros::lookUp(std::span<const RawToken> Tokens, std::string_view Text) {
  for (const RawToken &Token : Tokens) {
    if (Token.Kind != tok::raw_identifier)
      continue;
    if (const auto Found = Unused.find(Token.in(Text)); Found != Unused.end()) {
      llvm::append_range(Pending, Found->second);
      Unused.erase(Found);
    }
  }
}

void HeaderMacros::need(Place Line) {
  Header &Owner = Headers[Line.HeaderIndex];
  const std::vector<Directive> &Directives = Owner.Scanned->Directives;
  Owner.IsNeeded.resize(Directives.size());
  if (Owner.IsNeeded[Line.DirectiveIndex])
    return;
  Owner.IsNeeded[Line.DirectiveIndex] = true;
  const Directive &Needed = Directives[Line.DirectiveIndex];
  lookUp(Owner.Scanned->operandsOf(Needed), Owner.File->text());
  for (const uint32_t Related : {Needed.Enclosing, Needed.NextArm})
    if (Related != Directive::None)
      Pending.push_back({Line.HeaderIndex, Related});
}

void HeaderMacros::write(Extent Included, SplicedText &Out, UnitBuilder &Builder) const {
  for (const Header &Owner : std::span(Headers).subspan(Included.First, Included.End - Included.First))
    for (uint32_t Index = 0; Index < Owner.IsNeeded.size(); ++Index) {
      const Directive &Line = Owner.Scanned->Directives[Index];
      if (!Owner.IsNeeded[Index] || Line.Kind == Directive::Other)
        continue;
      Out.append(Builder.intern(Owner.File->path()), Owner.File->text(), Line.Begin, Line.End);
      Out.append("\n");
    }
}

} // namespace revz::host
