#include "lib/host/CrossCheck.h"

#include "lib/host/Conditionals.h"
#include "lib/source/Words.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/Support/FormatVariadic.h>

namespace revz::host {

/// Other kinds of depth, and the end of a resource's life, do not count.
static bool concernsDepth(std::string_view Name) {
  if (hasWord(Name,
              {"recursion", "nesting", "stack", "tree", "bit", "color", "colour", "release", "destroy"}))
    return false;
  return hasWord(Name, {"depth", "perspective", "ortho", "orthographic", "frustum", "projection", "lequal",
                        "gequal", "znear", "zfar", "zfunc", "zbuffer"}) ||
         mentions(Name,
                  {"compareop", "compare_op", "comparefunc", "compare_func", "comparison_", "comparisonfunc",
                   "polygonoffset", "clipcontrol", "gl_less", "gl_greater", "_d16", "_d24", "_d32"});
}

/// The first depth-related name of each run of tokens that did not come out of the preprocessor.
static void findUnexpanded(const SourceFile &File, const Scan &Scanned, const llvm::BitVector &IsAccounted,
                           const Expansion &Expanded, std::vector<Gap> &Gaps) {
  auto Use = Expanded.Tokens.begin();
  bool IsReported = false;
  for (const RawToken &Token : Scanned.Code) {
    IsReported &= !IsAccounted[Token.Begin];
    if (IsReported || IsAccounted[Token.Begin] || Token.Kind != tok::raw_identifier ||
        !concernsDepth(Token.in(File.text())))
      continue;
    Use = std::find_if(Use, Expanded.Tokens.end(),
                       [&](const CodeToken &Next) { return Next.Outer.End > Token.Begin; });
    const bool IsArgument = Use != Expanded.Tokens.end() && Use->Outer.Begin < Token.Begin;
    Gaps.push_back({{File.path(), Token.Begin, Token.End},
                    llvm::formatv(IsArgument ? "`{0}` is in an argument that its macro drops"
                                             : "`{0}` is in an inactive #if branch that splits a statement; "
                                               "select it with -D",
                                  Token.in(File.text()))});
    IsReported = true;
  }
}

/// Whether an #if around Line chooses between the two conventions, so that each arm is meant as it stands.
static bool isBehindSwitch(const Directive &Line, const Scan &Scanned, std::string_view Text) {
  return Line.Enclosing != Directive::None &&
         mentions(conditionOf(Scanned.Directives[Line.Enclosing], Scanned, Text), {"revers", "invert"});
}

/// A name has one definition at a time, so these cannot be parsed together as code is.
static void findInactiveMacros(const SourceFile &File, const Scan &Scanned,
                               const llvm::BitVector &IsAccounted, std::vector<Gap> &Gaps) {
  for (const Directive &Line : Scanned.Directives) {
    const std::span<const RawToken> Words = Scanned.operandsOf(Line);
    if (Line.Kind != Directive::Define || IsAccounted[Words[0].Begin])
      continue;
    const std::string_view Name = Words[0].in(File.text());
    const bool HoldsDepth = std::ranges::any_of(Words.subspan(1), [&](const RawToken &Word) {
      const std::string_view Text = Word.in(File.text());
      if (Word.Kind == tok::numeric_constant)
        return Text.find('.') != std::string_view::npos && concernsDepth(Name);
      return Word.Kind == tok::raw_identifier && concernsDepth(Text);
    });
    if (HoldsDepth && !isBehindSwitch(Line, Scanned, File.text()))
      Gaps.push_back(
          {{File.path(), Words[0].Begin, Words[0].End},
           llvm::formatv("this definition of `{0}` is in an inactive #if branch; select it with -D", Name)});
  }
}

static void findLost(const SourceFile &File, std::span<const CodeToken> Tokens, std::vector<Loss> Losses,
                     std::vector<Gap> &Gaps) {
  uint32_t Covered = 0;
  std::ranges::sort(Losses, {}, [](const Loss &Lost) { return std::pair(Lost.First, !Lost.TooDeep); });
  for (const Loss &Lost : Losses) {
    if (Lost.End <= Covered)
      continue;
    Covered = Lost.End;
    const std::span<const CodeToken> Run = Tokens.subspan(Lost.First, Lost.End - Lost.First);
    const auto Found = std::ranges::find_if(Run, [&](const CodeToken &Token) {
      return Lost.TooDeep || (Token.Kind == tok::identifier && concernsDepth(Token.Text));
    });
    if (Found == Run.end())
      continue;
    Gaps.push_back({{File.path(), Found->Written.Begin, Found->Written.End},
                    Lost.TooDeep
                        ? llvm::formatv("the code nests deeper than {0} levels", MaxLevels).str()
                        : llvm::formatv("the code around `{0}` could not be parsed", Found->Text).str()});
  }
}

std::vector<Gap> crossCheck(const SourceFile &File, uint32_t FileId, const Scan &Scanned,
                            const std::vector<Range> &Dead, const Expansion &Expanded,
                            const std::vector<Loss> &Losses) {
  if (const std::optional<Range> &Use = Expanded.Overflow)
    return {{Use->File == FileId ? Span{File.path(), Use->Begin, Use->End} : Span{File.path()},
             llvm::formatv("macros expand to more than {0} tokens in one use, or {1} in the file",
                           MaxTokensPerMacroUse, MaxExpandedTokens)}};
  llvm::BitVector IsAccounted(File.text().size());
  const auto Account = [&](const Range &Bytes) {
    if (Bytes.File == FileId)
      IsAccounted.set(Bytes.Begin, Bytes.End);
  };
  std::ranges::for_each(Dead, Account);
  std::ranges::for_each(Expanded.Consumed, Account);
  for (const CodeToken &Token : Expanded.Tokens)
    Account({Token.Spelled.File, Token.Spelled.Begin, Token.Spelled.Begin + 1});

  std::vector<Gap> Gaps;
  findUnexpanded(File, Scanned, IsAccounted, Expanded, Gaps);
  findInactiveMacros(File, Scanned, IsAccounted, Gaps);
  findLost(File, Expanded.Tokens, Losses, Gaps);
  std::ranges::sort(Gaps, {}, &Gap::Where);
  const auto Repeats =
      std::ranges::unique(Gaps, {}, [&](const Gap &Found) { return File.position(Found.Where.Begin).Line; });
  Gaps.erase(Repeats.begin(), Repeats.end());
  return Gaps;
}

} // namespace revz::host
