#include "lib/host/Expansion.h"

#include "lib/host/ClangSession.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/MacroInfo.h>
#include <llvm/ADT/StringExtras.h>

namespace revz::host {

using clang::SourceLocation;

std::string preambleOf(const std::vector<std::string> &Defines, bool IsC) {
  std::string Text = "#define _Pragma(Text)\n#define __pragma(...)\n";
  if (!IsC)
    Text += "#define __cplusplus 202002L\n";
  for (const llvm::StringRef Define : Defines) {
    const auto [Name, Value] = Define.substr(0, Define.find_first_of("\r\n")).rtrim("\\ ").split('=');
    Text += ("#define " + Name + " " + (Define.contains('=') ? Value : "1") + "\n").str();
  }
  return Text;
}

/// Rules know an API by its names, also where the project holds a copy of its header or its own loader.
static bool isApiName(llvm::StringRef Name, const clang::MacroInfo &Macro) {
  if (Macro.isFunctionLike() || Macro.getNumTokens() == 0)
    return false;
  if (Name.consume_front("gl") || Name.consume_front("vk"))
    return !Name.empty() && llvm::isUpper(Name[0]);
  const clang::Token &Value = Macro.getReplacementToken(0);
  return Name == "NULL" || (Name.starts_with("GL_") && Value.is(tok::numeric_constant) &&
                            llvm::StringRef(Value.getLiteralData(), Value.getLength()).starts_with("0x"));
}

/// A release build's `#define CHECK(call) (void)0` would hide code that the other builds run. A macro that
/// repeats an argument very often could fill the memory in a single step.
static bool isBetterLeftAsCall(const clang::MacroInfo &Macro) {
  constexpr std::ptrdiff_t MaxUsesOfParameters = 256;
  const std::ptrdiff_t Uses = llvm::count_if(Macro.tokens(), [&](const clang::Token &Token) {
    return Token.getIdentifierInfo() && Macro.getParameterNum(Token.getIdentifierInfo()) >= 0;
  });
  return Macro.getNumParams() > 0 && (Uses == 0 || Uses > MaxUsesOfParameters);
}

namespace {

class Expander : public clang::PPCallbacks {
public:
  Expander(const SplicedText &Input, ClangSession &Session, Expansion &Result)
      : Input(Input), Preprocessor(Session.preprocessor()), Buffers(Preprocessor.getSourceManager()),
        Start(Session.start()), Result(Result) {}

  void run() {
    Preprocessor.setPreprocessToken(true);
    Preprocessor.setTokenWatcher([this](const clang::Token &Token) {
      if (Token.is(tok::eod))
        Work = 0;
      else if (Work > 0 && ++Work > MaxTokensPerMacroUse)
        overflow();
    });
    clang::Token Token;
    for (Preprocessor.Lex(Token); Token.isNot(tok::eof); Preprocessor.Lex(Token)) {
      Work = 0;
      if (!Result.Overflow || Token.getLocation().isFileID())
        Result.Tokens.push_back(convert(Token));
      if (Expanded > MaxExpandedTokens)
        overflow();
    }
  }

  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *Definition) override {
    const clang::MacroInfo &Macro = *Definition->getMacroInfo();
    Result.Consumed.push_back(originOf(Name.getLocation(), Name.getLength()));
    const bool IsPreamble = Result.Consumed.back().File == 0;
    if (Result.Overflow ||
        (!IsPreamble && (isBetterLeftAsCall(Macro) || isApiName(Name.getIdentifierInfo()->getName(), Macro))))
      Name.getIdentifierInfo()->setHasMacroDefinition(false);
    Defined.emplace_back(Name.getIdentifierInfo(), const_cast<clang::MacroInfo *>(&Macro));
  }

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange Use,
                    const clang::MacroArgs *) override {
    Result.Consumed.push_back(originOf(Buffers.getSpellingLoc(Name.getLocation()), Name.getLength()));
    if (Work == 0)
      CurrentUse = Use;
    if (++Work > MaxTokensPerMacroUse)
      overflow();
  }

private:
  /// The preprocessor cannot be interrupted. With every body wiped, the expansions under way soon end.
  void overflow() {
    if (Result.Overflow)
      return;
    Result.Overflow = between(Buffers.getExpansionRange(CurrentUse));
    while (!Result.Tokens.empty() && Result.Tokens.back().Outer.End > Result.Overflow->Begin)
      Result.Tokens.pop_back();
    for (const auto &[Name, Macro] : Defined) {
      Name->setHasMacroDefinition(false);
      for (const clang::Token &Token : Macro->tokens())
        if (Token.getIdentifierInfo())
          const_cast<clang::Token &>(Token).setIdentifierInfo(Preprocessor.getIdentifierInfo("_"));
    }
  }

  Range originOf(SourceLocation Location, uint32_t Length) const {
    const uint32_t Offset = Location.getRawEncoding() - Start.getRawEncoding();
    return Offset < Input.size() ? Input.originOf(Offset, Length) : Range();
  }

  /// From a macro's name to the end of its use, which is that name or a `)`.
  Range between(clang::CharSourceRange Use) const {
    const Range First = originOf(Use.getBegin(), 0);
    const char *Last = Buffers.getCharacterData(Use.getEnd());
    uint32_t Length = 1;
    while (*Last != ')' && clang::isAsciiIdentifierContinue(Last[Length], /*AllowDollar=*/true))
      ++Length;
    return {First.File, First.Begin, std::max(First.Begin, originOf(Use.getEnd(), Length).End)};
  }

  /// Follows an argument to where it is written, and a body to one end of its macro's use.
  SourceLocation written(SourceLocation Location, bool AtEnd, bool &FromMacro) {
    while (Location.isMacroID()) {
      Expanded += !AtEnd;
      if (Buffers.isMacroArgExpansion(Location)) {
        Location = Buffers.getImmediateSpellingLoc(Location);
        continue;
      }
      const clang::CharSourceRange Use = Buffers.getImmediateExpansionRange(Location);
      Location = AtEnd ? Use.getEnd() : Use.getBegin();
      FromMacro = true;
    }
    return Location;
  }

  std::string_view spellingOf(const clang::Token &Token) const {
    llvm::SmallString<64> Cleaned;
    const llvm::StringRef Text = Preprocessor.getSpelling(Token, Cleaned);
    return Text.data() == Cleaned.data() ? Text.copy(Preprocessor.getPreprocessorAllocator()) : Text;
  }

  CodeToken convert(const clang::Token &Token) {
    const SourceLocation Location = Token.getLocation();
    CodeToken Converted{
        .Kind = Token.getKind(), .StartsLine = Token.isAtStartOfLine(), .Text = spellingOf(Token)};
    Converted.Written = Converted.Spelled = originOf(Buffers.getSpellingLoc(Location), Token.getLength());
    if (Location.isFileID())
      return Converted;
    Converted.Outer = between(Buffers.getExpansionRange(Location));
    const SourceLocation First = written(Location, /*AtEnd=*/false, Converted.FromMacro);
    if (Converted.FromMacro)
      Converted.Written = between(clang::CharSourceRange::getTokenRange(
          First, written(Location, /*AtEnd=*/true, Converted.FromMacro)));
    if (Converted.Spelled.File == 0) {
      // Quoted, pasted or from the command line.
      Converted.Spelled = Converted.Written;
      if (Result.Consumed.empty() || Result.Consumed.back().End != Converted.Written.End)
        Result.Consumed.push_back(Converted.Written);
    }
    return Converted;
  }

  const SplicedText &Input;
  clang::Preprocessor &Preprocessor;
  const clang::SourceManager &Buffers;
  const SourceLocation Start;
  Expansion &Result;
  std::vector<std::pair<clang::IdentifierInfo *, clang::MacroInfo *>> Defined;
  clang::SourceRange CurrentUse;
  size_t Expanded = 0;
  size_t Work = 0; ///< Since the last token of output. Zero while no macro is being expanded.
};

} // namespace

Expansion expand(const SplicedText &Input, bool IsC) {
  const auto Session = std::make_shared<ClangSession>(Input.text(), IsC);
  constexpr size_t TypicalBytesPerToken = 6;
  Expansion Result{.Spellings = Session};
  Result.Tokens.reserve(Input.size() / TypicalBytesPerToken);
  auto Owned = std::make_unique<Expander>(Input, *Session, Result);
  Expander &Callbacks = *Owned;
  Session->preprocessor().addPPCallbacks(std::move(Owned));
  Callbacks.run();
  return Result;
}

} // namespace revz::host
