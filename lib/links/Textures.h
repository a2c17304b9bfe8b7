#pragma once

#include "lib/flow/Program.h"

#include <set>

namespace revz {

enum class Content : uint8_t {
  Unknown,
  Image,  ///< Loaded from a file.
  Colour, ///< Made with a colour format, so a pass may have drawn anything into it.
  Depth,
  Mixed, ///< Depth on some paths only.
};

struct TextureOrigin {
  Content Holds = Content::Unknown;
  Node Where; ///< The format, usage or file name that shows it.

  explicit operator bool() const { return Holds != Content::Unknown; }
  void merge(const TextureOrigin &Other);
};

/// Follows a host texture, view or descriptor back to the format or file that it was made with.
class Textures {
public:
  explicit Textures(const Program &Code) : Code(Code) {}

  TextureOrigin originOf(Node Texture);

private:
  using Fields = std::vector<std::string_view>;

  TextureOrigin ofExpression(Node Expression, const Fields &Selected = {});
  TextureOrigin ofCall(Node Call);
  TextureOrigin ofVariable(Node Declaration, const Fields &Selected, Node At);
  TextureOrigin ofAccess(Node Access, const Fields &Rest);
  TextureOrigin ofArguments(Node Call, Node Except);
  TextureOrigin ofStorageAfter(Node Bind);

  const Program &Code;
  std::unordered_map<Node, TextureOrigin> Known;
  std::set<std::pair<Node, Fields>> Open;
  std::vector<Node> Entered; ///< Callees whose arguments have been seen: their other callers do not count.
  int Budget = 0;
};

} // namespace revz
