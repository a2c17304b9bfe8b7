#include "lib/report/Triage.h"

#include "lib/report/RulePages.h"

#include <algorithm>

namespace revz {

/// A header or a shader's variants give one site several times. If only some could fix it, the fix is a
/// guess.
static bool merge(Task &Kept, const Task &Next) {
  const bool SameFix = Kept.Edits == Next.Edits;
  const bool SameFault =
      Kept.Message == Next.Message && (SameFix || Kept.Edits.empty() || Next.Edits.empty());
  if (Kept.Where != Next.Where || Kept.Rule != Next.Rule || !(SameFault || (SameFix && !Kept.Edits.empty())))
    return false;
  Kept.Level = std::max(Kept.Level, Next.Level);
  Kept.AffectsPicture |= Next.AffectsPicture;
  Kept.Confidence = SameFix ? std::min(Kept.Confidence, Next.Confidence) : Fix::Review;
  if (Kept.Edits.empty())
    Kept.Edits = Next.Edits;
  if (Kept.Advice.empty())
    Kept.Advice = Next.Advice;
  return true;
}

std::vector<Task> orderedTasks(std::vector<Task> Tasks) {
  // The order in which the rules gave them decides that of insertions at one place.
  std::vector<Task *> Order;
  for (Task &Item : Tasks)
    Order.push_back(&Item);
  std::ranges::sort(
      Order, {}, [](const Task *Item) { return std::pair<const Span &, const Task *>(Item->Where, Item); });
  std::vector<Task> Result;
  for (Task *Item : Order) {
    bool Merged = false;
    for (auto Kept = Result.rbegin(); Kept != Result.rend() && Kept->Where == Item->Where && !Merged; ++Kept)
      Merged = merge(*Kept, *Item);
    if (!Merged)
      Result.push_back(std::move(*Item));
  }
  return Result;
}

Triage::Triage(const Outcome &Found, const Config &Settings, Sources &Files)
    : Settings(Settings), Gaps(Found.Gaps) {
  for (const std::string &Path : Found.Marked) {
    if (const SourceFile *File = Files.read(Path)) {
      CommentsByPath[Path] = readComments(*File);
      SitesByPath[Path] = {};
    }
  }
  for (const Site &Place : Found.Sites)
    if (const auto Entry = SitesByPath.find(Place.Where.Path); Entry != SitesByPath.end())
      Entry->second.push_back(&Place);
}

const std::vector<Comment> &Triage::commentsOn(const Site &Place) const {
  static const std::vector<Comment> None;
  const auto Entry = CommentsByPath.find(Place.Where.Path);
  return Entry == CommentsByPath.end() ? None : Entry->second;
}

bool Triage::isSilenced(const Site &Place) const {
  const auto Silences = [&](const Comment &Note) { return Note.Says != Verb::Pending && Note.covers(Place); };
  return std::ranges::any_of(commentsOn(Place), Silences) ||
         std::ranges::count(Settings.Allowed, Allowance{Place.Where.Path, Place.Rule}) > 0;
}

bool Triage::isMarked(const Site &Place) const {
  return std::ranges::any_of(commentsOn(Place), [&](const Comment &Note) {
    return Note.Says == Verb::Pending && Note.covers(Place);
  });
}

/// Beside a finished site, only one that shows itself to be forward, or has no fix, is surely not that one.
bool Triage::awaitsMirror(const Site &Place, const Comment &Mark) const {
  return Place.Direction != Polarity::Reversed && !isSilenced(Place) &&
         (!Mark.InPart || Place.Direction != Polarity::Unknown || Place.Confidence == Fix::None);
}

void Triage::addPending(std::vector<Task> &Tasks, const Comment &Mark, const std::string &Rule) const {
  const size_t Before = Tasks.size();
  for (const Site *Place : SitesByPath.at(Mark.Where.Path)) {
    if (Place->Rule != Rule || !Mark.covers(*Place) || !awaitsMirror(*Place, Mark))
      continue;
    Tasks.push_back({*Place, /*Pending=*/true});
    Tasks.back().Level = Severity::Error;
    Tasks.back().AffectsPicture = true;
    // A person may have mirrored it already.
    if (Place->Direction == Polarity::Unknown)
      Tasks.back().Confidence = std::min(Place->Confidence, Fix::Review);
  }
  if (Tasks.size() == Before)
    Tasks.push_back({{.Rule = Rule,
                      .Where = Mark.Where,
                      .Message = "the migration left the code under this mark to a person",
                      .Advice = "Make sure that it is right under reverse-Z, then remove the mark."},
                     /*Pending=*/true});
}

std::vector<Task> Triage::pending() const {
  std::vector<Task> Tasks;
  for (const auto &[Path, Comments] : CommentsByPath)
    for (const Comment &Mark : Comments)
      for (const std::string &Rule : Mark.Rules)
        if (Mark.Says == Verb::Pending && findRulePage(Rule))
          addPending(Tasks, Mark, Rule);
  return orderedTasks(std::move(Tasks));
}

std::string Triage::faultOf(const Comment &Note) const {
  if (Note.Says == Verb::Unknown)
    return "revz knows only `allow RULE`, `forward` and `pending RULE`";
  for (const std::string &Rule : Note.Rules)
    if (!findRulePage(Rule))
      return Rule.empty() ? "this comment names no rule" : "there is no rule `" + Rule + "`";
  const auto IsSilencedHere = [&](const Site *Place) {
    return Place->Direction != Polarity::Reversed && Note.covers(*Place);
  };
  const auto IsInFile = [&](const Gap &Unread) { return Unread.Where.Path == Note.Where.Path; };
  if (Note.Says == Verb::Pending || std::ranges::any_of(SitesByPath.at(Note.Where.Path), IsSilencedHere) ||
      std::ranges::any_of(Gaps, IsInFile))
    return "";
  return "this comment silences nothing";
}

void Triage::addRated(std::vector<Task> &Tasks, const Site &Place, bool Configurable) const {
  Task Item{Place};
  if (Place.AffectsPicture && Place.Direction != Polarity::Neither)
    Item.Level = std::max(Item.Level, Severity::Warning);
  if (const auto Chosen = Settings.Severities.find(Place.Rule);
      Configurable && Chosen != Settings.Severities.end()) {
    if (!Chosen->second)
      return;
    Item.Level = *Chosen->second;
  }
  Tasks.push_back(std::move(Item));
}

std::vector<Task> Triage::forCheck(const std::vector<Site> &Selected) const {
  std::vector<Task> Tasks = pending();
  for (const Site &Place : Selected)
    if (!isSilenced(Place) && !isMarked(Place))
      addRated(Tasks, Place, /*Configurable=*/true);
  for (const auto &[Path, Comments] : CommentsByPath)
    for (const Comment &Note : Comments)
      if (std::string Fault = faultOf(Note); !Fault.empty())
        addRated(Tasks,
                 {.Rule = "unused-comment",
                  .Where = Note.Where,
                  .Level = Severity::Warning,
                  .AffectsPicture = false,
                  .Message = std::move(Fault),
                  .Advice = "Correct the comment or remove it."},
                 /*Configurable=*/true);
  return orderedTasks(std::move(Tasks));
}

std::vector<Task> Triage::forMigration(const std::vector<Site> &Selected) const {
  std::vector<Task> Tasks = pending();
  for (const Site &Place : Selected)
    if (!isSilenced(Place) && !isMarked(Place))
      addRated(Tasks, Place, !Place.AffectsPicture || Place.Direction == Polarity::Neither);
  return orderedTasks(std::move(Tasks));
}

} // namespace revz
