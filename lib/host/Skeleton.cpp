#include "lib/host/SkeletonWriter.h"

#include <llvm/Support/SaveAndRestore.h>

namespace revz::host {

using namespace clang::tok;

Skeleton skeletonOf(const TokenView &View) { return SkeletonWriter(View).write(); }

Skeleton SkeletonWriter::write() && {
  Result.Pieces.reserve(View.size() + View.size() / 4);
  for (const TokenKind Kind : {kw_template, less, kw_class, comma, kw_auto, greater, kw_struct})
    put(Kind);
  declare({.Kind = Op::File});
  put(l_brace);
  members(Scope::Namespace);
  for (const TokenKind Kind : {r_brace, semi, eof})
    put(Kind);
  loseSkippedStatements();
  return std::move(Result);
}

/// Brackets are skipped where no value belongs, as in an attribute. If they hold a `;`, that was a mistake.
void SkeletonWriter::loseSkippedStatements() {
  for (At = 0; !at(eof);) {
    const uint32_t First = At, End = IsEntered[At] ? At + 1 : View.after(At);
    while (At < End && !at(semi))
      ++At;
    if (At > First && At < End)
      Result.Losses.push_back({First, End});
    At = End;
  }
}

void SkeletonWriter::take(TokenKind Kind) {
  const uint32_t End = at(eof) ? At : At + 1;
  Result.Pieces.push_back({.Kind = Kind, .Source = QualifiedName::of({At, End})});
  At = End;
}

void SkeletonWriter::take(Piece::Role Meaning, uint32_t End) {
  put(Meaning, QualifiedName::of({At, End}));
  At = End;
}

uint32_t SkeletonWriter::declare(const Declaration &Declared) {
  const auto Index = static_cast<uint32_t>(Result.Declarations.size());
  Result.Pieces.push_back({.Meaning = Piece::Declared, .DeclarationIndex = Index, .Source = Declared.Name});
  Result.Declarations.push_back(Declared);
  return Index;
}

void SkeletonWriter::brackets(TokenKind Opener, Action Inside) {
  constexpr unsigned LevelsPerBracket = 4;
  const llvm::SaveAndRestore Outer(Depth);
  const uint32_t End = View.after(At);
  IsEntered.set(At);
  deepen(LevelsPerBracket);
  take(Opener);
  const bool TooDeep = Depth > MaxLevels;
  if (TooDeep)
    lose(View.find(At), TooDeep);
  Inside();
  lose(View.find(At));
  take(Opener == l_paren ? r_paren : Opener == l_square ? r_square : r_brace);
  At = End;
}

void SkeletonWriter::separated(Action Element) {
  while (!View.closes(At)) {
    Element();
    lose(View.find(At, comma, semi));
    if ((skip(comma) || skip(semi)) && !View.closes(At))
      put(comma);
  }
}

void SkeletonWriter::visit(uint32_t Where, Action Read) {
  const llvm::SaveAndRestore Cursor(At, Where);
  Read();
}

void SkeletonWriter::lose(uint32_t End, bool TooDeep) {
  if (At < End)
    Result.Losses.push_back({At, End, TooDeep});
  At = std::max(At, End);
}

void SkeletonWriter::deepen(unsigned Levels) {
  Depth += Levels;
  Deepest = std::max(Deepest, Depth);
}

bool SkeletonWriter::isMacro(uint32_t Word) const {
  return View.is(Word, identifier) && looksLikeMacro(View.text(Word)) && !TypeNames.contains(View.text(Word));
}

bool SkeletonWriter::skip(TokenKind Kind) {
  const bool Found = at(Kind);
  At += Found;
  return Found;
}

} // namespace revz::host
