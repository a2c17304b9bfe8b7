#include "lib/rewrite/Plan.h"

#include "lib/rewrite/Rewriter.h"

#include <llvm/Support/FormatVariadic.h>

namespace revz {

static void demote(Task &Item, const std::string &Why) {
  Item.Done = false;
  Item.Confidence = Fix::None;
  Item.Advice = Item.Advice.empty() ? Why : Why + " " + Item.Advice;
}

static void demoteConflicts(std::vector<Task> &Tasks, Sources &Files) {
  std::vector<Edit> Edits;
  std::vector<std::pair<Task *, Fix>> Owners;
  for (Task &Item : Tasks) {
    if (!Item.Done)
      continue;
    Edits.insert(Edits.end(), Item.Edits.begin(), Item.Edits.end());
    Owners.resize(Edits.size(), {&Item, Item.Confidence});
  }
  const auto Settle = [&](size_t Mine, size_t Theirs) {
    const Task &Other = *Owners[Theirs].first;
    if (Owners[Mine].first->Done && Owners[Mine].second <= Owners[Theirs].second)
      demote(*Owners[Mine].first,
             llvm::formatv("Edit this by hand: its fix overlaps the one for {0} at line {1}.", Other.Rule,
                           Files.read(Other.Where.Path)->position(Other.Where.Begin).Line));
  };
  for (const auto &[First, Second] : findConflicts(Edits, Files)) {
    Settle(First, Second);
    Settle(Second, First);
  }
}

void chooseTasks(std::vector<Task> &Tasks, Fix Least, Sources &Files, const Objection &Objects) {
  for (Task &Item : Tasks) {
    Item.Done = Item.Confidence >= Least && !Item.Edits.empty();
    for (const Edit &Change : Item.Edits)
      if (const std::string Why = Item.Done ? Objects(Change.Where.Path) : ""; !Why.empty())
        demote(Item, Why);
  }
  demoteConflicts(Tasks, Files);
}

/// An edit within a site may move the site's first byte, but not the site.
static uint32_t newStart(const Span &Where, const EditedText &Edited) {
  for (const EditedText::Origin &From : Edited.originsAround(Where.Begin))
    if (!From.Verbatim && From.Begin == Where.Begin && From.Begin < From.End && From.End <= Where.End)
      return From.NewBegin;
  return Edited.newOffset(Where.Begin);
}

std::vector<FileChange> changesFor(const std::vector<Task> &Tasks, Marking Marks, Sources &Files) {
  std::vector<Edit> Edits;
  std::map<std::string, std::vector<Task>> TasksByPath;
  for (const Task &Item : Tasks) {
    TasksByPath[Item.Where.Path].push_back(Item);
    if (Item.Done)
      Edits.insert(Edits.end(), Item.Edits.begin(), Item.Edits.end());
  }
  const std::map<std::string, EditedText> Edited = applyEdits(Edits, Files);
  for (const auto &Entry : Edited)
    TasksByPath.try_emplace(Entry.first);

  // Marks go into the edited text, since an edit may move or replace the line that they belong above.
  std::vector<FileChange> Changes;
  for (auto &[Path, Here] : TasksByPath) {
    const SourceFile &Before = *Files.read(Path);
    const auto Found = Edited.find(Path);
    const SourceFile After =
        Found == Edited.end() ? Before : SourceFile(Path, Before.encode(Found->second.Text));
    if (Found != Edited.end())
      for (Task &Item : Here)
        Item.Where.Begin = Item.Where.End = newStart(Item.Where, Found->second);
    const std::string Text = updateMarks(After, Here, Marks);
    if (Text != Before.text())
      Changes.push_back(changeTo(Path, Text, Files));
  }
  return Changes;
}

FileChange changeTo(const std::string &Path, std::string_view NewText, Sources &Files) {
  if (const SourceFile *File = Files.read(Path))
    return {Path, File->encode(File->text()), File->encode(NewText)};
  return {Path, std::nullopt, std::string(NewText)};
}

} // namespace revz
