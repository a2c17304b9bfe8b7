// Namespaces, classes, enums and aliases.
#include "lib/host/SkeletonWriter.h"

#include <llvm/Support/SaveAndRestore.h>

namespace revz::host {

using namespace clang::tok;

void SkeletonWriter::members(Scope Where) {
  while (!View.closes(At))
    member(Where);
}

void SkeletonWriter::member(Scope Where) {
  At = View.afterAttributes(At);
  if (View.closes(At) || skip(semi) || skip(unknown) || skip(kw_export) || skipLabel())
    return;
  if (at(kw_inline) && View.is(At + 1, kw_namespace))
    ++At;
  if (at(kw_template))
    return skipTemplateHead();
  if (at(kw_using))
    return usingDeclaration();
  if (at(kw_namespace))
    return namespaceDefinition(At++);
  if (at(kw_extern) && View.is(At + 1, string_literal) && View.is(At + 2, l_brace)) {
    At += 2;
    return namespaceDefinition(At - 2);
  }
  if (at(kw_concept))
    return skipConstraint();
  if (at(kw_static_assert, kw__Static_assert, kw_asm)) {
    At = View.find(At, semi);
    return;
  }
  if (at(l_brace) && holdsStatements(At)) {
    function({.Whole = {At}}, Where);
    return;
  }
  if (declaration(Where))
    return;
  put(Piece::Type);
  declare({.Kind = Op::Unknown});
  put(equal);
  expression(AtComma | AtSecondOperand);
  put(semi);
  skip(comma);
}

/// `public:`, and Qt's `public slots:` and `signals:`, perhaps after a macro such as Q_OBJECT.
bool SkeletonWriter::skipLabel() {
  uint32_t Colon = At + (at(identifier) && View.is(At + 1, kw_public, kw_protected, kw_private));
  Colon += View.is(Colon, kw_public, kw_protected, kw_private);
  Colon += View.is(Colon, identifier) && !View.is(Colon + 2, numeric_constant);
  if (!View.is(Colon, colon))
    return false;
  At = Colon + 1;
  return true;
}

void SkeletonWriter::skipTemplateHead() {
  At = View.afterTemplateArguments(At + 1, Context::Declaration);
  skipRequiresClause();
}

void SkeletonWriter::skipRequiresClause() {
  for (bool More = skip(kw_requires); More; More = skip(ampamp) || skip(pipepipe)) {
    if (at(kw_requires, l_paren))
      skipConstraint();
    else
      At = View.name(At, Context::Declaration).End;
  }
}

/// `(...)`, `requires (T a) { a.run(); }` or a whole concept, none of which ever runs.
void SkeletonWriter::skipConstraint() {
  uint32_t End = View.after(At);
  if (at(kw_concept))
    End = View.find(At, semi);
  else if (const uint32_t Body = View.is(End, l_paren) ? View.after(End) : End;
           at(kw_requires) && View.is(Body, l_brace))
    End = View.after(Body);
  IsEntered.set(At, End);
  At = End;
}

/// The cursor is at the name. Namespaces and `extern "C"` blocks become classes.
void SkeletonWriter::namespaceDefinition(uint32_t First) {
  const llvm::SaveAndRestore Outer(Depth, Depth + 1);
  skip(kw_inline);
  const Extent Name{At, At + at(identifier)};
  const bool Nests = View.is(Name.End, coloncolon) && Depth < MaxLevels;
  At = Nests ? Name.End + 1 : View.find(At, l_brace, semi);
  if (!Nests && !at(l_brace))
    return;
  put(kw_struct);
  const uint32_t Index = declare({.Kind = Op::Namespace, .Whole = {First}, .Name = QualifiedName::of(Name)});
  if (Nests) {
    put(l_brace);
    namespaceDefinition(At);
    put(r_brace);
  } else {
    brackets(l_brace, [&] { members(Scope::Namespace); });
  }
  put(semi);
  finish(Index);
}

void SkeletonWriter::usingDeclaration() {
  const Extent Whole{At, View.find(At, semi)};
  const uint32_t Equal = View.afterAttributes(At + 2);
  if (View.is(At + 1, identifier) && View.is(Equal, equal)) {
    const Head Target = View.head(Equal + 1, Context::Declaration);
    alias({Op::Alias, Target.Flags, Whole, QualifiedName::of({At + 1, At + 2}), Target.Type});
  }
  put(semi);
  At = Whole.End;
}

/// The last name in `struct API ALIGNED(16) Camera final`.
QualifiedName SkeletonWriter::nameOfType(uint32_t Keyword, uint32_t End) const {
  QualifiedName Found;
  for (uint32_t Here = Keyword + 1; Here < End;) {
    const QualifiedName Next = View.name(Here, Context::Declaration);
    if (Next && !(Found && (View.text(Here) == "final" || View.text(Here) == "sealed")))
      Found = Next;
    Here = Next ? Next.End : View.after(Here);
  }
  return Found;
}

/// Leaves Start as the head of the first declarator after the closing brace, and gives Instance its type.
void SkeletonWriter::typeDefinition(Head &Start, Declaration &Instance) {
  const uint32_t Keyword = Start.End, Body = View.bodyOfType(Keyword);
  const uint32_t Colon = View.find(Keyword, colon, l_brace);
  const bool IsEnum = View.is(Keyword, kw_enum);
  Declaration Defined{.Kind = IsEnum ? Op::Enum : Op::Record,
                      .Whole = {Keyword, View.after(Body)},
                      .Name = nameOfType(Keyword, Colon),
                      .Bases = {Colon + 1, IsEnum ? 0 : Body}};
  Head First = View.head(Defined.Whole.End, Context::Declaration, QualifiedName::of({Keyword, Body}));
  if (!Defined.Name && Start.IsTypedef)
    Defined.Name = First.Declared;
  Instance.Type = Defined.Name;
  First.IsTypedef = Start.IsTypedef;
  Start = First;
  if (Defined.Name)
    TypeNames.insert(View.text(Defined.Name.Identifier.First));

  put(IsEnum ? kw_enum : kw_struct);
  declare(Defined);
  At = Body;
  brackets(l_brace, [&] { IsEnum ? separated([&] { enumerator(); }) : members(Scope::Class); });
  put(semi);
}

void SkeletonWriter::enumerator() {
  const Extent Name{At, At + at(identifier)};
  const uint32_t Index =
      declare({.Kind = Name ? Op::Enumerator : Op::Unknown, .Whole = Name, .Name = QualifiedName::of(Name)});
  const uint32_t Equal = View.find(At, equal, comma, semi);
  At = View.afterAttributes(Name.End);
  if (!View.is(Equal, equal))
    return;
  lose(Equal);
  take(equal);
  // The parentheses let a constant expression hold anything.
  put(l_paren);
  expression(AtComma);
  put(r_paren);
  finish(Index);
}

} // namespace revz::host
