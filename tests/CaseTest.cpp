// Runs each fixtures/**/*.case as the test `Case.folder/name`.
#include "tests/support/Case.h"

#include "lib/project/ConfigFile.h"
#include "lib/source/Disk.h"

#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>

namespace revz::test {
namespace {

/// Fails with the case as revz would have it, or under REVZ_UPDATE_CASES saves that.
void differ(const Case &Wanted, const std::string &Actual, const llvm::json::Object &Report) {
  if (std::getenv("REVZ_UPDATE_CASES")) {
    saveBytes(Wanted.Path, Actual);
    return;
  }
  std::string Said;
  for (const char *List : {"findings", "unanalyzed"})
    for (const llvm::json::Value &Entry : *Report.getArray(List)) {
      const llvm::json::Object &Fields = *Entry.getAsObject();
      Said += llvm::formatv("{0}:{1}: {2} {3}: {4}\n", *Fields.getString("path"), *Fields.getInteger("line"),
                            Fields.getString("rule").value_or("not analyzed"),
                            Fields.getString("fix").value_or(""),
                            Fields.getString(Fields.get("message") ? "message" : "reason"));
    }
  ADD_FAILURE() << Wanted.Path << " differs. REVZ_UPDATE_CASES=1 would save this:\n"
                << Actual << "\n"
                << Said;
}

/// Notes count only where the case expects them, and in a case that rewrites, only gaps do.
std::set<Marker> relevant(std::set<Marker> Markers, const Case &Wanted) {
  const std::set<Marker> Expected = Wanted.markers();
  std::erase_if(Markers, [&](const Marker &Found) {
    if (Wanted.rewrites())
      return Found.Kind != "expect-unanalyzed";
    return Found.Kind == "expect-note" && !Expected.contains(Found);
  });
  return Markers;
}

bool wasLeft(const llvm::json::Object &Finding, const llvm::json::Object &Migration) {
  return llvm::any_of(*Migration.getArray("findings"), [&](const llvm::json::Value &Entry) {
    const llvm::json::Object &Listed = *Entry.getAsObject();
    return Listed.getBoolean("applied") == false && Listed.getString("rule") == Finding.getString("rule") &&
           Listed.getString("path") == Finding.getString("path");
  });
}

void expectSettled(const Sandbox &Box, const Arguments &Command, const llvm::json::Object &Migration) {
  const FileMap Migrated = Box.files();
  Box.revz(completed(Command)).json();
  EXPECT_EQ(Box.files(), Migrated) << "a second run changed something";

  Arguments Check{"check", "--format=json"};
  for (size_t Index = 1; Index < Command.size(); ++Index)
    if (Command[Index].starts_with("-I") || Command[Index].starts_with("-D") ||
        llvm::is_contained({"-I", "-D"}, Command[Index - 1]))
      Check.push_back(Command[Index]);
  const llvm::json::Object Checked = Box.revz(Check).json();
  for (const llvm::json::Value &Entry : *Checked.getArray("findings")) {
    const llvm::json::Object &Finding = *Entry.getAsObject();
    EXPECT_TRUE(Finding.getString("severity") == "note" || Finding.getBoolean("pending") == true ||
                wasLeft(Finding, Migration))
        << "after the migration, check reports " << llvm::formatv("{0:2}", Entry).str();
  }
  EXPECT_LE(Checked.getArray("unanalyzed")->size(), Migration.getArray("unanalyzed")->size())
      << "the migrated code no longer parses: " << llvm::formatv("{0:2}", *Checked.get("unanalyzed")).str();
}

void runCase(const std::string &Name) {
  const Case Wanted(Name);
  const Sandbox Box(Wanted.Before);
  std::vector<llvm::json::Object> Reports;
  for (const Arguments &Command : Wanted.Commands)
    Reports.push_back(Box.revz(completed(Command)).json());

  FileMap Actual = Box.files();
  if (!Wanted.After.contains(ConfigFileName))
    Actual.erase(ConfigFileName);
  const std::set<Marker> Found = relevant(markersOf(Reports.front()), Wanted);
  if (Wanted.rewrites() && Actual != Wanted.After)
    differ(Wanted, Wanted.text(Wanted.Before, Actual), Reports.back());
  else if (Found != relevant(Wanted.markers(), Wanted))
    differ(Wanted,
           Wanted.text(Wanted.markedWith(Found), Wanted.rewrites() ? Actual : Wanted.markedWith(Found)),
           Reports.front());
  if (Wanted.migrates())
    expectSettled(Box, Wanted.Commands.back(), Reports.front());
}

[[maybe_unused]] const bool Registered = [] {
  for (const std::string &Name : caseNames())
    addTest("Case", Name, [Name] { runCase(Name); });
  return true;
}();

} // namespace
} // namespace revz::test
