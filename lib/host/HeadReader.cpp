// Finds the type and the name among a declaration's keywords and unknown macros.
#include "lib/host/TokenView.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz::host {

using namespace clang::tok;

/// Export macros, calling conventions and SAL annotations.
static bool looksLikeAnnotation(llvm::StringRef Name) {
  static constexpr llvm::StringLiteral Endings[] = {
      "API",    "APIENTRY", "EXPORT", "CALL",  "CALLBACK", "CALLTYPE", "DECLSPEC",  "CONV",
      "INLINE", "_ATTR",    "DECL",   "CONST", "_",        "RESTRICT", "NODISCARD", "CONSTEXPR"};
  return looksLikeMacro(Name) &&
         llvm::any_of(Endings, [&](llvm::StringRef Ending) { return Name.ends_with(Ending); });
}

static bool isSpecifier(TokenKind Kind) {
  return isAny(Kind, kw_const, kw_constexpr, kw_static, kw_typedef, kw_volatile, kw_extern, kw_inline,
               kw_virtual, kw_explicit, kw_friend, kw_mutable, kw_register, kw_thread_local, kw_consteval,
               kw_constinit, kw_typename, kw_restrict, kw__Thread_local, kw__Noreturn, kw__Atomic,
               kw___thread, kw___forceinline, kw___cdecl, kw___stdcall, kw___fastcall, kw___vectorcall,
               kw___unaligned, kw__Nonnull, kw__Nullable, kw___extension__, kw_public, kw_struct, kw_class,
               kw_union, kw_enum);
}

class TokenView::HeadReader {
public:
  HeadReader(const TokenView &View, uint32_t At, Context Where, QualifiedName KnownType)
      : View(View), Where(Where), At(At), TypeIsSettled(KnownType) {
    Result.First = At;
    Result.Type = KnownType;
  }

  Head read() {
    constexpr unsigned MaxWords = 32;
    for (unsigned Words = 0; Words < MaxWords; ++Words) {
      At = View.afterAttributes(At);
      if (!(View.is(At, identifier) ? readName() : readKeyword() || readPointer() || readName()))
        break;
    }
    (Result.Type ? Result.Declared : Result.Type) = Last;
    Result.End = At;
    return Result;
  }

private:
  bool readKeyword() {
    const TokenKind Kind = View.kind(At);
    if (isBuiltinType(Kind)) {
      Result.Type = QualifiedName::of({HasBuiltinType ? Result.Type.First : At, At + 1});
      Last = {};
      HasBuiltinType = TypeIsSettled = true;
    } else if (!isSpecifier(Kind)) {
      return false;
    } else if (isAny(Kind, kw_struct, kw_class, kw_union, kw_enum) && View.bodyOfType(At)) {
      Result.DefinesType = Result.HasKeyword = true;
      return false;
    }
    Result.HasKeyword = true;
    Result.IsTypedef |= Kind == kw_typedef;
    Result.IsExtern |= Kind == kw_extern;
    Result.Flags |= isAny(Kind, kw_const, kw_constexpr) ? Const : Kind == kw_static ? Static : 0;
    At += 1 + (Kind == kw_extern && View.is(At + 1, string_literal));
    if (Kind == kw_explicit && View.is(At, l_paren))
      At = View.after(At);
    return true;
  }

  bool readPointer() {
    const TokenKind Kind = View.kind(At);
    const bool IsProduct = Last && (Result.Flags & (Pointer | Reference)) && !isMacro(Last);
    if (!isAny(Kind, star, amp, ampamp, ellipsis) || !(Result.Type || Last) || IsProduct)
      return false;
    settle();
    TypeIsSettled = true;
    Result.Flags |= Kind == star ? Pointer : Kind == ellipsis ? 0 : Reference;
    ++At;
    return true;
  }

  bool readName() {
    const QualifiedName Next = View.name(At, Where);
    if (!Next)
      return false;
    At = Next.End;
    // The `GUARDED_BY(Lock)` of `int Count GUARDED_BY(Lock)`.
    const bool Trails = isMacro(Next) && TypeIsSettled && Last && !isMacro(Last);
    if (isMacro(Next) && View.is(At, l_paren) && (Trails || annotatesWhatFollows(Next))) {
      At = View.after(At);
    } else if (!Trails) {
      settle();
      Last = Next;
    }
    return true;
  }

  /// `_In_reads_(4) float *Values`, `static ALIGNED(16) Matrix View`. At is the parenthesis.
  bool annotatesWhatFollows(QualifiedName Macro) const {
    const uint32_t Next = View.after(At);
    if (Macro.First == Result.First && !View.text(Macro.First).ends_with('_'))
      return false;
    if (isBuiltinType(View.kind(Next)) || View.is(Next, kw_const))
      return !Result.Type && !Last;
    return View.is(Next, identifier) && !View.startsLine(Next) && View.text(Next) != "override";
  }

  /// Another word follows the last name, so that is the type or a macro.
  void settle() {
    const bool IsBetter = Last && !TypeIsSettled && !looksLikeAnnotation(View.text(Last.First)) &&
                          (isMacro(Result.Type) || !isMacro(Last));
    if (!Result.Type || IsBetter)
      Result.Type = Last;
    Last = {};
  }

  bool isMacro(QualifiedName Name) const {
    return Name.End == Name.First + 1 && looksLikeMacro(View.text(Name.First));
  }

  const TokenView &View;
  const Context Where;
  uint32_t At;
  Head Result;
  QualifiedName Last;
  bool TypeIsSettled;
  bool HasBuiltinType = false;
};

Head TokenView::head(uint32_t At, Context Where, QualifiedName KnownType) const {
  return HeadReader(*this, At, Where, KnownType).read();
}

} // namespace revz::host
