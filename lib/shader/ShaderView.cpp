#include "lib/shader/ShaderView.h"

#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <numeric>

namespace revz {

ShaderView::ShaderView(const ShaderTokens &Shader) : Shader(Shader), Partner(Shader.Tokens.size()) {
  std::iota(Partner.begin(), Partner.end(), 0);
  std::vector<uint32_t> Open;
  const auto Innermost = [&] { return Open.empty() ? '\0' : Shader.Tokens[Open.back()].Text[0]; };
  for (uint32_t At = 0; At < size(); ++At) {
    const char First = Shader.Tokens[At].Text[0];
    if (First == '(' || First == '[' || First == '{') {
      Open.push_back(At);
      continue;
    }
    // A stray parenthesis must not cost the functions after it.
    while (First == '}' && !Open.empty() && Innermost() != '{')
      Open.pop_back();
    if ((First == ')' && Innermost() == '(') || (First == ']' && Innermost() == '[') ||
        (First == '}' && Innermost() == '{')) {
      Partner[Open.back()] = At;
      Open.pop_back();
    }
  }
}

bool ShaderView::looksLikeMacro(uint32_t At) const {
  const std::string_view Name = (*this)[At];
  return isIdentifier(At) && Name.size() > 2 &&
         (llvm::none_of(Name, llvm::isLower) || Name[0] == '@' || Name[0] == '$');
}

uint32_t ShaderView::skipTemplateArguments(uint32_t At) const {
  constexpr uint32_t MostTokens = 64;
  if ((*this)[At] != "<")
    return At;
  int Depth = 0;
  for (uint32_t Next = At; Next < At + MostTokens; Next = skip(Next)) {
    const std::string_view Text = (*this)[Next];
    if (Text == "<" || Text == ">" || Text == ">>")
      Depth += Text == "<" ? 1 : -static_cast<int>(Text.size());
    else if (!isIdentifier(Next) && !isNumber(Next) &&
             !isOneOf(Text, {",", "::", ":", "|", "=", "(", "[", "*", "/", "+"}))
      return At;
    if (Depth <= 0)
      return Depth == 0 ? Next + 1 : At;
  }
  return At;
}

uint32_t ShaderView::skipQualifiedName(uint32_t At) const {
  for (++At;; At += 2) {
    if (const uint32_t After = skipTemplateArguments(At); (*this)[After] == "::")
      At = After;
    if ((*this)[At] != "::" || !isIdentifier(At + 1))
      return At;
  }
}

uint32_t ShaderView::skipCallee(uint32_t At) const {
  const uint32_t Name = skipQualifiedName(At);
  uint32_t After = skipTemplateArguments(Name);
  // In `f(a < b, c > (d))` these are comparisons.
  if (After > Name + 3 && !isNumericType((*this)[Name + 1]) && !isNumber(Name + 1) &&
      !llvm::isUpper((*this)[Name + 1][0]))
    return Name;
  while ((*this)[After] == "[")
    After = skip(After);
  return (*this)[After] == "(" ? After : Name;
}

uint32_t ShaderView::find(TokenRange Within, std::initializer_list<std::string_view> Wanted) const {
  uint32_t At = Within.Begin;
  while (At < Within.End && !isOneOf((*this)[At], Wanted))
    At = isIdentifier(At) ? skipCallee(At) : skip(At);
  return std::min(At, Within.End);
}

std::vector<TokenRange> ShaderView::splitAtCommas(TokenRange List) const {
  std::vector<TokenRange> Items;
  for (uint32_t Begin = List.Begin; Begin < List.End; Begin = Items.back().End + 1)
    Items.push_back({Begin, find({Begin, List.End}, {","})});
  return Items;
}

bool isNumericType(std::string_view Name) {
  llvm::StringRef Base = llvm::StringRef(Name).rtrim("1234x");
  if (Base.ends_with("vec") || Base.ends_with("mat"))
    return Base.size() <= 6 && Base.size() < Name.size();
  if (const llvm::StringRef Shape = llvm::StringRef(Name).substr(Base.size());
      Shape.size() > 1 && Shape[1] != 'x')
    return false;
  if (Base.consume_back("_t"))
    Base = Base.rtrim("123468");
  return isOneOf(Base, {"float", "half", "fixed", "real", "double", "int", "uint", "bool", "dword",
                        "min16float", "min10float", "min16int", "min12int", "min16uint"});
}

} // namespace revz
