// Runs Clang's preprocessor, which keeps each token's place through macros. It never sees a file system:
// includes reach it as pragmas, and are answered from ShaderFiles.
#include "lib/shader/Preprocessor.h"

#include "lib/host/ClangSession.h"
#include "lib/shader/Limits.h"
#include "lib/shader/Marks.h"
#include "lib/shader/RawLexer.h"
#include "lib/shader/TokenRepair.h"

#include <clang/Basic/DiagnosticLex.h>
#include <llvm/Support/FormatVariadic.h>

namespace revz {
namespace {

using clang::SourceLocation;

/// The text that is read first. With no place in a file, its last line stands for the shader.
std::string preambleFor(const MacroSettings &Macros) {
  std::string Text = "#undef _Pragma\n#define _Pragma(x)\n#undef __pragma\n#define __pragma(x)\n";
  for (const auto &[Name, Value] : Macros)
    if (Value)
      Text += "#define " + Name + " " + *Value + "\n";
  return Text + "#pragma\n";
}

bool losesTokens(unsigned Diagnostic) {
  using namespace clang::diag;
  return Diagnostic == err_too_many_args_in_macro_invoc || Diagnostic == err_too_few_args_in_macro_invoc ||
         Diagnostic == err_unterm_macro_invoc || Diagnostic == err_pp_unterminated_conditional ||
         Diagnostic == err_unterminated_block_comment;
}

class Run final : public clang::DiagnosticConsumer {
public:
  Run(ShaderFiles &Files, const MacroSettings &Macros) : Files(Files), Preamble(preambleFor(Macros)) {}

  Preprocessed run() && {
    listen();
    std::vector<clang::Token> Tokens;
    do
      Engine.Lex(Tokens.emplace_back());
    while (Tokens.back().isNot(clang::tok::eof) && Result.ExceededLimit.empty());
    Tokens.resize(Result.ExceededLimit.empty() ? Tokens.size() - 1 : 0);
    Result.Shader.Tokens.reserve(Tokens.size());
    for (const clang::Token &Token : Tokens)
      append(Token);
    for (uint32_t Index = 0; Index < Files.size(); ++Index)
      Result.Shader.Paths.push_back(Files[Index].Path);
    for (const Visit &Each : Visits)
      markDirectives(Files, Each.File, Each.Skipped, Result);
    return std::move(Result);
  }

private:
  /// One reading of a file.
  struct Visit {
    uint32_t File;
    const Visit *Includer;
    std::vector<Range> Skipped;
  };
  struct Place {
    Visit *In = nullptr; ///< Null for text that no file holds.
    uint32_t Offset = 0;
  };

  struct Listener final : clang::PPCallbacks {
    explicit Listener(Run &Owner) : Owner(Owner) {}
    void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange,
                      const clang::MacroArgs *) override {
      if (!Owner.count())
        Name.getIdentifierInfo()->setHasMacroDefinition(false);
    }
    void SourceRangeSkipped(clang::SourceRange Lines, SourceLocation) override {
      if (const Place Begin = Owner.placeOf(Lines.getBegin()); Begin.In)
        Begin.In->Skipped.push_back({Begin.In->File, Begin.Offset, Owner.placeOf(Lines.getEnd()).Offset});
    }
    Run &Owner;
  };

  struct PragmaFollower final : clang::PragmaHandler {
    explicit PragmaFollower(Run &Owner) : Owner(Owner) {}
    void HandlePragma(clang::Preprocessor &Engine, clang::PragmaIntroducer Pragma,
                      clang::Token &Token) override {
      while (!Token.isOneOf(clang::tok::eod, clang::tok::eof))
        Engine.LexUnexpandedToken(Token);
      Owner.follow(Pragma.Loc);
    }
    Run &Owner;
  };

  void HandleDiagnostic(clang::DiagnosticsEngine::Level, const clang::Diagnostic &Info) override {
    if (!losesTokens(Info.getID()))
      return;
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Result.Faults.emplace_back(rangeOf(Manager.getExpansionRange(Info.getLocation())), Message.str());
  }

  void listen() {
    Engine.getDiagnostics().setClient(this, /*ShouldOwnClient=*/false);
    Engine.getDiagnostics().setSuppressAllDiagnostics(false);
    Engine.addPPCallbacks(std::make_unique<Listener>(*this));
    Engine.setPragmasEnabled(true);
    Engine.AddPragmaHandler(new PragmaFollower(*this));
    Engine.setPreprocessToken(true);
    Engine.setTokenWatcher([this](const clang::Token &Token) { watch(Token); });
  }

  void exceed(std::string_view What, size_t Limit) {
    if (Result.ExceededLimit.empty())
      Result.ExceededLimit = llvm::formatv("{0} (the limit is {1})", What, Limit);
  }

  /// False once a limit is exceeded.
  bool count() {
    if (++TokenCount > MaxShaderTokens)
      exceed("macros and includes expand to too many tokens", MaxShaderTokens);
    return Result.ExceededLimit.empty();
  }

  void watch(const clang::Token &Token) {
    // Nothing else stops Clang in the middle of expanding a macro's arguments.
    if (!count() && Token.isNot(clang::tok::eod) && !Engine.isParsingIfOrElifDirective())
      const_cast<clang::Token &>(Token).setKind(clang::tok::eof);
  }

  clang::FileID open(uint32_t File, const Visit *Includer) {
    const ScannedText &Scanned = *Files[File].Scanned;
    if (Scanned.NestsTooDeeply)
      exceed("parentheses or #if nest too deeply in " + Files[File].Path, MaxShaderNesting);
    const clang::FileID Id = Manager.createFileID(llvm::MemoryBufferRef(Scanned.Text, Files[File].Path));
    VisitOf[Id] = &Visits.emplace_back(Visit{File, Includer, {}});
    Opened.insert(File);
    return Id;
  }

  void enter(uint32_t File, const Visit *Includer, SourceLocation At) {
    if (Files[File].Scanned->IsReadOnce && Opened.contains(File))
      return;
    size_t Depth = 0;
    // An engine's own include mechanism needs no guards, so its headers may include each other.
    for (const Visit *Outer = Includer; Outer; Outer = Outer->Includer, ++Depth)
      if (Outer->File == File)
        return;
    if (Depth > MaxShaderIncludeDepth)
      exceed("includes nest too deeply", MaxShaderIncludeDepth);
    else if (Visits.size() > MaxShaderIncludes)
      exceed("too many files are included", MaxShaderIncludes);
    else
      Engine.EnterSourceFile(open(File, Includer), nullptr, At);
  }

  /// Sees through `#include NAME`, where NAME is a macro for a quoted path.
  std::string expandInclude(const std::string &Spelling) {
    const clang::MacroInfo *Macro = Engine.getMacroInfo(Engine.getIdentifierInfo(Spelling));
    if (!Macro || Macro->getNumTokens() != 1)
      return Spelling;
    return llvm::StringRef(Engine.getSpelling(Macro->getReplacementToken(0))).trim('"').str();
  }

  void follow(SourceLocation At) {
    const Place Here = placeOf(At);
    if (!Here.In) {
      // The file that is entered last is read first.
      enter(0, nullptr, At);
      for (const std::string &Spelling : llvm::reverse(Files.source().ImplicitIncludes))
        if (const std::optional<uint32_t> File = Files.include(Spelling, 0))
          enter(*File, &Visits.front(), At);
      return;
    }
    const uint32_t From = Here.In->File;
    const std::vector<Directive> &All = Files[From].Scanned->Directives;
    const auto Found = std::ranges::lower_bound(All, Here.Offset, {}, &Directive::Begin);
    if (Found == All.end() || Found->Begin != Here.Offset)
      return;
    if (Found->Kind == Directive::Role::Version) {
      Result.Shader.Directives += Found->Text + "\n";
      return;
    }
    const std::optional<uint32_t> File = Files.include(expandInclude(Found->Name), From);
    Result.Shader.Marks.push_back({Op::Include, Found->Name, File ? Files[*File].Path : "",
                                   Files.locate(From, Found->Begin, Found->End)});
    if (File)
      enter(*File, Here.In, At);
  }

  Place placeOf(SourceLocation At) const {
    const auto [Id, Offset] = Manager.getDecomposedLoc(At);
    return {VisitOf.lookup(Id), Offset};
  }

  Range rangeOf(Place Begin, uint32_t End) const {
    const uint32_t File = Begin.In->File;
    const std::string_view Text = std::string_view(Files[File].Scanned->Text).substr(0, End);
    return Files.locate(File, Begin.Offset + leadingSplices(Text.substr(Begin.Offset)), End);
  }

  Range rangeOf(clang::CharSourceRange Tokens) const {
    const Place Begin = placeOf(Tokens.getBegin());
    if (!Begin.In)
      return {};
    const Place End = placeOf(Tokens.getEnd());
    const bool IsOrdered = End.In == Begin.In && End.Offset >= Begin.Offset;
    const SourceLocation Last = IsOrdered ? Tokens.getEnd() : Tokens.getBegin();
    return rangeOf(Begin, placeOf(Last).Offset +
                              clang::Lexer::MeasureTokenLength(Last, Manager, Engine.getLangOpts()));
  }

  /// Climbs out of macro bodies, and back to where arguments are written.
  SourceLocation writtenAt(SourceLocation At, bool WantsEnd) const {
    while (At.isMacroID()) {
      const clang::CharSourceRange Use = Manager.getImmediateExpansionRange(At);
      At = Manager.isMacroArgExpansion(At) ? Manager.getImmediateSpellingLoc(At)
           : WantsEnd                      ? Use.getEnd()
                                           : Use.getBegin();
    }
    return At;
  }

  void append(const clang::Token &Token) {
    const SourceLocation At = Token.getLocation(), Spelling = Manager.getSpellingLoc(At);
    const Place Spelled = placeOf(Spelling);
    llvm::SmallString<64> Buffer;
    ShaderToken New{.Text = Engine.getSpelling(Token, Buffer).str(), .StartsLine = Token.isAtStartOfLine()};
    if (New.Text.empty())
      return;
    Place Written = Spelled;
    if (Spelled.In) {
      New.Spelled = New.Written = New.Use = rangeOf(Spelled, Spelled.Offset + Token.getLength());
      if (New.Text.find('$') != std::string::npos && !Token.needsCleaning())
        New.Text = Files[Spelled.In->File].Original.substr(Spelled.Offset, Token.getLength());
    }
    if (At.isMacroID()) {
      const SourceLocation Begin = writtenAt(At, false);
      Written = placeOf(Begin);
      New.FromMacro = Begin != Spelling;
      if (New.FromMacro)
        New.Written = rangeOf(clang::CharSourceRange::getTokenRange(Begin, writtenAt(At, true)));
      New.Use = rangeOf(Manager.getExpansionRange(At));
      if (!Spelled.In)
        New.Spelled = {New.Written.File, New.Written.Begin, New.Written.Begin};
    }
    New.Run = Written.In ? Files.runAt(Written.In->File, Written.Offset) : 0;
    appendRepaired(Result.Shader.Tokens, std::move(New));
  }

  ShaderFiles &Files;
  Preprocessed Result;
  std::deque<Visit> Visits;
  llvm::DenseMap<clang::FileID, Visit *> VisitOf;
  std::set<uint32_t> Opened;
  size_t TokenCount = 0;

  std::string Preamble;
  ClangSession Session{Preamble, /*IsC=*/false};
  clang::Preprocessor &Engine = Session.preprocessor();
  clang::SourceManager &Manager = Engine.getSourceManager();
};

} // namespace

MacroSettings macroSettingsOf(const std::vector<std::string> &Defines) {
  MacroSettings Macros;
  for (const llvm::StringRef Define : Defines) {
    const auto [Name, Value] = Define.split('=');
    if (Name.starts_with("!"))
      Macros[Name.drop_front().str()] = std::nullopt;
    else
      Macros[Name.str()] = Define.contains('=') ? Value.str() : "1";
  }
  return Macros;
}

Preprocessed preprocess(ShaderFiles &Files, const MacroSettings &Macros) { return Run(Files, Macros).run(); }

} // namespace revz
