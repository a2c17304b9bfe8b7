#include "lib/host/ClangSession.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace revz {

/// Nothing is sized or compiled, so any target does, and this one has the least to set up.
constexpr const char *Triple = "wasm32-unknown-unknown";

static clang::LangOptions makeOptions(clang::Language Language, clang::LangStandard::Kind Standard) {
  clang::LangOptions Options;
  std::vector<std::string> Includes;
  clang::LangOptions::setLangDefaults(Options, Language, llvm::Triple(Triple), Includes, Standard);
  Options.MicrosoftExt = Options.DeclSpecKeyword = Options.GNUKeywords = Options.Bool = true;
  Options.CXXOperatorNames = Options.Coroutines = Options.CPlusPlus;
  Options.SpellChecking = Options.AccessControl = Options.Digraphs = false;
  Options.BracketDepth = 4096;
  return Options;
}

const clang::LangOptions &languageOptions(bool IsC) {
  static const clang::LangOptions C = makeOptions(clang::Language::C, clang::LangStandard::lang_gnu17);
  static const clang::LangOptions Cpp = makeOptions(clang::Language::CXX, clang::LangStandard::lang_gnucxx20);
  return IsC ? C : Cpp;
}

static const clang::TargetInfo &target(clang::DiagnosticsEngine &Diagnostics) {
  static const std::unique_ptr<clang::TargetInfo> Target = [&] {
    const auto Options = std::make_shared<clang::TargetOptions>();
    Options->Triple = Triple;
    return std::unique_ptr<clang::TargetInfo>(clang::TargetInfo::CreateTargetInfo(Diagnostics, Options));
  }();
  return *Target;
}

ClangSession::ClangSession(const std::string &Text, bool IsC)
    : Diagnostics(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(),
                  llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>(), &Silence, /*ShouldOwnClient=*/false),
      Files({}, llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()), Buffers(Diagnostics, Files),
      Headers(std::make_shared<clang::HeaderSearchOptions>(), Buffers, Diagnostics, languageOptions(IsC),
              &target(Diagnostics)),
      Preprocessor(std::make_shared<clang::PreprocessorOptions>(), Diagnostics, languageOptions(IsC), Buffers,
                   Headers, Modules) {
  Diagnostics.setIgnoreAllWarnings(true);
  Diagnostics.setSuppressAllDiagnostics(true);
  Buffers.setMainFileID(Buffers.createFileID(llvm::MemoryBuffer::getMemBuffer(Text)));
  Start = Buffers.getLocForStartOfFile(Buffers.getMainFileID());
  Preprocessor.Initialize(target(Diagnostics));
  Preprocessor.setPragmasEnabled(false);
  for (const auto &Builtin : Preprocessor.macros())
    const_cast<clang::IdentifierInfo *>(Builtin.first)->setHasMacroDefinition(false);
  Preprocessor.EnterMainSourceFile();
}

} // namespace revz
