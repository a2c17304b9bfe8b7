// Runs each folder of fixtures/reported as the test `Reported.name`.
#include "tests/support/Case.h"

#include <filesystem>
#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>

namespace revz::test {
namespace {

namespace json = llvm::json;

/// A longer finding counts for its first line only.
constexpr int64_t LongestFinding = 12;

json::Array alarmsIn(const std::string &Folder) {
  json::Object Report = Sandbox(readTree(Folder)).revz({"check", "--format=json"}).json();
  json::Array Alarms;
  for (json::Value &Entry : *Report.getArray("findings"))
    if (Entry.getAsObject()->getString("severity") != "note")
      Alarms.push_back(std::move(Entry));
  return Alarms;
}

bool isFlagged(const json::Value &Label, const json::Array &Alarms) {
  const json::Object &Region = *Label.getAsObject();
  const json::Array &Lines = *Region.getArray("lines");
  return llvm::any_of(Alarms, [&](const json::Value &Entry) {
    const json::Object &Alarm = *Entry.getAsObject();
    const int64_t First = *Alarm.getInteger("line");
    const int64_t Last =
        *Alarm.getInteger("end_line") - First < LongestFinding ? *Alarm.getInteger("end_line") : First;
    return Alarm.getString("path") == Region.getString("path") && First <= Lines[1].getAsInteger() &&
           Lines[0].getAsInteger() <= Last;
  });
}

std::string show(const json::Value &Value) { return llvm::formatv("{0:2}", Value); }

void runReported(const std::string &Folder) {
  const json::Object Labels = Result{.Out = readTree(Folder).at("case.json")}.json();
  const json::Array Alarms = alarmsIn(Folder + "/src");
  SCOPED_TRACE(Labels.getString("fault")->str() + "\nFound: " + show(json::Array(Alarms)));
  for (const json::Value &Label : *Labels.getArray("flag"))
    EXPECT_TRUE(isFlagged(Label, Alarms)) << "missed " << show(Label);
  for (const json::Value &Label : *Labels.getArray("quiet"))
    EXPECT_FALSE(isFlagged(Label, Alarms)) << "false alarm in " << show(Label);
  EXPECT_EQ(Alarms.empty(), Labels.getArray("flag")->empty());
  if (std::filesystem::exists(Folder + "/fixed")) {
    EXPECT_EQ(show(alarmsIn(Folder + "/fixed")), "[]");
  }
}

[[maybe_unused]] const bool ReportedRegistered = [] {
  for (const auto &Entry : std::filesystem::directory_iterator(REVZ_ROOT "/fixtures/reported"))
    if (Entry.is_directory())
      addTest("Reported", Entry.path().filename(), [Folder = Entry.path().string()] { runReported(Folder); });
  return true;
}();

} // namespace
} // namespace revz::test
