#include "lib/host/Conditionals.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz::host {

using namespace clang::tok;

std::string conditionOf(const Directive &Arm, const Scan &Scanned, std::string_view Text) {
  const std::span<const RawToken> Operands = Scanned.operandsOf(Arm);
  if (Operands.empty())
    return "";
  const std::string Written(Text.substr(Operands.front().Begin, Arm.End - Operands.front().Begin));
  const std::string_view Keyword = Scanned.DirectiveTokens[Arm.Operands.First - 1].in(Text);
  if (!Keyword.ends_with("def"))
    return Written;
  return (Keyword.ends_with("ndef") ? "!defined(" : "defined(") + Written + ')';
}

bool isIncludeGuard(uint32_t Index, const Scan &Scanned, std::string_view Text) {
  const Directive &If = Scanned.Directives[Index], &Next = Scanned.Directives[Index + 1];
  const Directive &End = Scanned.Directives[If.NextArm];
  return If.CodeBefore == 0 && End.Kind == Directive::Endif && End.CodeBefore == Scanned.Code.size() &&
         Next.Kind == Directive::Define && Scanned.operandsOf(Next).size() <= 2 && End.CodeBefore > 0 &&
         conditionOf(If, Scanned, Text) == "!defined(" + std::string(Scanned.macroOf(Next, Text)) + ')';
}

namespace {

class Planner {
public:
  Planner(const Scan &Scanned, std::string_view Text, bool IsC)
      : Scanned(Scanned), Lines(Scanned.Directives), Text(Text), IsC(IsC),
        Result(Lines.size(), Treatment::Drop), Balances(Lines.size() + 1) {}

  std::vector<Treatment> plan() && {
    // Inner conditionals first, since an arm's balance depends on theirs.
    for (auto Index = static_cast<uint32_t>(Lines.size()); Index-- > 0;) {
      if (Lines[Index].Kind == Directive::If)
        planConditional(Index);
      else if (Lines[Index].Kind == Directive::Define || Lines[Index].Kind == Directive::Undef)
        Result[Index] = Treatment::Keep;
    }
    return std::move(Result);
  }

private:
  /// The value of a condition that no build can change. The other arm of `#ifdef __cplusplus` is C, or a
  /// shader's.
  std::optional<bool> fixedValueOf(const Directive &Arm) const {
    std::string Condition = conditionOf(Arm, Scanned, Text);
    llvm::erase_if(Condition, [](char C) { return C == ' ' || C == '\t' || C == '(' || C == ')'; });
    const llvm::StringRef Plain = Condition;
    if (Plain == "0" || Plain == "false" || (Plain.starts_with("0&&") && !Plain.contains("||")))
      return false;
    if (Plain == "1" || Plain == "true" || Arm.Kind == Directive::Else)
      return true;
    if (Plain == "defined__cplusplus" || Plain == "__cplusplus" || Plain == "!defined__cplusplus")
      return Plain.starts_with('!') == IsC;
    return std::nullopt;
  }

  /// How many more brackets an arm opens than it closes.
  int balanceOf(uint32_t Arm) const {
    int Balance = 0;
    for (uint32_t Line = Arm; Line != Lines[Arm].NextArm;) {
      for (uint32_t At = Lines[Line].CodeBefore; At < Lines[Line + 1].CodeBefore; ++At) {
        const TokenKind Kind = Scanned.Code[At].Kind;
        Balance += isAny(Kind, l_paren, l_square, l_brace) - isAny(Kind, r_paren, r_square, r_brace);
      }
      if (Lines[++Line].Kind != Directive::If)
        continue;
      Balance += Balances[Line];
      while (Lines[Line].Kind != Directive::Endif)
        Line = Lines[Line].NextArm;
    }
    return Balance;
  }

  /// Whether an arm holds whole statements, declarations or designated elements.
  bool standsAlone(uint32_t Arm) const {
    const uint32_t First = Lines[Arm].CodeBefore, End = Lines[Lines[Arm].NextArm].CodeBefore;
    if (First == End)
      return true;
    const TokenKind Last = Scanned.Code[End - 1].Kind;
    const bool IsDesignated = Scanned.Code[First].Kind == period && Last == comma;
    return balanceOf(Arm) == 0 && (IsDesignated || isAny(Last, semi, r_brace, colon));
  }

  /// Whether the conditional stands where a statement, declaration or element could begin.
  bool standsBetween(const Directive &If, const Directive &Endif) const {
    if (If.CodeBefore == 0)
      return true;
    const RawToken &Before = Scanned.Code[If.CodeBefore - 1];
    const bool EndsElement = Scanned.Code[Endif.CodeBefore - 1].Kind == comma;
    const bool InList =
        Endif.CodeBefore < Scanned.Code.size() && Scanned.Code[Endif.CodeBefore].Kind == comma;
    return !InList && (isAny(Before.Kind, semi, l_brace, r_brace, r_paren, colon) ||
                       (Before.Kind == comma && EndsElement) || Before.in(Text) == "else" ||
                       (Before.Kind == raw_identifier && looksLikeMacro(Before.in(Text))));
  }

  void planConditional(uint32_t If) {
    std::vector<uint32_t> Arms, Live;
    bool IsDecided = false;
    uint32_t End = If;
    for (; Lines[End].Kind != Directive::Endif; End = Lines[End].NextArm) {
      Arms.push_back(End);
      const std::optional<bool> Value = IsDecided ? false : fixedValueOf(Lines[End]);
      if (Value != false)
        Live.push_back(End);
      IsDecided |= Value == true;
    }
    const bool HasCode = Lines[If].CodeBefore != Lines[End].CodeBefore;
    const bool Merges =
        HasCode && (Live.size() <= 1 || (standsBetween(Lines[If], Lines[End]) &&
                                         llvm::all_of(Live, [&](uint32_t Arm) { return standsAlone(Arm); })));
    for (const uint32_t Arm : Arms)
      Result[Arm] = !Merges                          ? Treatment::Keep
                    : llvm::binary_search(Live, Arm) ? Treatment::Drop
                                                     : Treatment::Dead;
    Result[End] = Merges ? Treatment::Drop : Treatment::Keep;
    if (HasCode && !Merges && Lines[Arms.back()].Kind == Directive::Elif)
      Result[Arms.back()] = Treatment::Fallback;
    Balances[If] = Live.empty() ? 0 : balanceOf(Live.front());
  }

  const Scan &Scanned;
  const std::vector<Directive> &Lines;
  const std::string_view Text;
  const bool IsC;
  std::vector<Treatment> Result;
  std::vector<int> Balances; ///< Of each conditional, at its #if.
};

} // namespace

std::vector<Treatment> treatmentsOf(const Scan &Scanned, std::string_view Text, bool IsC) {
  return Planner(Scanned, Text, IsC).plan();
}

} // namespace revz::host
