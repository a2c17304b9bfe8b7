// Edits, conflicts, revz's comments, and the plan that puts them together.
#include "lib/report/Triage.h"
#include "lib/rewrite/Plan.h"
#include "lib/rewrite/Rewriter.h"

#include <gtest/gtest.h>

namespace revz {
namespace {

/// A project of one file, whose spans are named by their text.
class OneFile : public Sources {
public:
  explicit OneFile(const std::string &Text, const std::string &Path = "a.cpp")
      : File(Path, Text), Paths{Path} {}

  const SourceFile *read(const std::string &) override { return &File; }
  std::optional<std::string> resolveInclude(std::string_view, const std::string &) override { return {}; }
  const std::vector<std::string> &paths() override { return Paths; }

  Span operator[](const std::string &Part) const {
    const auto Begin = static_cast<uint32_t>(File.text().find(Part));
    return {File.path(), Begin, Begin + static_cast<uint32_t>(Part.size())};
  }

  std::string with(const std::vector<Edit> &Edits) {
    EXPECT_TRUE(findConflicts(Edits, *this).empty());
    return applyEdits(Edits, *this).at(File.path()).Text;
  }

  Task site(const std::string &Part, Fix Trust, const std::string &New = "NEW",
            Polarity Direction = Polarity::Forward) {
    return {{.Rule = "compare-op",
             .Where = (*this)[Part],
             .Direction = Direction,
             .Confidence = Trust,
             .Edits = {{(*this)[Part], {New}}}}};
  }

  std::string planned(std::vector<Task> Tasks, Fix Least = Fix::Exact,
                      Marking Marks = Marking::AddAndRemove) {
    chooseTasks(Tasks, Least, *this, [](const std::string &) { return ""; });
    const std::vector<FileChange> Changes = changesFor(Tasks, Marks, *this);
    return Changes.empty() ? File.text() : Changes.front().New;
  }

  std::string resumed(const std::vector<Site> &Sites) {
    const Outcome Found{.Sites = Sites, .Marked = Paths};
    return planned(Triage(Found, {}, *this).pending(), Fix::Review, Marking::OnlyRemove);
  }

private:
  SourceFile File;
  std::vector<std::string> Paths;
};

TEST(Rewriter, MakesEditsInsideCopiedPieces) {
  OneFile F("g(x < y);");
  EXPECT_EQ(F.with({{F["x"], {"1 - ", F["x"]}}, {F["x < y"], {F["y"], " < ", F["x"]}}, {F["y"], {"z"}}}),
            "g(z < 1 - x);");
}

TEST(Rewriter, ExchangesTextWithTheEditsInIt) {
  OneFile F("g(a * 2, b);");
  EXPECT_EQ(F.with({{F["a * 2"], {F["b"]}}, {F["b"], {F["a * 2"]}}, {F["2"], {"3"}}}), "g(b, a * 3);");
}

TEST(Rewriter, MakesEqualEditsOnceAndKeepsTheOrderOfInsertions) {
  OneFile F("x;");
  const Edit Wrap{F["x"], {"(", F["x"], ")"}};
  const Edit Second{F["x"].front(), {"b "}};
  EXPECT_EQ(
      F.with({Wrap, Second, {F["x"].front(), {"a "}}, Second, {F["x"], {"(x)"}}, {F["x"].back(), {"!"}}}),
      "b a (x)!;");
}

TEST(Rewriter, InsertsOnceBetweenTwoCopiedPieces) {
  OneFile F("ab");
  EXPECT_EQ(F.with({{F["ab"], {F["a"], "|", F["b"]}}, {F["b"].front(), {"-"}}}), "a|-b");
}

TEST(Rewriter, GivesNewLinesTheLineEndAndIndentationOfTheirPlace) {
  OneFile F("a;\n\tb;\r\n  c;");
  EXPECT_EQ(F.with({{F["a;"].back(), {"\nx;"}}, {F["b;"].back(), {"\n\ny;"}}, {F["c;"].back(), {"\nz;"}}}),
            "a;\nx;\n\tb;\r\n\r\n\ty;\r\n  c;\r\n  z;");
}

TEST(Rewriter, FindsConflicts) {
  OneFile F("a + b + c");
  const Edit Sum{F["a + b"], {F["a"]}};
  for (const Edit &Other :
       {Edit{F["b + c"], {"d"}}, Edit{F["a + b"], {"d"}}, Edit{F["b"], {"d"}}, Edit{F["b"].front(), {"-"}}})
    EXPECT_EQ(findConflicts({Sum, Other}, F).size(), 1U) << F.text(Other.Where);
}

TEST(Plan, ListsBothSidesOfAConflictUnlessOneIsTrustedMore) {
  OneFile F("  f(a + b);\n");
  EXPECT_EQ(F.planned({F.site("a + b", Fix::Exact), F.site("b", Fix::Exact)}),
            "  // revz: pending compare-op\n  f(a + b);\n");
  EXPECT_EQ(F.planned({F.site("a + b", Fix::Review), F.site("b", Fix::Exact)}, Fix::Review),
            "  // revz: pending compare-op (in part)\n  f(a + NEW);\n");
}

TEST(Plan, PutsMarksWhereTheyAreValid) {
  const auto Marked = [](const std::string &Text, const std::string &Path = "a.cpp") {
    OneFile F(Text, Path);
    return F.planned({F.site("LESS", Fix::Review)});
  };
  EXPECT_EQ(Marked("#define A \\\r\n  LESS\r\n"),
            "// revz: pending compare-op\r\n#define A \\\r\n  LESS\r\n");
  EXPECT_EQ(Marked("s = \"a\\n\\\nLESS\";"), "// revz: pending compare-op\ns = \"a\\n\\\nLESS\";");
  EXPECT_EQ(Marked("s = \"a\"\n    \"LESS\";"), "s = \"a\"\n    // revz: pending compare-op\n    \"LESS\";");
  EXPECT_EQ(Marked("#version LESS\n", "a.frag"), "#version LESS // revz: pending compare-op\n");
  EXPECT_EQ(Marked("a:\n  b: LESS\n", "a.werl"), "a:\n  # revz: pending compare-op\n  b: LESS\n");
  EXPECT_EQ(Marked("[\"LESS\"]", "a.json"), "[\"LESS\"]");
}

TEST(Plan, MarksTheLineThatASiteMovedTo) {
  OneFile F("f(a,\n  b);\n");
  Task Swap = F.site("a,\n  b", Fix::Exact);
  Swap.Edits.front().Pieces = {F["b"], F[",\n  "], F["a"]};
  EXPECT_EQ(F.planned({Swap, F.site("a", Fix::None)}), "f(b,\n  // revz: pending compare-op\n  a);\n");
}

TEST(Plan, AllowsAMirroredSiteThatNowLooksForward) {
  OneFile F("\tf(GREATER);\n");
  EXPECT_EQ(F.planned({F.site("GREATER", Fix::Exact, "LESS", Polarity::Reversed)}),
            "\t// revz: allow compare-op\n\tf(LESS);\n");
}

TEST(Resuming, AppliesMarkedGuessesAndMirrorsNoFinishedSite) {
  OneFile F("// revz: pending compare-op (in part)\nf(GUESS, DONE, FLIPPED);\nf(OTHER);\n");
  EXPECT_EQ(
      F.resumed({F.site("GUESS", Fix::Review), F.site("DONE", Fix::Review, "TWICE", Polarity::Unknown),
                 F.site("FLIPPED", Fix::Exact, "TWICE", Polarity::Reversed), F.site("OTHER", Fix::Review)}),
      "f(NEW, DONE, FLIPPED);\nf(OTHER);\n");
}

TEST(Resuming, KeepsAMarkWhileAnythingUnderItIsLeft) {
  OneFile F("f(GUESS, HARD); // revz: pending compare-op\n");
  EXPECT_EQ(F.resumed({F.site("GUESS", Fix::Review), F.site("HARD", Fix::None)}),
            "f(NEW, HARD); // revz: pending compare-op (in part)\n");
  EXPECT_EQ(F.resumed({F.site("GUESS", Fix::Exact, "NEW", Polarity::Unknown)}), "f(NEW, HARD);\n");
}

TEST(Triage, MergesRepeatsAndTrustsAFixOnlyIfAllHaveIt) {
  OneFile F("f(a, b);");
  Task Stuck = F.site("b", Fix::None);
  Stuck.Edits.clear();
  const std::vector<Task> Tasks =
      orderedTasks({Stuck, F.site("a", Fix::Exact), F.site("b", Fix::Exact), F.site("a", Fix::Exact)});
  ASSERT_EQ(Tasks.size(), 2U);
  EXPECT_EQ(Tasks[0].Confidence, Fix::Exact);
  EXPECT_EQ(Tasks[1].Confidence, Fix::Review);
}

} // namespace
} // namespace revz
