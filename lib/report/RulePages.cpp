#include "lib/report/RulePages.h"

#include "lib/source/Embedded.h"

#include <algorithm>
#include <llvm/ADT/StringRef.h>

namespace revz {

const std::vector<RulePage> &rulePages() {
  static const std::vector<RulePage> Pages = [] {
    std::vector<RulePage> Found;
    for (const EmbeddedFile &File : embeddedFiles()) {
      llvm::StringRef Name = File.Path;
      if (!Name.consume_front("docs/rules/") || !Name.consume_back(".md") || Name == "README")
        continue;
      const llvm::StringRef Body = llvm::StringRef(File.Text).split('\n').second.ltrim();
      Found.push_back({Name, Body.split('\n').first.rtrim(), File.Text});
    }
    std::ranges::sort(Found, {}, &RulePage::Rule);
    return Found;
  }();
  return Pages;
}

const RulePage *findRulePage(std::string_view Rule) {
  const auto Found = std::ranges::find(rulePages(), Rule, &RulePage::Rule);
  return Found == rulePages().end() ? nullptr : &*Found;
}

} // namespace revz
