#include "lib/links/Layout.h"

#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace revz {

static constexpr unsigned ScalarSize = 4, RegisterSize = 16;

/// The size of a scalar, vector or matrix of 32-bit numbers, from any library's name for it. 0 if unknown.
static unsigned sizeOfType(llvm::StringRef Type) {
  Type = Type.substr(Type.rfind(':') + 1);
  const std::string Name = Type.lower();
  if (isOneOf(Name,
              {"float", "int", "uint", "unsigned", "unsignedint", "bool", "int32_t", "uint32_t", "uint32",
               "int32", "f32", "u32", "s32", "i32", "glfloat", "glint", "gluint", "vkbool32", "dword"}))
    return ScalarSize;
  if (isOneOf(Name, {"matrix", "xmmatrix", "d3dxmatrix"}))
    return 4 * RegisterSize;
  if (Name == "xmvector")
    return RegisterSize;
  const size_t Digit = Name.find_first_of("234");
  if (Digit == std::string::npos || !mentions(Name, {"vec", "mat", "float", "int"}))
    return 0;
  const unsigned Count = Name[Digit] - '0';
  const bool IsMatrix = mentions(Name, {"mat"}) || Name.find('x', Digit) != std::string::npos;
  return Count * (IsMatrix ? RegisterSize : ScalarSize);
}

static unsigned alignedOffset(unsigned Offset, unsigned Size, bool IsArray, Language Lang) {
  if (Lang == Language::Glsl)
    return llvm::alignTo(Offset, IsArray || Size > 2 * ScalarSize ? RegisterSize : Size);
  if (Lang == Language::Hlsl && (IsArray || Offset % RegisterSize + Size > RegisterSize))
    return llvm::alignTo(Offset, RegisterSize);
  return Offset;
}

std::vector<PlacedField> layoutOf(Node Record) {
  std::vector<PlacedField> Fields;
  unsigned Offset = 0;
  for (const Node Field : Record.children(Op::Var)) {
    if (Field.has(Static))
      continue;
    const auto [Type, Extent] = llvm::StringRef(Field.detail()).split('[');
    unsigned Size = Field.has(Pointer) ? 0 : sizeOfType(Type), Count = 1;
    constexpr unsigned LongestArray = 1 << 16;
    if (Size == 0 ||
        (!Extent.empty() && (Extent.drop_back().getAsInteger(10, Count) || Count > LongestArray)))
      break;
    Offset = alignedOffset(Offset, Size, !Extent.empty(), Record.unit().info().Lang);
    if (unsigned Reflected = 0; !llvm::StringRef(Field.tag("offset").detail()).getAsInteger(10, Reflected))
      Offset = Reflected;
    if (!Extent.empty() && Record.unit().isShader())
      Size = llvm::alignTo(Size, RegisterSize);
    Fields.push_back({Field, Offset, Size * Count});
    Offset += Size * Count;
  }
  return Fields;
}

} // namespace revz
