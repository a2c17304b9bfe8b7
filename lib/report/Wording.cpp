#include "lib/report/Wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace revz {

const char *nameOf(Severity Level) {
  return Level == Severity::Error ? "error" : Level == Severity::Warning ? "warning" : "note";
}

const char *nameOf(Fix Confidence) {
  return Confidence == Fix::Exact ? "exact" : Confidence == Fix::Review ? "review" : "none";
}

std::string counted(size_t Number, std::string_view Noun) {
  return std::to_string(Number) + " " + std::string(Noun) + (Number == 1 ? "" : "s");
}

std::string pathAndLine(const Location &Where) { return Where.Path + ":" + std::to_string(Where.Begin.Line); }

std::string oneLineMessage(const Finding &Found) {
  std::string Text = (Found.Pending ? "pending: " : "") + Found.Message;
  if (!Found.Advice.empty())
    Text += (Text.ends_with('.') ? " " : ". ") + Found.Advice;
  return Text;
}

std::string printable(std::string_view Text) {
  std::string Result;
  const auto *At = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  const llvm::UTF8 *End = At + Text.size();
  while (At != End) {
    const llvm::UTF8 *Next = At;
    llvm::UTF32 Character = 0;
    if (llvm::convertUTF8Sequence(&Next, End, &Character, llvm::strictConversion) == llvm::conversionOK &&
        llvm::sys::unicode::isPrintable(static_cast<int>(Character))) {
      Result.append(At, Next);
      At = Next;
    } else {
      Result += *At == '\t' ? "    " : "\\x" + llvm::utohexstr(*At, /*LowerCase=*/false, /*Width=*/2);
      ++At;
    }
  }
  return Result;
}

} // namespace revz
