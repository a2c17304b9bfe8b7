#pragma once

#include "lib/flow/Links.h"
#include "lib/precision/Camera.h"
#include "lib/project/Config.h"
#include "lib/source/SourceFile.h"
#include "lib/values/CommonFacts.h"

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
  /// Where the rules on arithmetic and matrices look, and what they are to take from the shaders outside.
  UnitList Units;
  CommonFacts Common;

  std::vector<Site> Sites;
  std::vector<Gap> Gaps;
  std::vector<Camera> Cameras;

  /// Work that several rules share. T is built once, from this analysis.
  template <typename T> T &shared() {
    std::shared_ptr<void> &Slot = Shared[typeid(T)];
    if (!Slot)
      Slot = std::make_shared<T>(*this);
    return *static_cast<T *>(Slot.get());
  }
  std::map<std::type_index, std::shared_ptr<void>> Shared;
};

/// Rules that need nothing from the others, so that they can have a core and a cached result of their own.
/// They find sites whatever their polarity; choosing among them comes later.
struct RuleGroup {
  void (*Find)(Analysis &);
  UnitList Units;
  bool SolvesShaders = false;
};

/// Every rule but the last ones.
std::vector<RuleGroup> ruleGroupsFor(const Program &Code);
/// The rules that need the sites of all groups.
void runLastRules(Analysis &Run);

} // namespace revz
