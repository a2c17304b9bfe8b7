// The notation in which the API tables describe calls, structs and constants: see docs/apis.md.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace revz {

/// One argument or field.
struct Slot {
  std::string Field;
  std::string Role;                  ///< Without the `$`.
  std::string Type;                  ///< A struct of the same table.
  std::vector<std::string> Required; ///< The argument must mention one of these, or be of that type.
  std::string Default;               ///< The source text of what an omitted value means.
  bool IsNegated = false;            ///< It must be none of them instead.
  bool IsPositional = true;          ///< False after `...`.
};

struct Signature {
  enum class Form : uint8_t { Call, Method, Struct, Constant };

  Form Kind = Form::Call;
  std::vector<std::string> Names; ///< Perhaps qualified.
  std::vector<Slot> Slots;
  bool IsOpen = false; ///< It holds `...`.

  const Slot *field(std::string_view Name) const;
};

/// Throws Error.
Signature parseSignature(std::string_view Text);

/// `a|b[1|2][|X]` gives a, b1, b1X, b2 and b2X. Throws Error.
std::vector<std::string> expandNames(std::string_view Pattern);

} // namespace revz
