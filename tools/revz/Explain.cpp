#include "lib/report/Findings.h"
#include "lib/report/Formats.h"
#include "lib/report/RulePages.h"
#include "lib/report/Wording.h"
#include "lib/source/Error.h"
#include "tools/revz/Console.h"
#include "tools/revz/Run.h"

#include <llvm/Support/FormatVariadic.h>

namespace revz {

static void explainSite(const Task &Item, Finding Found) {
  const char *Convention = Item.Direction == Polarity::Forward    ? "forward"
                           : Item.Direction == Polarity::Reversed ? "reversed"
                           : Item.Direction == Polarity::Unknown  ? "either convention"
                                                                  : nameOf(Item.Level);
  const char *Where = Item.DepthSpace == Space::Scene    ? "scene"
                      : Item.DepthSpace == Space::Shadow ? "shadow"
                                                         : "scene and shadow";
  if (Item.Direction == Polarity::Reversed || Item.Direction == Polarity::Unknown) {
    Found.Level = Severity::Note;
    Found.Message = Item.Direction == Polarity::Reversed
                        ? "this is written for reverse-Z"
                        : "this depends on the convention, and does not show which it has";
    Found.Advice.clear();
    Found.Replacements.clear();
    Found.Confidence = Fix::None;
  }
  writeFinding(Found, llvm::formatv("{0}, {1} depth", Convention, Where).str(), llvm::outs());
  llvm::outs() << '\n';
}

static void explainLine(const std::string &Typed, uint32_t Line, ProjectOptions Input) {
  Input.Paths = {Typed};
  const std::unique_ptr<Project> Tree = openProject(Input);
  const std::string Path = Tree->projectPath(Typed);
  const Outcome Found = analyzeWithProgress(*Tree, Command::Check);
  const auto IsOnLine = [&](const Span &Where) {
    if (Where.Path != Path)
      return false;
    const Location Place = locate(Where, *Tree);
    return Place.Begin.Line <= Line && Line <= Place.End.Line;
  };

  std::vector<Task> Tasks;
  for (const Site &Place : Found.Sites)
    if (IsOnLine(Place.Where))
      Tasks.push_back({Place});
  Tasks = orderedTasks(std::move(Tasks));
  const std::vector<Finding> Findings = findingsOf(Tasks, *Tree);
  for (size_t Index = 0; Index < Tasks.size(); ++Index)
    explainSite(Tasks[Index], Findings[Index]);
  if (!Tasks.empty())
    return;
  llvm::outs() << "revz found nothing at " << printable(Typed) << ':' << Line
               << " that depends on the depth convention.\n";
  for (const Gap &Unread : Found.Gaps)
    if (Unread.Where.Path == Path)
      llvm::outs() << printable(pathAndLine(locate(Unread.Where, *Tree)) + ": not analyzed: " + Unread.Reason)
                   << '\n';
}

Exit runExplain(const std::string &Subject, ProjectOptions Input) {
  // A column, as reports give one, is passed over.
  llvm::StringRef Path = Subject;
  uint32_t Line = 0;
  for (uint32_t Number = 0; !Path.rsplit(':').second.getAsInteger(10, Number); Path = Path.rsplit(':').first)
    Line = Number;

  if (Subject.empty()) {
    for (const RulePage &Page : rulePages())
      llvm::outs() << llvm::formatv("{0,-19}{1}\n", Page.Rule, Page.Summary);
  } else if (const RulePage *Page = findRulePage(Subject)) {
    llvm::outs() << Page->Markdown;
  } else if (Line > 0) {
    explainLine(Path.str(), Line, std::move(Input));
  } else {
    throw Error("`" + Subject + "` is neither a rule nor FILE:LINE; `revz explain` lists the rules");
  }
  return Exit::Done;
}

} // namespace revz
