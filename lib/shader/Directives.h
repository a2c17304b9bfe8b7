#pragma once

#include <memory>
#include <string>
#include <vector>

namespace revz {

struct Directive {
  enum class Role : uint8_t { Branch, Define, Undefine, Include, Version };
  static constexpr uint32_t NoParent = UINT32_MAX;

  Role Kind = Role::Branch;
  std::string Name; ///< Of a macro, or an include's spelling.
  std::string Text; ///< A branch's condition, a macro's replacement, or a #version or #extension line.
  bool HasParameters = false;
  uint32_t Begin = 0;
  uint32_t End = 0;
  uint32_t BodyEnd = 0;       ///< A branch guards the bytes from End up to here.
  uint32_t Parent = NoParent; ///< The index of the branch around it.
};

/// A shader file's directives, in every branch. An include guard is no branch.
struct ScannedText {
  /// What the preprocessor reads. Of the directives that it need not follow, includes, #version and
  /// #extension are a bare `#pragma`, and the others are blank.
  std::string Text;
  std::vector<Directive> Directives;
  bool IsReadOnce = false;
  bool NestsTooDeeply = false;
};

/// Remembers recent results, since most shaders of a project include the same headers.
std::shared_ptr<const ScannedText> scanDirectives(const std::string &Text);

} // namespace revz
