#include "lib/rewrite/Marks.h"

#include "lib/rewrite/Comments.h"
#include "lib/rewrite/Rewriter.h"

#include <algorithm>
#include <llvm/ADT/StringRef.h>
#include <set>

namespace revz {

/// A comment line goes above a whole macro or continued string literal, since inside it would end them.
static void insertMark(std::string &Text, const SourceFile &File, uint32_t Line, const std::string &Words) {
  const std::string Mark = std::string(commentLeader(File)) + " revz: " + Words;
  const llvm::StringRef Code = llvm::StringRef(File.text()).substr(Line).ltrim(" \t");
  const bool MustStayFirst = Code.starts_with("#version") || (Line == 0 && commentLeader(File) != "//");
  if (MustStayFirst)
    Text.insert(File.lineEnd(Line), " " + Mark);
  else
    Text.insert(Line, std::string(File.indentation(Line)).append(Mark).append(lineBreakAt(File, Line)));
}

bool needsAllowance(const Task &Mirrored) {
  return Mirrored.Done && Mirrored.Direction == Polarity::Reversed;
}

std::string addMarks(const SourceFile &File, const std::vector<Task> &Tasks) {
  std::set<std::pair<uint32_t, std::string>, std::greater<>> LastFirst;
  for (const Task &Item : Tasks) {
    const uint32_t Line = joinedLineStart(File, Item.Where.Begin);
    if (Item.spoilsPicture() && !commentLeader(File).empty())
      LastFirst.emplace(Line, "pending " + Item.Rule);
    else if (needsAllowance(Item) && commentLeader(File) == "//")
      LastFirst.emplace(Line, "allow " + Item.Rule);
  }
  std::string Text = File.text();
  for (const auto &[Line, Words] : LastFirst)
    insertMark(Text, File, Line, Words);
  return Text;
}

static bool isFinished(const Comment &Mark, const std::vector<Task> &Tasks) {
  const auto IsLeft = [&](const Task &Item) { return !Item.Done && Mark.covers(Item); };
  const auto IsDone = [&](const std::string &Rule) {
    return std::ranges::any_of(Tasks,
                               [&](const Task &Item) { return Item.Rule == Rule && Mark.covers(Item); });
  };
  return Mark.Says == Verb::Pending && std::ranges::none_of(Tasks, IsLeft) &&
         std::ranges::all_of(Mark.Rules, IsDone);
}

std::string removeFinishedMarks(const SourceFile &File, const std::vector<Task> &Tasks) {
  std::string Text = File.text();
  const std::vector<Comment> Comments = readComments(File);
  for (auto Mark = Comments.rbegin(); Mark != Comments.rend(); ++Mark) {
    if (!isFinished(*Mark, Tasks))
      continue;
    const size_t Begin = llvm::StringRef(Text).take_front(Mark->Where.Begin).rtrim(" \t").size();
    size_t End = Mark->Where.End;
    if (Begin == File.lineStart(End) && End == File.lineEnd(End))
      End += lineBreakAt(File, End).size();
    Text.erase(Begin, End - Begin);
  }
  return Text;
}

} // namespace revz
