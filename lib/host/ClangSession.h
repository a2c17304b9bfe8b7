#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/ModuleLoader.h>
#include <clang/Lex/Preprocessor.h>

namespace revz {

/// C++20 or C17, with Microsoft's and GNU's keywords.
const clang::LangOptions &languageOptions(bool IsC);

/// A preprocessor that has entered Text. It has no driver, built-in macros or pragmas, sees no file and
/// prints nothing, so it starts in microseconds and nothing in Text reaches outside.
class ClangSession {
public:
  /// Text must outlive the session.
  ClangSession(const std::string &Text, bool IsC);

  clang::Preprocessor &preprocessor() { return Preprocessor; }
  /// The location of Text's first byte.
  clang::SourceLocation start() const { return Start; }

private:
  clang::IgnoringDiagConsumer Silence;
  clang::DiagnosticsEngine Diagnostics;
  clang::FileManager Files;
  clang::SourceManager Buffers;
  clang::HeaderSearch Headers;
  clang::TrivialModuleLoader Modules;
  clang::Preprocessor Preprocessor;
  clang::SourceLocation Start;
};

} // namespace revz
