#pragma once

#include "lib/flow/Links.h"
#include "lib/project/Config.h"
#include "lib/source/SourceFile.h"

#include <functional>
#include <map>
#include <typeindex>

namespace revz {

enum class Command : uint8_t { Check, Migrate };

/// Parses the files again with these edits made, and returns the units that they change.
using Reparse = std::function<std::vector<Unit>(const std::vector<Edit> &)>;

/// What a rule reads, and where it puts what it finds.
struct Analysis {
  Command Mode;
  const Config &Settings;
  Sources &Files;
  const Program &Code;
  const Links &Linked;
  Reparse ParseEdited;

  std::vector<Site> Sites;
  std::vector<Gap> Gaps;

  /// Work that several rules share. T is built once, from this analysis.
  template <typename T> T &shared() {
    std::shared_ptr<void> &Slot = Shared[typeid(T)];
    if (!Slot)
      Slot = std::make_shared<T>(*this);
    return *static_cast<T *>(Slot.get());
  }
  std::map<std::type_index, std::shared_ptr<void>> Shared;
};

/// Runs every rule. Sites are found whatever their polarity; choosing among them comes later.
void runRules(Analysis &Run);

} // namespace revz
