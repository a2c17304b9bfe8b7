#include "lib/report/Formats.h"
#include "lib/report/Wording.h"

#include <llvm/ADT/StringRef.h>

namespace revz {

static std::string codeSpan(std::string_view Raw) {
  const std::string Text = printable(Raw);
  std::string Fence = "`";
  while (Text.find(Fence) != std::string::npos)
    Fence += '`';
  return Fence.size() == 1 ? Fence + Text + Fence : Fence + " " + Text + " " + Fence;
}

static std::string escaped(std::string_view Text) {
  std::string Result;
  for (const char Byte : printable(Text)) {
    if (llvm::StringRef("\\`*_[]<>&|~#!$").contains(Byte))
      Result += '\\';
    Result += Byte;
    // No escape stops a mention, but an invisible character does.
    if (Byte == '@')
      Result += "&#8203;";
  }
  return Result;
}

/// Keeps the code spans of revz's own messages, and lets nothing else be markup.
static std::string prose(llvm::StringRef Text) {
  std::string Result;
  while (Text.count('`') >= 2 && !Text.contains("``")) {
    const auto [Plain, Rest] = Text.split('`');
    Result += escaped(Plain) + codeSpan(Rest.split('`').first);
    Text = Rest.split('`').second;
  }
  return Result + escaped(Text);
}

static void writeChecklist(const Report &Said, bool Done, const char *Title, llvm::raw_ostream &Out) {
  std::string Items;
  for (const Finding &Found : Said.Findings) {
    // A guess that was applied still wants a look.
    if ((Found.Done && Found.Confidence == Fix::Exact) != Done)
      continue;
    Items += std::string(Done ? "- [x] " : "- [ ] ") + codeSpan(pathAndLine(Found.Where)) + " **" +
             Found.Rule + "** (" + (Found.Done ? "rewritten" : nameOf(Found.Level)) +
             "): " + prose(Done ? Found.Message : oneLineMessage(Found)) + "\n";
  }
  if (!Items.empty())
    Out << "\n### " << Title << "\n\n" << Items;
}

void writeMarkdown(const Report &Said, llvm::raw_ostream &Out) {
  Out << (Said.IsMigration ? "## Migration to reverse-Z\n" : "## Reverse-Z check\n");
  if (!Said.Headline.empty())
    Out << "\n> " << prose(Said.Headline) << '\n';
  for (const std::string &Line : Said.Summary)
    Out << '\n' << prose(Line) << '\n';
  writeChecklist(Said, /*Done=*/false, "To do", Out);
  if (!Said.Unanalyzed.empty())
    Out << "\n### Not analyzed\n\n";
  for (const Remark &Unread : Said.Unanalyzed)
    Out << "- [ ] " << codeSpan(pathAndLine(Unread.Where)) << ": " << prose(Unread.Text) << '\n';
  writeChecklist(Said, /*Done=*/true, "Rewritten", Out);
}

} // namespace revz
