#include "lib/shader/Marks.h"

#include <algorithm>

namespace revz {

/// A macro that a template sets has `$` in place of its own punctuation, which is mostly `@`.
static std::string asWritten(std::string Text) {
  std::ranges::replace(Text, '$', '@');
  return Text;
}

void markDirectives(const ShaderFiles &Files, uint32_t File, std::span<const Range> Skipped,
                    Preprocessed &Result) {
  const std::vector<Directive> &All = Files[File].Scanned->Directives;
  for (uint32_t Index = 0; Index < All.size(); ++Index) {
    const Directive &Each = All[Index];
    const bool IsBranch = Each.Kind == Directive::Role::Branch;
    const uint32_t Last = IsBranch ? Each.BodyEnd : Each.Begin;
    const auto Skip = std::ranges::upper_bound(Skipped, Last, {}, &Range::End);
    const bool IsRead = Skip == Skipped.end() || Skip->Begin > Each.Begin;
    if (IsBranch && IsRead)
      Result.TakenBranches.emplace(File, Index);
    if (IsBranch && (IsRead || File == 0))
      Result.Shader.Marks.push_back(
          {Op::Branch, asWritten(Each.Text), "", Files.locate(File, Each.End, Each.BodyEnd)});
    else if (Each.Kind == Directive::Role::Define && IsRead)
      Result.Shader.Marks.push_back(
          {Op::Define, Each.Name, asWritten(Each.Text), Files.locate(File, Each.Begin, Each.End)});
  }
}

void dropUnusedMarks(ShaderTokens &Shader) {
  std::vector<std::pair<uint32_t, uint32_t>> Used;
  for (const ShaderToken &Token : Shader.Tokens) {
    Used.emplace_back(Token.Written.File, Token.Written.Begin);
    if (Token.FromMacro)
      Used.emplace_back(Token.Spelled.File, Token.Spelled.Begin);
  }
  std::ranges::sort(Used);
  std::erase_if(Shader.Marks, [&](const ShaderMark &Mark) {
    const Range &Where = Mark.Where;
    const auto Next = std::ranges::lower_bound(Used, std::pair(Where.File, Where.Begin));
    return Where.File != 0 && Mark.Kind != Op::Include &&
           (Next == Used.end() || *Next >= std::pair(Where.File, Where.End));
  });
}

} // namespace revz
