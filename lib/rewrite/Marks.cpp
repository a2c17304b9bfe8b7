#include "lib/rewrite/Marks.h"

#include "lib/rewrite/Comments.h"
#include "lib/rewrite/Rewriter.h"

#include <algorithm>
#include <llvm/ADT/StringRef.h>
#include <set>

namespace revz {
namespace {

struct Splice {
  size_t Begin = 0;
  size_t End = 0;
  std::string Text;

  auto operator<=>(const Splice &) const = default;
};

/// A comment line goes above a whole macro or continued string literal, since inside it would end them.
Splice insertionOf(const std::string &Words, const Task &Item, const SourceFile &File) {
  const uint32_t Line = joinedLineStart(File, Item.Where.Begin);
  const std::string Mark = std::string(commentLeader(File)) + " revz: " + Words;
  const llvm::StringRef Code = llvm::StringRef(File.text()).substr(Line).ltrim(" \t");
  const bool MustStayFirst = Code.starts_with("#version") || (Line == 0 && commentLeader(File) != "//");
  if (MustStayFirst)
    return {File.lineEnd(Line), File.lineEnd(Line), " " + Mark};
  return {Line, Line, std::string(File.indentation(Line)).append(Mark).append(lineBreakAt(File, Line))};
}

Splice removalOf(const Comment &Mark, const SourceFile &File) {
  const size_t Begin = llvm::StringRef(File.text()).take_front(Mark.Where.Begin).rtrim(" \t").size();
  const size_t End = Mark.Where.End;
  const bool IsWholeLine = Begin == File.lineStart(End) && End == File.lineEnd(End);
  return {Begin, IsWholeLine ? End + lineBreakAt(File, End).size() : End};
}

std::string pendingWords(const Task &Left, const std::vector<Task> &Tasks, const SourceFile &File) {
  const bool InPart = std::ranges::any_of(Tasks, [&](const Task &Item) {
    return Item.Done && Item.Rule == Left.Rule &&
           joinedLineStart(File, Item.Where.Begin) == joinedLineStart(File, Left.Where.Begin);
  });
  return "pending " + Left.Rule + std::string(InPart ? InPartNote : "");
}

/// Where the mark's list of rules ends, if this run finishes some of its sites.
std::optional<size_t> placeForInPartNote(const Comment &Mark, const std::vector<Task> &Tasks,
                                         const SourceFile &File) {
  if (Mark.Says != Verb::Pending || Mark.InPart ||
      std::ranges::none_of(Tasks, [&](const Task &Item) { return Item.Done && Mark.covers(Item); }))
    return std::nullopt;
  return File.text().find(Mark.Rules.back(), Mark.Where.Begin) + Mark.Rules.back().size();
}

bool isFinished(const Comment &Mark, const std::vector<Task> &Tasks) {
  const auto IsLeft = [&](const Task &Item) { return !Item.Done && Mark.covers(Item); };
  const auto HasTask = [&](const std::string &Rule) {
    return std::ranges::any_of(Tasks,
                               [&](const Task &Item) { return Item.Rule == Rule && Mark.covers(Item); });
  };
  return Mark.Says == Verb::Pending && std::ranges::none_of(Tasks, IsLeft) &&
         std::ranges::all_of(Mark.Rules, HasTask);
}

} // namespace

bool needsAllowance(const Task &Mirrored) {
  return Mirrored.Done && Mirrored.Direction == Polarity::Reversed;
}

std::string updateMarks(const SourceFile &File, const std::vector<Task> &Tasks, Marking Marks) {
  std::set<Splice, std::greater<>> LastFirst;
  for (const Comment &Mark : readComments(File)) {
    if (isFinished(Mark, Tasks))
      LastFirst.insert(removalOf(Mark, File));
    else if (const std::optional<size_t> At = placeForInPartNote(Mark, Tasks, File))
      LastFirst.insert({*At, *At, std::string(InPartNote)});
  }
  const std::string_view Leader = Marks == Marking::AddAndRemove ? commentLeader(File) : "";
  for (const Task &Item : Tasks) {
    if (Item.spoilsPicture() && !Item.Pending && !Leader.empty())
      LastFirst.insert(insertionOf(pendingWords(Item, Tasks, File), Item, File));
    else if (needsAllowance(Item) && Leader == "//")
      LastFirst.insert(insertionOf("allow " + Item.Rule, Item, File));
  }
  std::string Text = File.text();
  for (const Splice &Change : LastFirst)
    Text.replace(Change.Begin, Change.End - Change.Begin, Change.Text);
  return Text;
}

} // namespace revz
