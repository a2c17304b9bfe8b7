#include "lib/host/Lowering.h"

#include <clang/AST/DeclTemplate.h>

namespace revz::host {

using llvm::dyn_cast;

ParsedTokens Lowering::file(const clang::DeclContext &TranslationUnit) {
  Nodes Declarations;
  for (const clang::Decl *Top : TranslationUnit.decls())
    if (const auto *Template = dyn_cast<clang::ClassTemplateDecl>(Top))
      members(*Template->getTemplatedDecl(), Declarations);

  ParsedTokens Result{{Declarations.begin(), Declarations.end()}, Shape.Losses};
  for (const auto [Index, Source] : llvm::enumerate(Shape.Pieces))
    if (Source.Meaning != Piece::Syntax && Source.Source && !IsLowered[Index])
      Result.Losses.push_back({Source.Source.First, Source.Source.End});
  return Result;
}

const Piece &Lowering::pieceAt(clang::SourceLocation Location) {
  static constexpr Piece None;
  const size_t Index = Location.getRawEncoding() - Start.getRawEncoding();
  if (Index >= Shape.Pieces.size())
    return None;
  IsLowered[Index] = true;
  return Shape.Pieces[Index];
}

void Lowering::members(const clang::DeclContext &Owner, Nodes &Out) {
  for (const clang::Decl *Member : Owner.decls())
    if (!Member->isImplicit())
      declaration(*Member, Out);
}

void Lowering::declaration(const clang::Decl &Source, Nodes &Out) {
  const Piece &Name = pieceAt(Source.getLocation());
  if (Name.Meaning != Piece::Declared)
    return;
  const Declaration &Declared = Shape.Declarations[Name.DeclarationIndex];
  if (Declared.Kind == Op::Unknown)
    return contents(Source, Out);

  if (View.is(Declared.Name.First, tok::l_square) && Declared.Name)
    bindings(Declared.Name, Out);

  const std::string Text = Writer.spell(Declared.Name.Identifier);
  const std::string Type = Writer.spellType(Declared.Type) + Writer.spell(Declared.Dimensions);
  NodeData Data =
      Writer.describe({Declared.Kind, Text, Type, Declared.Whole, Declared.Name.Identifier, Declared.Flags});

  Nodes Children;
  const bool TakesTags = llvm::is_contained({Op::Record, Op::Function, Op::Param, Op::Var}, Declared.Kind);
  if (TakesTags)
    tags(Declared, Children);
  if (TakesTags && Decorate && Declared.Name)
    llvm::append_range(Children, Decorate(Declared.Name.Identifier.First, Data));
  contents(Source, Children);
  Out.push_back(Writer.add(Data, Declared.Whole, Children));
}

/// `auto [Near, Far] = planes()` declares Near and Far with no value, and then `[Near,Far]` with it.
void Lowering::bindings(Extent Names, Nodes &Out) {
  for (uint32_t At = Names.First; At < Names.End; ++At)
    if (View.is(At, tok::identifier))
      Out.push_back(Writer.add({Op::Var, View.text(At), "auto", {At, At + 1}}));
}

void Lowering::contents(const clang::Decl &Source, Nodes &Out) {
  const clang::Expr *Value = nullptr;
  if (const auto *Variable = dyn_cast<clang::VarDecl>(&Source))
    Value = Variable->getInit();
  else if (const auto *Field = dyn_cast<clang::FieldDecl>(&Source))
    Value = Field->getInClassInitializer();
  else if (const auto *Enumerator = dyn_cast<clang::EnumConstantDecl>(&Source))
    Value = Enumerator->getInitExpr();
  else if (const auto *Function = dyn_cast<clang::FunctionDecl>(&Source))
    parametersAndBody(*Function, Out);
  else if (const auto *Type = dyn_cast<clang::TagDecl>(&Source))
    members(*Type, Out);
  if (Value)
    Out.push_back(expression(Value));
}

void Lowering::parametersAndBody(const clang::FunctionDecl &Function, Nodes &Out) {
  for (const clang::ParmVarDecl *Parameter : Function.parameters())
    declaration(*Parameter, Out);
  if (const clang::Stmt *Body = Function.getBody())
    Out.push_back(statement(Body));
}

/// The qualifier of `A<B>::f` as `A`.
static std::string withoutTemplateArguments(std::string_view Name) {
  std::string Plain;
  int Depth = 0;
  for (const char Character : Name) {
    Depth += Character == '<';
    if (Depth == 0)
      Plain += Character;
    Depth -= Character == '>';
  }
  return Plain;
}

void Lowering::tags(const Declaration &Declared, Nodes &Out) {
  const QualifiedName &Name = Declared.Name;
  if (Name.Identifier.First > Name.First + 1) {
    const Extent Scope{Name.First, Name.Identifier.First - 1};
    Out.push_back(Writer.add({Op::Tag, "scope", withoutTemplateArguments(Writer.spellType(Scope)), Scope}));
  }
  if (Declared.IsExtern && Declared.Kind == Op::Var)
    Out.push_back(Writer.add({Op::Tag, "extern", "", Name}));
  for (uint32_t At = Declared.Bases.First; At < Declared.Bases.End;) {
    const QualifiedName Base = View.name(At, TokenView::Context::Declaration);
    if (Base)
      Out.push_back(Writer.add({Op::Tag, "base", Writer.spellType(Base), Base}));
    At = Base ? Base.End : View.after(At);
  }
}

} // namespace revz::host
