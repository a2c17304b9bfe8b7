#pragma once

#include "lib/flow/Site.h"
#include "lib/precision/Camera.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <map>

namespace revz {

/// Visits each place that a result names.
void eachSpan(Site &Found, llvm::function_ref<void(Span &)> Visit);
void eachSpan(Reason &Found, llvm::function_ref<void(Span &)> Visit);
void eachSpan(Gap &Found, llvm::function_ref<void(Span &)> Visit);
void eachSpan(Camera &Found, llvm::function_ref<void(Span &)> Visit);

/// Where the code that has stayed the same now stands, in the files whose text has changed.
class Shifts {
public:
  void addFile(const std::string &Path) { ByFile[Path]; }
  /// Ignored unless the file has been added.
  void add(const Span &Old, uint32_t NewBegin);

  /// False if the place lies in code that has changed.
  bool move(Span &Where) const;
  /// The same for all places of a result.
  template <typename Result> bool apply(Result &Found) const {
    bool AllKept = true;
    eachSpan(Found, [&](Span &Where) { AllKept &= move(Where); });
    return AllKept;
  }

private:
  struct Stretch {
    uint32_t OldEnd = 0;
    uint32_t NewBegin = 0;
  };

  std::map<std::string, std::map<uint32_t, Stretch>> ByFile;
};

} // namespace revz
