#include "lib/rewrite/Comments.h"

#include "lib/rewrite/Rewriter.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace revz {
namespace {

using llvm::StringRef;

constexpr StringRef Tag = "revz:";

/// The next `{`, `}` or `;` outside comments and string literals, else the end of the text.
size_t nextPunctuation(StringRef Text, size_t At) {
  while ((At = Text.find_first_of("{};/\"'", At)) != StringRef::npos) {
    const StringRef Rest = Text.substr(At);
    if (Rest.starts_with("//")) {
      At = Text.find_first_of("\r\n", At);
    } else if (Rest.starts_with("/*")) {
      At = std::min(Text.find("*/", At + 2), Text.size()) + 2;
    } else if (Rest[0] == '"' || Rest[0] == '\'') {
      for (++At; At < Text.size() && Text[At] != Rest[0] && Text[At] != '\n'; ++At)
        At += Text[At] == '\\';
      ++At;
    } else if (Rest[0] == '/') {
      ++At;
    } else {
      return At;
    }
  }
  return Text.size();
}

/// Where the block that is open at At closes.
size_t blockEnd(StringRef Text, size_t At) {
  for (int Depth = 1; (At = nextPunctuation(Text, At)) < Text.size(); ++At) {
    Depth += int(Text[At] == '{') - int(Text[At] == '}');
    if (Depth == 0)
      break;
  }
  return At;
}

StringRef takeWord(StringRef &Rest) {
  Rest = Rest.ltrim(" \t");
  const StringRef Word = Rest.take_while([](char Letter) { return llvm::isAlnum(Letter) || Letter == '-'; });
  Rest = Rest.drop_front(Word.size());
  return Word;
}

class CommentReader {
public:
  explicit CommentReader(const SourceFile &File)
      : File(File), Text(File.text()), Leader(commentLeader(File)) {}

  std::vector<Comment> readAll() const {
    std::vector<Comment> Found;
    for (size_t At = Text.find(Tag); At != StringRef::npos; At = Text.find(Tag, At + 1)) {
      const std::optional<uint32_t> Begin = leaderBefore(At);
      if (!Begin)
        continue;
      if (!Found.empty())
        Found.back().Where.End = std::min(Found.back().Where.End, *Begin);
      Found.push_back(read(*Begin, At + Tag.size()));
    }
    return Found;
  }

private:
  std::optional<uint32_t> leaderBefore(size_t At) const {
    const StringRef Before = Text.take_front(At).rtrim(" \t");
    // `revz::name` is C++ in a comment.
    if (Leader.empty() || Text.substr(At).starts_with("revz::"))
      return std::nullopt;
    if (Before.ends_with(Leader) || (Leader == "//" && Before.ends_with("/*")))
      return Before.size() - Leader.size();
    return std::nullopt;
  }

  Comment read(uint32_t Begin, size_t Words) const {
    uint32_t End = File.lineEnd(Begin);
    StringRef Rest = Text.slice(Words, End);
    if (Text.substr(Begin).starts_with("/*") && Rest.contains("*/"))
      End = Words + Rest.find("*/") + 2;

    Comment Result{.Where = {File.path(), Begin, End}};
    Result.Says = llvm::StringSwitch<Verb>(takeWord(Rest))
                      .Case("allow", Verb::Allow)
                      .Case("forward", Verb::Forward)
                      .Case("pending", Verb::Pending)
                      .Default(Verb::Unknown);
    if (Result.Says == Verb::Allow || Result.Says == Verb::Pending) {
      do
        Result.Rules.push_back(takeWord(Rest).str());
      while (Rest.consume_front(","));
    }
    Result.InPart = Rest.starts_with(InPartNote);
    Result.Scope = Result.Says == Verb::Forward ? blockScope(Result.Where) : lineScope(Result.Where);
    return Result;
  }

  /// A quote or backslash beside the comment only carries a string literal or a macro on.
  bool standsAlone(const Span &Where) const {
    return Text.slice(File.lineStart(Where.Begin), Where.Begin).trim(" \t\"").empty() &&
           Text.slice(Where.End, File.lineEnd(Where.Begin)).trim(" \t\\").empty();
  }

  StringRef lineAt(uint32_t Start) const { return Text.slice(Start, File.lineEnd(Start)).trim(" \t"); }

  uint32_t nextLine(uint32_t Offset) const {
    return std::min(File.lineEnd(Offset) + lineBreakAt(File, Offset).size(), Text.size());
  }

  uint32_t nextCodeLine(uint32_t Offset) const {
    do
      Offset = nextLine(Offset);
    while (Offset < Text.size() && lineAt(Offset).starts_with(Leader));
    return Offset;
  }

  Span lineScope(const Span &Where) const {
    if (!standsAlone(Where))
      return {File.path(), File.lineStart(Where.Begin), File.lineEnd(Where.Begin)};
    const uint32_t First = nextCodeLine(Where.Begin);
    uint32_t Last = First;
    while (lineAt(Last).ends_with("\\") && nextLine(Last) < Text.size())
      Last = nextLine(Last);
    return {File.path(), First, std::max(First, File.lineEnd(Last))};
  }

  /// The function or block that the comment heads, else the rest of the block it is in, else the file.
  Span blockScope(const Span &Where) const {
    Span Scope = lineScope(Where);
    const StringRef Line = lineAt(Scope.Begin);
    const bool Attached = !Line.empty() && !Line.starts_with("#");
    const size_t Next = nextPunctuation(Text, Scope.Begin);
    const bool IsLoop = Line.starts_with("for ") || Line.starts_with("for(");
    if (Attached && (IsLoop || Text.substr(Next).starts_with("{"))) {
      const size_t Open = IsLoop ? std::min(Text.find('{', Next), Text.size()) : Next;
      Scope.End = std::max<uint32_t>(Scope.End, blockEnd(Text, Open + 1));
    } else if (!standsAlone(Where)) {
      return Scope;
    } else if (Leader != "//" || nextPunctuation(Text, 0) > Where.Begin) {
      return {File.path(), 0, static_cast<uint32_t>(Text.size())};
    } else if (const size_t End = blockEnd(Text, Scope.Begin); End < Text.size() || !Attached) {
      Scope.End = End;
    }
    return Scope;
  }

  const SourceFile &File;
  StringRef Text;
  StringRef Leader;
};

} // namespace

bool Comment::covers(const Site &Place) const {
  // A person may write a comment after the last line of a site. A migration marks the first.
  const bool InScope =
      Scope.contains(Place.Where.front()) || (Says != Verb::Pending && Scope.contains(Place.Where.back()));
  return InScope && (Says == Verb::Forward || std::ranges::find(Rules, Place.Rule) != Rules.end());
}

std::string_view commentLeader(const SourceFile &File) {
  const std::string Extension = extensionOf(File.path());
  if (isOneOf(Extension, {"werl", "wefx", "wemt", "wepp", "wescene", "yaml", "yml", "toml", "cmake"}) ||
      fileNameOf(File.path()) == "CMakeLists.txt")
    return "#";
  const bool IsBinary = File.text().find('\0') != std::string::npos;
  return IsBinary || isOneOf(Extension, {"json", "xml", "csproj", "vcxproj"}) ? "" : "//";
}

std::vector<Comment> readComments(const SourceFile &File) { return CommentReader(File).readAll(); }

uint32_t joinedLineStart(const SourceFile &File, uint32_t Offset) {
  uint32_t Start = File.lineStart(Offset);
  while (Start > 0 && StringRef(File.text()).take_front(File.lineEnd(Start - 1)).rtrim(" \t").ends_with("\\"))
    Start = File.lineStart(Start - 1);
  return Start;
}

} // namespace revz
