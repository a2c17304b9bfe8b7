#include "lib/flow/Search.h"

namespace revz {

static std::vector<const Search *> &everySearch() {
  static std::vector<const Search *> All;
  return All;
}

Search::Search(std::string_view Name, Finder Find) : Name(Name), Find(Find) { everySearch().push_back(this); }

const std::vector<const Search *> &Search::all() { return everySearch(); }

Fact Search::fact(const Unit &Code) const { return factOf(Lookup::Search, Name, Code.path()); }

std::vector<Node> Search::in(const Unit &Code) const {
  ReadLog::note(Lookup::Search, Name, Code.path());
  const auto Unheard = ReadLog::pause();
  return Find(Code);
}

std::vector<Node> nodesWithText(const Unit &Code, llvm::function_ref<bool(std::string_view)> Matches) {
  std::vector<Node> Found;
  for (uint32_t Text = 1, End = Code.stringCount(); Text < End; ++Text)
    if (!Code.occurrences(Text).empty() && Matches(Code.string(Text)))
      for (const uint32_t Id : Code.occurrences(Text))
        Found.emplace_back(&Code, Id);
  return Found;
}

} // namespace revz
