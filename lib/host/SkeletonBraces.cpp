// Braces where a value belongs: lists and lambdas.
#include "lib/host/SkeletonWriter.h"

#include <llvm/Support/SaveAndRestore.h>

namespace revz::host {

using namespace clang::tok;

void SkeletonWriter::list(QualifiedName Type) {
  // No depth logic hides in a mesh or font, and some have millions of numbers.
  constexpr uint32_t LongestTable = 4096;
  const uint32_t End = View.after(At);
  if (End - At > LongestTable) {
    uint32_t Here = At;
    while (Here < End && View.is(Here, numeric_constant, char_constant, comma, minus, l_brace, r_brace))
      ++Here;
    if (Here == End)
      return take(Piece::Opaque, End);
  }
  put(Piece::Type, Type);
  brackets(l_brace, [&] { separated([&] { listElement(); }); });
}

/// An array's `[2] =` is written as a field's designator.
void SkeletonWriter::listElement() {
  const llvm::SaveAndRestore Outer(Depth);
  const auto AfterDesignator = [&](uint32_t Here) {
    return View.is(Here, l_square) || (View.is(Here, period) && !View.closes(Here + 1))
               ? View.after(Here + View.is(Here, period))
               : Here;
  };
  uint32_t End = At;
  for (; AfterDesignator(End) != End && Depth <= MaxLevels; deepen(1))
    End = AfterDesignator(End);
  if (End > At && (View.is(End, equal) || (at(period) && View.is(End, l_brace)))) {
    while (At < End) {
      const uint32_t Next = AfterDesignator(At);
      at(period) ? take(period) : put(period);
      take(Piece::Value, Next);
    }
    put(equal);
    skip(equal);
  }
  expression(AtComma);
}

bool SkeletonWriter::holdsStatements(uint32_t Open) const {
  return !View.closes(View.find(Open + 1, semi, kw_if, kw_for, kw_while, kw_switch));
}

/// Also stands for a bare block where a value should be. Captures with a value open the body as variables.
void SkeletonWriter::lambda() {
  const uint32_t Opener = At;
  Result.Pieces.push_back({.Kind = l_square, .Source = QualifiedName::of({At, At + 1})});
  put(r_square);
  if (at(l_square))
    At = View.afterTemplateArguments(View.after(At), Context::Declaration);
  parameters();
  functionSuffix();
  if (!at(l_brace)) {
    put(l_brace);
    return put(r_brace);
  }
  block([&] {
    if (View.is(Opener, l_square) && Depth <= MaxLevels)
      visit(Opener + 1, [&] { captures(); });
  });
}

void SkeletonWriter::captures() {
  for (; !View.closes(At); skip(comma)) {
    const NodeFlag Flags = skip(amp) ? Reference : NodeFlag();
    if (at(identifier) && View.is(At + 1, equal, l_paren, l_brace)) {
      const Extent Name{At, At + 1};
      At = Name.End;
      variable({.Flags = Flags, .Whole = Name, .Name = QualifiedName::of(Name)}, Scope::Block);
      put(semi);
    }
    At = View.find(At, comma);
  }
}

} // namespace revz::host
