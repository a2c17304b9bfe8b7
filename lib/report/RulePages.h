// The pages of docs/rules, which are compiled in.
#pragma once

#include <string_view>
#include <vector>

namespace revz {

struct RulePage {
  std::string_view Rule;
  std::string_view Summary; ///< The line under the title.
  std::string_view Markdown;
};

/// Sorted by rule.
const std::vector<RulePage> &rulePages();

const RulePage *findRulePage(std::string_view Rule);

} // namespace revz
