#include "lib/shader/Templating.h"

#include "lib/shader/RawLexer.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <optional>

namespace revz {

using llvm::StringRef;

static bool isWordCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

static StringRef takeWord(StringRef &Rest) {
  const StringRef Word = Rest.ltrim().take_while(isWordCharacter);
  Rest = Rest.ltrim().drop_front(Word.size()).ltrim();
  return Word;
}

/// `#include "a"`, `#import <a>`, `#pragma include(a)`, `//!include a`, `@include 'a'`, `[Include_Library
/// a]`, and Slang's `import a;`.
static std::optional<IncludeLine> readInclude(const StringRef Line) {
  StringRef Rest = Line;
  if (Rest.consume_front("import ") && Rest.ends_with(";"))
    return IncludeLine{Rest.substr(Rest.rfind('.') + 1).trim("; ").str() + ".slang",
                       static_cast<uint32_t>(Line.size())};
  if (!Rest.consume_front("//!") && !Rest.consume_front("//@")) {
    if (!StringRef("#@$%[").contains(Rest.front()))
      return std::nullopt;
    Rest = Rest.drop_front();
  }
  Rest.consume_front("#");
  StringRef Word = takeWord(Rest);
  if (Word == "pragma")
    Word = takeWord(Rest);
  if (!isOneOf(Word.lower(), {"include", "import", "moj_import", "include_library", "include_with_pragmas"}))
    return std::nullopt;
  const bool IsBracketed = Rest.consume_front("(") || Line.front() == '[';
  const bool IsQuoted = !Rest.empty() && StringRef("\"'<").contains(Rest.front());
  const StringRef Stops = IsQuoted ? "\"'>" : IsBracketed ? ")]" : " \t;";
  const StringRef Spelling = Rest.drop_front(IsQuoted).take_until([&](char C) { return Stops.contains(C); });
  if (Spelling.empty())
    return std::nullopt;
  const size_t End = std::min<size_t>(Spelling.end() - Line.begin() + IsQuoted + IsBracketed, Line.size());
  return IncludeLine{Spelling.str(), static_cast<uint32_t>(End)};
}

/// The length of the `${x}` or `{{ x }}` at the front of Text, or 0.
static size_t bracedPlaceholderLength(StringRef Text) {
  StringRef Rest = Text;
  const StringRef Closer = Rest.consume_front("${") ? "}" : Rest.consume_front("{{") ? "}}" : "";
  Rest = Rest.ltrim(' ');
  if (Closer.empty() || Rest.empty() || !(llvm::isAlpha(Rest.front()) || Rest.front() == '_'))
    return 0;
  Rest = Rest.drop_while([](char C) { return isWordCharacter(C) || C == '.'; }).ltrim(' ');
  return Rest.consume_front(Closer) ? Text.size() - Rest.size() : 0;
}

static bool isTemplateControl(StringRef Line) {
  if (Line.contains("*/"))
    return false;
  if (Line.starts_with("{%") || Line.starts_with("<%") || bracedPlaceholderLength(Line) == Line.size())
    return true;
  if (!Line.consume_front("@") && !Line.consume_front("$"))
    return false;
  const StringRef Word = takeWord(Line);
  return Line.empty() || Line == "@" || Word.starts_with("end") ||
         isOneOf(Word, {"foreach", "for", "if", "elif", "else", "input", "output", "vs", "fs", "cs", "block",
                        "include_block", "program", "module", "ctype", "header"});
}

static void renamePlaceholders(std::string &Text) {
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Text[At] == '@')
      Text[At] = '$';
    if (Text[At] != '$' && Text[At] != '{')
      continue;
    const size_t End = At + bracedPlaceholderLength(StringRef(Text).substr(At));
    for (size_t Inside = At; Inside < End; ++Inside)
      if (!isWordCharacter(Text[Inside]))
        Text[Inside] = '$';
  }
}

void replaceWithPragma(std::string &Text, size_t Begin, size_t End) {
  blank(Text, Begin, End);
  Text.replace(Begin, 7, "#pragma");
}

std::map<uint32_t, IncludeLine> removeTemplating(std::string &Text) {
  std::map<uint32_t, IncludeLine> Includes;
  for (size_t Begin = 0, End = 0; Begin < Text.size(); Begin = End + 1) {
    End = std::min(Text.find('\n', Begin), Text.size());
    const StringRef Line = StringRef(Text).slice(Begin, End).trim();
    if (Line.empty())
      continue;
    const auto Offset = static_cast<uint32_t>(Line.data() - Text.data());
    // In Shift-JIS and GBK a character may end in the byte of `\`, which would join the next line.
    if (Line.size() > 1 && Line.back() == '\\' && !llvm::isASCII(Line.drop_back().back()))
      Text[Offset + Line.size() - 1] = ' ';
    if (std::optional<IncludeLine> Include = readInclude(Line)) {
      Include->End += Offset;
      replaceWithPragma(Text, Offset, Include->End);
      Includes.emplace(Offset, std::move(*Include));
    } else if (isTemplateControl(Line)) {
      blank(Text, Offset, End);
    }
  }
  renamePlaceholders(Text);
  return Includes;
}

} // namespace revz
