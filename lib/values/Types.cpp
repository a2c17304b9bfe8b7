#include "lib/values/Types.h"

#include "lib/source/Words.h"

#include <algorithm>
#include <array>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Regex.h>

namespace revz {

std::string_view baseNameOf(std::string_view Type) {
  Type = Type.substr(0, Type.find_first_of("<["));
  return Type.substr(Type.rfind(':') + 1);
}

static TypeShape readShape(std::string_view Type) {
  static const llvm::Regex Numbered(
      "^(xm|d3dx|hmm_|t_)?(float|half|fixed|real|double|u?int|bool|dword|min1[026]"
      "(float|u?int)|(float|u?int)(8|16|32|64)_t|[fiu](32|64)x?|gl(float|double|u?int))"
      "([1-4])?(x([1-4]))?a?$");
  static const llvm::Regex Vector(
      "^(xm|d3dx|hmm_|t_|[bdfhiu]|[fiu](8|16|32|64))?(vec|vector)([234])?[adfis]?(_t)?$");
  static const llvm::Regex Matrix(
      "^(xm|[fc]xm|d3dx?|hmm_|t_|[dfh]|f16)?(mat|matrix)([234])?(x?([234]))?[adfs]?(_t)?$");
  if (Type.ends_with(']'))
    return {};
  const std::string Name = llvm::StringRef(baseNameOf(Type)).lower();
  const auto Digit = [](llvm::StringRef Text, unsigned Default) {
    return Text.empty() ? Default : Text[0] - '0';
  };
  if (isOneOf(Name, {"unsigned", "unsignedint", "size_t", "long", "short"}))
    return {1, 0, true};
  // Most names are plainly no number's, which spares the patterns.
  if (!mentions(Name, {"float", "half", "fixed", "real", "double", "int", "bool", "dword", "vec", "mat", "32",
                       "64"}))
    return {};
  llvm::SmallVector<llvm::StringRef, 12> Parts;
  if (Numbered.match(Name, &Parts)) {
    const bool IsInteger = mentions(Name, {"int", "bool", "dword"}) || Name[0] == 'i' || Name[0] == 'u';
    if (!Parts[10].empty())
      return {Digit(Parts[10], 4), Digit(Parts[8], 4), IsInteger};
    return {Digit(Parts[8], 1), 0, IsInteger};
  }
  if (Matrix.match(Name, &Parts))
    return {Digit(Parts[5], Digit(Parts[3], 4)), Digit(Parts[3], 4)};
  if (Name.ends_with("xmvector") || Name == "xmvectorf32")
    return {4};
  if (Vector.match(Name, &Parts) && !Parts[4].empty())
    return {Digit(Parts[4], 4), 0, Name[0] == 'i' || Name[0] == 'u' || Name[0] == 'b'};
  return {};
}

TypeShape shapeOf(std::string_view Type) {
  thread_local llvm::StringMap<TypeShape> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Type);
  if (IsNew)
    Entry->second = readShape(Type);
  return Entry->second;
}

std::string_view elementOf(std::string_view Type) {
  if (Type.ends_with(']'))
    return Type.substr(0, Type.rfind('['));
  const size_t Open = Type.find('<');
  if (Open == std::string_view::npos || !Type.ends_with('>') || shapeOf(Type).Width)
    return {};
  int Depth = 0;
  size_t End = Open + 1;
  for (; End + 1 < Type.size() && (Depth || Type[End] != ','); ++End)
    Depth += (Type[End] == '<') - (Type[End] == '>');
  return Type.substr(Open + 1, End - Open - 1);
}

int laneOf(char Letter) {
  const size_t At = std::string_view("xyzwrgbastpqXYZW").find(Letter);
  return At == std::string_view::npos ? -1 : static_cast<int>(At % 4);
}

bool isSwizzle(std::string_view Field) {
  static constexpr std::array<std::string_view, 4> Sets{"xyzw", "rgba", "stpq", "XYZW"};
  return !Field.empty() && Field.size() <= 4 && std::ranges::any_of(Sets, [&](std::string_view Set) {
    return Field.find_first_not_of(Set) == std::string_view::npos;
  });
}

} // namespace revz
