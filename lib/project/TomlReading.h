// Checked access to `.revz.toml`. Each function throws Error, naming the line.
#pragma once

#include "lib/project/ConfigFile.h"
#include "lib/source/Error.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>
#include <toml++/toml.h>

namespace revz {

[[noreturn]] inline void refuse(const toml::source_region &Where, const std::string &Problem) {
  throw Error((Where.path ? *Where.path : ConfigFileName) + ":" + std::to_string(Where.begin.line) + ": " +
              Problem);
}

inline std::string quote(std::string_view Text) { return "'" + std::string(Text) + "'"; }

inline toml::table parseToml(const std::string &Text) {
  try {
    return toml::parse(Text);
  } catch (const toml::parse_error &Problem) {
    refuse(Problem.source(), std::string(Problem.description()));
  }
}

template <typename T> const auto &expect(const toml::node &Value, const std::string &Kind) {
  if (!Value.is<T>())
    refuse(Value.source(), "expected " + Kind);
  return *Value.as<T>();
}

inline std::string textOf(const toml::node &Value) { return expect<std::string>(Value, "a string").get(); }

inline std::vector<std::string> listOf(const toml::node *Value, std::string (*Read)(const toml::node &)) {
  std::vector<std::string> Items;
  if (Value)
    for (const toml::node &Item : expect<toml::array>(*Value, "a list of strings"))
      Items.push_back(Read(Item));
  return Items;
}

/// Where Name stands among the Choices.
inline size_t choose(std::string_view Name, const std::vector<llvm::StringRef> &Choices,
                     const std::string &What, const toml::source_region &Where) {
  const auto Found = std::ranges::find(Choices, llvm::StringRef(Name));
  if (Found == Choices.end())
    refuse(Where, "unknown " + What + " " + quote(Name) + "; expected one of " + llvm::join(Choices, ", "));
  return Found - Choices.begin();
}

inline const toml::table &tableOf(const toml::node &Value, const std::vector<llvm::StringRef> &Keys) {
  const toml::table &Table = expect<toml::table>(Value, "a table");
  for (const auto &[Key, Inner] : Table)
    choose(Key.str(), Keys, "key", Key.source());
  return Table;
}

} // namespace revz
