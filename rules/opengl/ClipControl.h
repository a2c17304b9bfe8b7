#pragma once

#include "lib/apis/Tables.h"
#include "rules/Insertion.h"
#include "rules/opengl/Setup.h"

namespace revz {

/// Writes the code that reaches glClipControl from one file, with the libraries that it includes.
class ClipControl {
public:
  ClipControl(Analysis &Run, const GlSetup &Setup, Node Place);

  /// The statements that get the function and call it with this depth mode.
  std::string call(const std::string &Mode) const;
  /// The statements that stop the program if the function is missing. Adds the includes that they need.
  std::string guard(std::vector<Edit> &Edits) const;
  /// GL_ZERO_TO_ONE or GL_NEGATIVE_ONE_TO_ONE, or its value where the headers may lack the name.
  std::string mode(ClipRange Range) const;
  /// Another OpenGL function as the code at this place calls it, perhaps through an object.
  std::string function(const std::string &Name) const;
  std::string clearDepth(const std::string &Value) const;
  /// Why a person must look at the code, or empty.
  std::string doubt() const;
  const CodeStyle &style() const { return Style; }

private:
  std::string fromLibrary(std::string_view Key) const;
  bool isCore() const;
  bool headersDeclareIt() const;
  std::string failure(const std::string &Message, std::vector<Edit> &Edits) const;

  Analysis &Run;
  const GlSetup &Setup;
  Node Place;
  CodeStyle Style;
  std::vector<Node> Includes;
  std::vector<const TableEntry *> Libraries;
  bool IsEmbedded = false; ///< OpenGL ES or WebGL.
  bool IsDeclared = false; ///< Its names are in the headers.
  bool IsDirect = false;   ///< It can be called by name.
};

/// Keeps the shadow passes of a program forward, by switching OpenGL's state around each.
void pinShadowPasses(Analysis &Run, const GlSetup &Setup);

/// The state that OpenGL has without a token in the source: clip range, clear value and depth test.
void findImplicitGlState(Analysis &Run);

} // namespace revz
