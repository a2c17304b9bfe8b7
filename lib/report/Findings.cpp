#include "lib/report/Findings.h"

#include "lib/project/Project.h"
#include "lib/report/Baseline.h"
#include "lib/rewrite/Rewriter.h"

#include <algorithm>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace revz {

using llvm::StringRef;

static constexpr size_t LongestExcerpt = 160;

static bool startsCharacter(char Byte) { return (Byte & 0xC0) != 0x80; }

static std::string headOf(StringRef Text) {
  return Text.size() <= LongestExcerpt ? Text.str() : Text.take_front(LongestExcerpt).str() + "...";
}

static std::string tailOf(StringRef Text) {
  return Text.size() <= LongestExcerpt ? Text.str() : "..." + Text.take_back(LongestExcerpt).str();
}

Location locate(const Span &Where, Project &Tree) {
  Location Result{.Path = Tree.displayPath(Where.Path)};
  const SourceFile *File = Tree.sources().read(Where.Path);
  if (!File)
    return Result;
  const StringRef Text = File->text();
  const auto Begin = std::min<uint32_t>(Where.Begin, Text.size());
  const auto End = std::clamp<uint32_t>(Where.End, Begin, Text.size());
  const auto CharacterColumn = [&](uint32_t Offset) {
    return 1 + std::ranges::count_if(Text.slice(File->lineStart(Offset), Offset), startsCharacter);
  };
  Result.Begin = File->position(Begin);
  Result.End = File->position(End);
  Result.BeginCharacter = CharacterColumn(Begin);
  Result.EndCharacter = CharacterColumn(End);
  const uint32_t LineEnd = File->lineEnd(Begin);
  if (Text.take_front(LongestExcerpt).contains('\0') ||
      Text.slice(File->lineStart(Begin), LineEnd).contains('\0'))
    return Result;
  Result.Before = tailOf(Text.slice(File->lineStart(Begin), Begin));
  Result.Within = headOf(Text.slice(Begin, std::min(End, LineEnd)));
  Result.After = headOf(Text.slice(End, LineEnd));
  return Result;
}

/// The edits' spans, with those that share a line joined.
static std::vector<Span> editedRegions(const std::vector<Edit> &Edits, Sources &Files) {
  std::vector<Span> Spans;
  for (const Edit &Change : Edits)
    Spans.push_back(Change.Where);
  std::ranges::sort(Spans);
  std::vector<Span> Regions;
  for (const Span &Next : Spans) {
    if (!Regions.empty() && Regions.back().Path == Next.Path &&
        Files.read(Next.Path)->lineStart(Next.Begin) <= Regions.back().End)
      Regions.back().End = std::max(Regions.back().End, Next.End);
    else
      Regions.push_back(Next);
  }
  return Regions;
}

static llvm::SmallVector<StringRef> linesOf(StringRef Text) {
  llvm::SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  for (StringRef &Line : Lines)
    Line = Line.rtrim();
  return Lines;
}

static Span linesAround(const Span &Region, Sources &Files) {
  const SourceFile &File = *Files.read(Region.Path);
  return {Region.Path, File.lineStart(Region.Begin), std::max(File.lineEnd(Region.End), Region.End)};
}

/// New is what becomes of the lines around Region.
static Replacement replacementIn(const Span &Region, StringRef New, Project &Tree) {
  const SourceFile &File = *Tree.sources().read(Region.Path);
  const auto [Path, Start, Stop] = linesAround(Region, Tree.sources());
  Replacement Result{.Where = locate(Region, Tree),
                     .Text = New.slice(Region.Begin - Start, New.size() - (Stop - Region.End)).str()};

  llvm::SmallVector<StringRef> OldLines = linesOf(StringRef(File.text()).slice(Start, Stop));
  llvm::SmallVector<StringRef> NewLines = linesOf(New);
  for (; !OldLines.empty() && !NewLines.empty() && OldLines.back() == NewLines.back(); OldLines.pop_back())
    NewLines.pop_back();
  const auto FirstNew = std::ranges::mismatch(NewLines, OldLines).in1;
  Result.FirstNewLine = Result.Where.Begin.Line + (FirstNew - NewLines.begin());
  for (auto Line = FirstNew; Line != NewLines.end(); ++Line)
    Result.NewLines.push_back(headOf(*Line));
  return Result;
}

static Finding findingOf(const Task &Item, Project &Tree) {
  Finding Result{.Rule = Item.Rule,
                 .Level = Item.Level,
                 .Where = locate(Item.Where, Tree),
                 .Message = Item.Message,
                 .Advice = Item.Advice,
                 .Confidence = Item.Edits.empty() ? Fix::None : Item.Confidence,
                 .Done = Item.Done,
                 .Pending = Item.Pending};
  for (const Reason &Step : Item.Because)
    Result.Because.push_back({Step.Where.Path.empty() ? Result.Where : locate(Step.Where, Tree), Step.Text});
  if (Result.Confidence == Fix::None)
    return Result;
  const std::vector<Span> Regions = editedRegions(Item.Edits, Tree.sources());
  std::vector<Span> Lines;
  for (const Span &Region : Regions)
    Lines.push_back(linesAround(Region, Tree.sources()));
  const std::vector<std::string> Texts = editedLines(Lines, Item.Edits, Tree.sources());
  for (size_t At = 0; At < Regions.size(); ++At)
    Result.Replacements.push_back(replacementIn(Regions[At], Texts[At], Tree));
  return Result;
}

std::vector<Finding> findingsOf(const std::vector<Task> &Tasks, Project &Tree) {
  std::vector<Finding> Findings;
  Fingerprinter Prints(Tree.sources());
  for (const Task &Item : Tasks) {
    Findings.push_back(findingOf(Item, Tree));
    Findings.back().Fingerprint = Prints.next(Item);
  }
  return Findings;
}

std::vector<Remark> remarksOf(const std::vector<Gap> &Gaps, Project &Tree) {
  std::vector<Remark> Remarks;
  for (const Gap &Unread : Gaps)
    Remarks.push_back({locate(Unread.Where, Tree), Unread.Reason});
  return Remarks;
}

} // namespace revz
