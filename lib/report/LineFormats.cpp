// The formats that give each finding one line.
#include "lib/report/Formats.h"
#include "lib/report/Wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace revz {

static std::string githubEscape(std::string_view Text, llvm::StringRef Special) {
  std::string Result;
  for (const char Byte : printable(Text))
    Result += Special.contains(Byte) ? "%" + llvm::toHex(llvm::StringRef(&Byte, 1)) : std::string(1, Byte);
  return Result;
}

static void writeAnnotation(llvm::raw_ostream &Out, Severity Level, const Location &Where,
                            const std::string &Title, const std::string &Message) {
  Out << llvm::formatv("::{0} file={1},line={2},endLine={3}",
                       Level == Severity::Note ? "notice" : nameOf(Level), githubEscape(Where.Path, "%:,"),
                       Where.Begin.Line, Where.End.Line);
  // GitHub takes columns only within one line.
  if (Where.Begin.Line == Where.End.Line)
    Out << llvm::formatv(",col={0},endColumn={1}", Where.BeginCharacter, Where.EndCharacter);
  Out << ",title=revz " << Title << "::" << githubEscape(Message, "%") << '\n';
}

void writeGithub(const Report &Said, llvm::raw_ostream &Out) {
  for (const Finding &Found : Said.Findings)
    writeAnnotation(Out, Found.Level, Found.Where, Found.Rule, oneLineMessage(Found));
  for (const Remark &Unread : Said.Unanalyzed)
    writeAnnotation(Out, Severity::Note, Unread.Where, "not analyzed", Unread.Text);
}

static void writeMsvcLine(llvm::raw_ostream &Out, Severity Level, const Location &Where,
                          const std::string &Code, const std::string &Message) {
  Out << llvm::formatv("{0}({1},{2}): {3} {4}: {5}\n", printable(Where.Path), Where.Begin.Line,
                       Where.BeginCharacter, nameOf(Level), Code, printable(Message));
}

void writeMsvc(const Report &Said, llvm::raw_ostream &Out) {
  for (const Finding &Found : Said.Findings)
    writeMsvcLine(Out, Found.Level, Found.Where, Found.Rule, oneLineMessage(Found));
  for (const Remark &Unread : Said.Unanalyzed)
    writeMsvcLine(Out, Severity::Note, Unread.Where, "not-analyzed", Unread.Text);
}

} // namespace revz
