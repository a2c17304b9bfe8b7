#include "lib/values/Names.h"

#include "lib/flow/Planes.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static std::string_view lastPart(std::string_view Path) {
  while (Path.ends_with(']') || Path.ends_with(')'))
    Path = Path.substr(0, std::min(Path.rfind(Path.back() == ']' ? '[' : '('), Path.size() - 1));
  return Path.substr(Path.find_last_of(".>") + 1);
}

static bool namesClipSpace(const std::string &Word) {
  return Word.starts_with("proj") || isOneOf(Word, {"clip", "ndc", "screen", "homogeneous"});
}

uint8_t matrixHintsOf(std::string_view Name) {
  const std::string_view Last = lastPart(Name);
  const std::vector<std::string> Words = wordsOf(Last);
  const auto To = std::ranges::find_if(Words, [](const auto &Word) { return isOneOf(Word, {"to", "from"}); });
  uint8_t Hints = 0;
  if (mentions(Last, {"reproj"})) {
    Hints = Projects | Unprojects;
  } else if (To != Words.end()) {
    const bool Before = std::any_of(Words.begin(), To, namesClipSpace);
    const bool After = std::any_of(To, Words.end(), namesClipSpace);
    Hints =
        ((*To == "to" ? After : Before) ? Projects : 0) | ((*To == "to" ? Before : After) ? Unprojects : 0);
  } else if (mentions(Last, {"proj", "perspective", "mvp", "wvp"}) ||
             hasWord(Last, {"vp", "ivp", "pv", "ortho"})) {
    Hints = Projects;
  }
  if (mentions(Last, {"inv", "unproj"}) || hasWord(Last, {"ivp"}) ||
      (Words.size() > 1 && Words.back() == "i")) {
    const bool OneWay = Hints == Projects || Hints == Unprojects;
    Hints = (OneWay ? Hints ^ (Projects | Unprojects) : Hints) | Inverted;
  }
  if (mentions(Last, {"matrix"}) || hasWord(Last, {"mat", "mtx", "transform", "view", "model"}))
    Hints |= IsMatrix;
  return Hints;
}

bool namesLinearDepth(std::string_view Name) {
  return mentions(Name, {"linear", "lindepth", "viewdepth", "eyedepth", "distance", "position", "viewz",
                         "viewspace"}) ||
         hasWord(Name, {"lin", "view", "eye", "dist"});
}

bool namesRawDepth(std::string_view Name) {
  if (namesLinearDepth(Name) ||
      mentions(Name, {"parallax", "height", "field", "mask", "normal", "optical", "water", "stencil", "color",
                      "width", "size", "count", "bias", "scale"}))
    return false;
  return mentions(Name, {"depth", "zbuf", "shadowmap", "shadow_map", "scenez", "scene_z"}) ||
         hasWord(Name, {"hzb", "hiz"});
}

// Formulas also call the planes n and f.
bool namesNearPlane(std::string_view Name) {
  return Name == "n" || planeNamed(lastPart(Name)) == Plane::Near;
}
bool namesFarPlane(std::string_view Name) { return Name == "f" || planeNamed(lastPart(Name)) == Plane::Far; }

} // namespace revz
