#include "lib/report/Formats.h"
#include "lib/report/Wording.h"

#include <algorithm>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>
#include <map>

namespace revz {
namespace {

using Colour = llvm::raw_ostream::Colors;
using Findings = std::vector<const Finding *>;

/// A report with more findings than this is condensed.
constexpr size_t MostInFull = 20;
constexpr size_t MostReasons = 4;
constexpr size_t MostRepeatedNotes = 5;

void paint(llvm::raw_ostream &Out, Colour Shade, const std::string &Text) {
  Out.changeColor(Shade, /*Bold=*/true) << printable(Text);
  Out.resetColor();
}

Colour colourOf(const Finding &Found) {
  if (Found.Done)
    return Colour::GREEN;
  return Found.Level == Severity::Error     ? Colour::RED
         : Found.Level == Severity::Warning ? Colour::YELLOW
                                            : Colour::CYAN;
}

std::string placeOf(const Location &Where) {
  return pathAndLine(Where) + ":" + std::to_string(Where.Begin.Column);
}

int widthOf(const std::string &Text) {
  return std::max(0, llvm::sys::unicode::columnWidthUTF8(printable(Text)));
}

void writeExcerpt(const Finding &Found, llvm::raw_ostream &Out) {
  const Location &Where = Found.Where;
  const std::string Line = Where.Before + Where.Within + Where.After;
  if (Line.empty())
    return;
  Out << llvm::formatv("{0,6} | {1}\n       | ", Where.Begin.Line, printable(Line));
  Out.indent(widthOf(Where.Before));
  paint(Out, colourOf(Found), "^" + std::string(std::max(widthOf(Where.Within), 1) - 1, '~'));
  Out << '\n';
}

void writeReplacements(const Finding &Found, llvm::raw_ostream &Out) {
  if (Found.Confidence == Fix::Review)
    Out << "  a guess at the fix, to review:\n";
  for (const Replacement &Change : Found.Replacements) {
    if (Change.Where.Path != Found.Where.Path)
      Out << "  in " << printable(Change.Where.Path) << ":\n";
    uint32_t Number = Change.FirstNewLine;
    for (const std::string &Line : Change.NewLines) {
      paint(Out, Colour::GREEN, llvm::formatv("{0,6} + {1}", Number++, Line).str());
      Out << '\n';
    }
    if (Change.NewLines.empty()) {
      paint(Out, Colour::RED,
            llvm::formatv("{0,6} - {1}", Change.Where.Begin.Line, Change.Where.Within).str());
      Out << '\n';
    }
  }
}

void writeInFull(const Finding &Found, std::string_view Label, size_t Reasons, llvm::raw_ostream &Out) {
  paint(Out, Colour::SAVEDCOLOR, placeOf(Found.Where) + ": ");
  paint(Out, colourOf(Found), std::string(Label) + ": ");
  Out << (Found.Pending && !Found.Done ? "pending: " : "") << printable(Found.Message) << " [" << Found.Rule
      << "]\n";
  writeExcerpt(Found, Out);
  writeReplacements(Found, Out);
  for (size_t Index = 0; Index < std::min(Reasons, Found.Because.size()); ++Index)
    Out << "  because "
        << printable(pathAndLine(Found.Because[Index].Where) + ": " + Found.Because[Index].Text) << '\n';
  if (Found.Because.size() > Reasons)
    Out << "  (`revz explain " << printable(pathAndLine(Found.Where)) << "` gives every reason)\n";
  if (!Found.Advice.empty() && Found.Confidence != Fix::Exact)
    Out << (Found.Done ? "  to check: " : "  to do: ") << printable(Found.Advice) << '\n';
}

/// Findings that say the same, in the order of each group's first.
std::vector<Findings> groupRepeats(const Findings &All) {
  std::vector<Findings> Groups;
  std::map<std::tuple<std::string, std::string, Severity, Fix, bool>, size_t> Indices;
  for (const Finding *Found : All) {
    const auto [Entry, IsNew] = Indices.try_emplace(
        {Found->Rule, oneLineMessage(*Found), Found->Level, Found->Confidence, Found->Done}, Groups.size());
    if (IsNew)
      Groups.emplace_back();
    Groups[Entry->second].push_back(Found);
  }
  return Groups;
}

void writeGroup(const Findings &Group, llvm::raw_ostream &Out) {
  const Finding &First = *Group.front();
  writeInFull(First, First.Done ? "rewrite" : nameOf(First.Level), MostReasons, Out);
  if (Group.size() > 1)
    Out << "  the same in " << counted(Group.size() - 1, "more place") << ":\n";
  const size_t Listed =
      First.Level == Severity::Note && !First.Done ? std::min(Group.size(), MostRepeatedNotes) : Group.size();
  for (size_t Index = 1; Index < Listed; ++Index) {
    const Location &Where = Group[Index]->Where;
    Out << "    " << printable(placeOf(Where) + ": " + Where.Within) << '\n';
  }
  if (Listed < Group.size())
    Out << "    ... (--verbose lists them all)\n";
  Out << '\n';
}

void writeTable(const Report &Said, llvm::raw_ostream &Out) {
  struct Row {
    size_t Exact = 0, Review = 0, ByHand = 0;
  };
  std::map<std::string, Row> Rows;
  for (const Finding &Found : Said.Findings) {
    Row &Counts = Rows[Found.Rule];
    if (Found.Done || Found.Confidence == Fix::Exact)
      ++Counts.Exact;
    else
      ++(Found.Confidence == Fix::Review ? Counts.Review : Counts.ByHand);
  }
  const char *Layout = "  {0,-20}{1,10}{2,11}{3,9}\n";
  Out << llvm::formatv(Layout, "rule", Said.IsMigration ? "rewritten" : "exact fix", "to review", "by hand");
  for (const auto &[Rule, Counts] : Rows)
    Out << llvm::formatv(Layout, Rule, Counts.Exact, Counts.Review, Counts.ByHand);
  Out << '\n';
}

} // namespace

void writeFinding(const Finding &Found, std::string_view Label, llvm::raw_ostream &Out) {
  writeInFull(Found, Label, Found.Because.size(), Out);
}

void writeText(const Report &Said, llvm::raw_ostream &Out, bool Verbose) {
  if (!Said.Headline.empty()) {
    paint(Out, Colour::YELLOW, Said.Headline);
    Out << "\n\n";
  }
  const bool IsLong = Said.Findings.size() > MostInFull;
  Findings Shown;
  // What is left comes last, beside the summary. The patch itself shows a long list of exact edits best.
  const auto RankOf = [](const Finding &Found) {
    return Found.Done ? 0 : Found.Level == Severity::Note ? 1 : 2;
  };
  for (const int Rank : {0, 1, 2})
    for (const Finding &Found : Said.Findings)
      if (RankOf(Found) == Rank && !(IsLong && !Verbose && Found.Done && Found.Confidence == Fix::Exact))
        Shown.push_back(&Found);
  if (IsLong && !Verbose)
    for (const Findings &Group : groupRepeats(Shown))
      writeGroup(Group, Out);
  else
    for (const Finding *Found : Shown)
      writeGroup({Found}, Out);

  for (const Remark &Unread : Said.Unanalyzed) {
    paint(Out, Colour::SAVEDCOLOR, pathAndLine(Unread.Where) + ": ");
    paint(Out, Colour::MAGENTA, "not analyzed: ");
    Out << printable(Unread.Text) << (&Unread == &Said.Unanalyzed.back() ? "\n\n" : "\n");
  }
  if (IsLong)
    writeTable(Said, Out);
  if (Shown.size() < Said.Findings.size())
    Out << "`--verbose` shows each rewrite, with its reasons.\n";
  for (const std::string &Line : Said.Summary)
    Out << printable(Line) << '\n';
}

} // namespace revz
