#include "lib/host/Conditionals.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz::host {

using namespace clang::tok;

std::string conditionOf(const Directive &Arm, const Scan &Scanned, std::string_view Text) {
  const std::span<const RawToken> Operands = Scanned.operandsOf(Arm);
  if (Operands.empty())
    return "";
  std::string Written(Text.substr(Operands.front().Begin, Arm.End - Operands.front().Begin));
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

static int bracketsOf(TokenKind Kind) {
  return isAny(Kind, l_paren, l_square, l_brace) - isAny(Kind, r_paren, r_square, r_brace);
}

namespace {

class Planner {
public:
  Planner(const Scan &Scanned, std::string_view Text, bool IsC)
      : Scanned(Scanned), Lines(Scanned.Directives), Text(Text), IsC(IsC), Result(Lines.size()),
        Balances(Lines.size() + 1) {}

  std::vector<Treatment> plan() && {
    // Inner conditionals first, since an arm's balance depends on theirs.
    for (auto Index = static_cast<uint32_t>(Lines.size()); Index-- > 0;) {
      if (Lines[Index].Kind == Directive::If)
        planConditional(Index);
      else if (Lines[Index].Kind == Directive::Define || Lines[Index].Kind == Directive::Undef)
        Result[Index].Kind = Treatment::Keep;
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
      for (uint32_t At = Lines[Line].CodeBefore; At < Lines[Line + 1].CodeBefore; ++At)
        Balance += bracketsOf(kindAt(At));
      if (Lines[++Line].Kind != Directive::If)
        continue;
      Balance += Balances[Line];
      while (Lines[Line].Kind != Directive::Endif)
        Line = Lines[Line].NextArm;
    }
    return Balance;
  }

  TokenKind kindAt(uint32_t At) const { return At < Scanned.Code.size() ? Scanned.Code[At].Kind : eof; }
  std::string_view textAt(uint32_t At) const {
    return At < Scanned.Code.size() ? Scanned.Code[At].in(Text) : "";
  }
  Extent codeOf(uint32_t Arm) const { return {Lines[Arm].CodeBefore, Lines[Lines[Arm].NextArm].CodeBefore}; }

  /// Whether the arms hold whole statements, declarations or designated elements.
  bool standAlone(const std::vector<uint32_t> &Arms, Extent All) const {
    bool EndsStatement = false, AreDesignated = true, EndsElement = kindAt(All.End) == comma;
    for (const uint32_t Arm : Arms) {
      const Extent Code = codeOf(Arm);
      if (balanceOf(Arm) != 0)
        return false;
      if (!Code)
        continue;
      const TokenKind Last = kindAt(Code.End - 1);
      EndsStatement |= isAny(Last, semi, r_brace, colon);
      EndsElement |= Last == comma;
      AreDesignated &= kindAt(Code.First) == period && Last == comma;
    }
    const uint32_t Before = All.First - 1;
    const bool BeginsStatement = isAny(kindAt(Before), eof, semi, l_brace, r_brace, r_paren, colon) ||
                                 textAt(Before) == "else" || textAt(Before) == "end" ||
                                 looksLikeMacro(textAt(Before));
    return AreDesignated || (BeginsStatement && EndsStatement && !EndsElement);
  }

  bool endsStatement(uint32_t At) const {
    return kindAt(At) == semi ||
           (kindAt(At) == r_brace && !isAny(kindAt(At + 1), semi, comma, r_paren, period));
  }

  /// The statement around the conditional from If to Endif, whose arms each open Balance brackets. None if
  /// it is long or holds another directive.
  std::optional<Extent> statementAround(uint32_t If, uint32_t Endif, int Balance) const {
    constexpr uint32_t MaxCopied = 400;
    const uint32_t Begin = Lines[If].CodeBefore, End = Lines[Endif].CodeBefore;
    const uint32_t Floor = If > 0 ? Lines[If - 1].CodeBefore : 0;
    const size_t Ceiling = Endif + 1 < Lines.size() ? Lines[Endif + 1].CodeBefore : Scanned.Code.size();
    Extent Whole{Begin, End};
    for (int Closed = 0; Whole.First > 0; --Whole.First) {
      const uint32_t At = Whole.First - 1;
      const bool OpensBlock =
          kindAt(At) == l_brace && (isAny(kindAt(At - 1), r_paren, semi, colon) ||
                                    llvm::is_contained({"else", "do", "const"}, textAt(At - 1)));
      const bool EndsElement = kindAt(At) == r_brace && kindAt(At + 1) == r_brace;
      if (Closed == 0 && (OpensBlock || (endsStatement(At) && !EndsElement)))
        break;
      if (At < Floor || Begin - At > MaxCopied)
        return std::nullopt;
      Closed = std::max(0, Closed - bracketsOf(kindAt(At)));
      Balance += bracketsOf(kindAt(At));
    }
    for (; Balance > 0 || !endsStatement(Whole.End - 1); ++Whole.End) {
      if (Whole.End >= Ceiling || Whole.End - End > MaxCopied || Balance < 0)
        return std::nullopt;
      Balance += bracketsOf(kindAt(Whole.End));
    }
    return Balance == 0 ? std::optional(Whole) : std::nullopt;
  }

  /// Whether all Live arms can be parsed, given the copies that this notes.
  bool merge(uint32_t If, uint32_t Endif, const std::vector<uint32_t> &Live) {
    const Extent All{Lines[If].CodeBefore, Lines[Endif].CodeBefore};
    if (!All || Live.size() <= 1 || standAlone(Live, All))
      return static_cast<bool>(All);
    if (llvm::any_of(Live, [&](uint32_t Arm) { return balanceOf(Arm) != Balances[If]; }))
      return false;
    const std::optional<Extent> Statement = statementAround(If, Endif, Balances[If]);
    if (!Statement)
      return false;
    for (const uint32_t Arm : llvm::drop_begin(Live))
      Result[Arm] = {.Suffix = {All.End, Statement->End}, .Prefix = {Statement->First, All.First}};
    return true;
  }

  void planConditional(uint32_t If) {
    std::vector<uint32_t> Arms, Live;
    bool IsDecided = false;
    uint32_t Endif = If;
    for (; Lines[Endif].Kind != Directive::Endif; Endif = Lines[Endif].NextArm) {
      Arms.push_back(Endif);
      const std::optional<bool> Value = IsDecided ? false : fixedValueOf(Lines[Endif]);
      if (Value != false)
        Live.push_back(Endif);
      IsDecided |= Value == true;
    }
    Balances[If] = Live.empty() ? 0 : balanceOf(Live.front());
    const bool Merges = merge(If, Endif, Live);
    for (const uint32_t Arm : Arms)
      Result[Arm].Kind = !Merges                          ? Treatment::Keep
                         : llvm::binary_search(Live, Arm) ? Treatment::Drop
                                                          : Treatment::Dead;
    Result[Endif].Kind = Merges ? Treatment::Drop : Treatment::Keep;
    if (!Merges && Lines[If].CodeBefore != Lines[Endif].CodeBefore &&
        Lines[Arms.back()].Kind == Directive::Elif)
      Result[Arms.back()].Kind = Treatment::Fallback;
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
