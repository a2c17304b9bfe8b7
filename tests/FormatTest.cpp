// The report formats. In each, a user's text must stay text.
#include "lib/report/Formats.h"
#include "tests/support/Samples.h"

#include <gmock/gmock.h>

namespace revz::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Report awkwardReport() {
  const Location Where{.Path = "a b,c:%\n::error::\xE9.cpp",
                       .Begin = {3, 5},
                       .End = {3, 9},
                       .BeginCharacter = 4,
                       .EndCharacter = 8,
                       .Before = "\xE6\xB7\xB1\t",
                       .Within = "LESS",
                       .After = "; // \x1B[2J\xE2\x80\xAE"};
  return {.Findings = {{.Rule = "compare-op",
                        .Where = Where,
                        .Message = "`a<b` is <img> [x](y) @z {0}\r\n100%",
                        .Because = {{Where, "\x1B]0;title\x07"}}}},
          .Unanalyzed = {{Where, "*\x1B*"}}};
}

template <typename Writer> std::string written(Writer Write, const Report &Said = awkwardReport()) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Write(Said, Out);
  return Text;
}

void writeShortText(const Report &Said, llvm::raw_ostream &Out) { writeText(Said, Out, /*Verbose=*/false); }

TEST(Formats, WriteValidUtf8WithoutControlCharacters) {
  for (const auto Write : {writeShortText, writeJson, writeSarif, writeGithub, writeMsvc, writeMarkdown}) {
    const std::string Text = written(Write);
    EXPECT_TRUE(llvm::json::isUTF8(Text)) << Text;
    EXPECT_EQ(Text.find_first_of("\x1B\x07\r"), std::string::npos) << Text;
    EXPECT_THAT(Text, Not(HasSubstr("\n::error::")));
  }
}

TEST(Formats, TextPointsAtTheSitePastWideCharactersAndTabs) {
  EXPECT_THAT(written(writeShortText), HasSubstr("     3 | \xE6\xB7\xB1    LESS; // \\x1B[2J\\xE2\\x80\\xAE\n"
                                                 "       |       ^~~~\n"));
}

TEST(Formats, TextCondensesALongReportAndDropsNoPlace) {
  Report Said;
  for (uint32_t Line = 1; Line <= 50; ++Line)
    Said.Findings.push_back({.Rule = "compare-op", .Where = {"a.cpp", {Line, 1}}, .Message = "the same"});
  const std::string Text = written(writeShortText, Said);
  EXPECT_EQ(llvm::StringRef(Text).count("[compare-op]"), 1U);
  EXPECT_EQ(llvm::StringRef(Text).count("a.cpp:"), 50U);
}

TEST(Formats, GithubEscapesPropertiesAndMessages) {
  EXPECT_THAT(
      written(writeGithub),
      testing::StartsWith(
          "::error file=a b%2Cc%3A%25\\x0A%3A%3Aerror%3A%3A\\xE9.cpp,line=3,endLine=3,col=4,endColumn=8,"
          "title=revz compare-op::`a<b` is <img> [x](y) @z {0}\\x0D\\x0A100%25\n"));
}

TEST(Formats, MsvcGivesOneLineEach) {
  EXPECT_THAT(written(writeMsvc), HasSubstr(".cpp(3,4): error compare-op: `a<b`"));
  EXPECT_EQ(llvm::StringRef(written(writeMsvc)).count('\n'), 2U);
}

TEST(Formats, MarkdownMakesNoLinkTagOrMention) {
  EXPECT_THAT(written(writeMarkdown), HasSubstr("`a<b` is \\<img\\> \\[x\\](y) @&#8203;z"));
}

TEST(Formats, JsonGivesByteColumnsAndTheEdit) {
  FileMap Files = faultyRenderer();
  Files["src/decals.cpp"].insert(Files["src/decals.cpp"].find("state.depthCompareOp"), "/*\xC3\xA9*/");
  llvm::json::Object Report = Sandbox(Files).revz({"check", "--format", "json"}).json();
  EXPECT_EQ(Report.getInteger("version"), 1);
  ASSERT_EQ(Report.getArray("findings")->size(), 1U);
  const llvm::json::Object &Found = *Report.getArray("findings")->front().getAsObject();
  EXPECT_EQ(Found.getString("fix"), "exact");
  EXPECT_EQ(Found.getInteger("column"), 32);
  EXPECT_EQ(Found.getInteger("end_column"), 50);
  EXPECT_EQ(Found.getArray("edits")->front().getAsObject()->getString("text"), "VK_COMPARE_OP_GREATER");
}

TEST(Formats, SarifMeetsItsSchema) {
  const Sandbox Box(forwardRenderer());
  Box.write("../real.sarif", Box.revz({"migrate", "--format", "sarif"}).Out);
  Box.write("../awkward.sarif", written(writeSarif));
  const Result Validated =
      Box.shell("/usr/bin/python3 -m jsonschema -i ~/real.sarif -i ~/awkward.sarif \"$1\"",
                {REVZ_ROOT "/tests/schemas/sarif-schema-2.1.0.json"});
  EXPECT_EQ(Validated.Status, 0) << Validated.Err;
  EXPECT_THAT(Box.read("../real.sarif"),
              testing::AllOf(HasSubstr("artifactChanges"), HasSubstr("partialFingerprints")));
  EXPECT_THAT(Box.read("../awkward.sarif"),
              testing::AllOf(HasSubstr("codeFlows"), HasSubstr("a%20b%2Cc%3A%25%0A"), HasSubstr("{{0}}")));
}

} // namespace
} // namespace revz::test
