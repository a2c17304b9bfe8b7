#pragma once

#include "lib/host/Scan.h"
#include "lib/host/SplicedText.h"
#include "lib/source/SourceFile.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace revz::host {

/// All that a file takes from the project's headers: the macros that it names, directly or through other
/// macros, and the conditionals around their definitions.
class HeaderMacros {
public:
  explicit HeaderMacros(Sources &Files) : Files(Files) {}

  /// Reads the header at Path and those that it includes. Returns the ones that are new, for write().
  Extent include(const std::string &Path);
  /// Keeps the file being parsed from being read as its own header.
  void exclude(const SourceFile &File) { Seen.insert(&File); }
  /// Notes the identifiers among Tokens as used. Call it after the last include().
  void use(std::span<const RawToken> Tokens, std::string_view Text);
  void write(Extent Included, SplicedText &Out, UnitBuilder &Builder) const;

private:
  struct Header {
    const SourceFile *File;
    const Scan *Scanned;
    std::vector<bool> IsNeeded; ///< For each directive. Empty if none is.
  };
  struct Place {
    uint32_t HeaderIndex;
    uint32_t DirectiveIndex;
  };

  void read(const std::string &Path, unsigned Depth);
  void lookUp(std::span<const RawToken> Tokens, std::string_view Text);
  void need(Place Line);

  Sources &Files;
  llvm::DenseSet<const SourceFile *> Seen;
  std::vector<Header> Headers; ///< Each after those that it includes.
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Place, 1>> Unused;
  std::vector<Place> Pending;
};

} // namespace revz::host
