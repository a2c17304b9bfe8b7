#include "lib/apis/Tables.h"
#include "lib/source/Error.h"

#include <gtest/gtest.h>

namespace revz {
namespace {

std::string errorOf(const std::string &Config) {
  try {
    loadApiTables(Config);
  } catch (const Error &Problem) {
    return Problem.what();
  }
  return "";
}

TEST(ApiTables, EveryFieldTypeIsAStructOfItsTable) {
  for (const ApiTable &Table : loadApiTables(""))
    for (const Signature &Shape : Table.Signatures)
      for (const Slot &Part : Shape.Slots)
        EXPECT_TRUE(Part.Type.empty() || Table.structNamed(Part.Type)) << Table.Name << ": " << Part.Type;
}

TEST(ApiTables, ExpandsNamePatterns) {
  EXPECT_EQ(expandNames("a|b[1|2][|X]"), (std::vector<std::string>{"a", "b1", "b1X", "b2", "b2X"}));
}

TEST(ApiTables, NamesTheLineOfEachFault) {
  const std::pair<const char *, const char *> Faults[] = {
      {"cals = []", "unknown key 'cals'"},
      {"calls = ['f($comprae)']", "unknown role 'comprae'"},
      {"calls = ['f($compare']", "expected ')' at the end"},
      {"calls = ['T{a: $clear}']", "expected 'name(arguments)'"},
      {"calls = ['f(..., $clear)']", "'...' must be the last argument"},
      {"structs = ['T[{a}']", "'T[' is not a name"},
      {"calls = 3", "expected a list of strings"},
      {"mirror = {A = 'B|C'}", "each name needs one mirror"},
      {"implicit = [{call = 'f'}]", "expected 'name(arguments)'"},
      {"calls = ['[a|b][a|b][a|b][a|b][a|b][a|b][a|b][a|b][a|b][a|b]()']", "a pattern may stand for at most"},
  };
  for (const auto &[Line, Message] : Faults)
    EXPECT_TRUE(errorOf(std::string("[api]\n") + Line).starts_with(std::string(".revz.toml:2: ") + Message))
        << errorOf(std::string("[api]\n") + Line);
}

} // namespace
} // namespace revz
