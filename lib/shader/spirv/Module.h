// A SPIR-V module: its instructions as SPIRV-Tools reads them, and what SPIRV-Cross reflects.
#pragma once

#include "lib/flow/Graph.h"

#include <llvm/ADT/SmallVector.h>
#include <map>
#include <memory>
#include <spirv_cross/spirv.hpp>

namespace spirv_cross {
class Compiler;
} // namespace spirv_cross

namespace revz {

struct Instruction {
  spv::Op Opcode = spv::OpNop;
  uint32_t Result = 0;
  uint32_t Line = 0;                       ///< From the last OpLine.
  llvm::SmallVector<uint32_t, 4> Operands; ///< Only those that are ids.
};

/// A type of the module, or a number, vector or matrix, which the module need not declare.
struct ValueType {
  uint32_t Id = 0;         ///< Of an array, struct or resource.
  std::string_view Scalar; ///< `float`, `int`, ...
  uint32_t Lanes = 1;
  uint32_t Columns = 1;

  explicit operator bool() const { return Id || !Scalar.empty(); }
  bool isMatrix() const { return Columns > 1; }
};

/// A resource or stage variable.
struct Interface {
  std::optional<uint32_t> Set;
  std::optional<uint32_t> Binding;
  std::optional<uint32_t> Location;
};

struct FieldLayout {
  std::string Name;
  uint32_t Offset = 0;
  bool operator==(const FieldLayout &) const = default;
};

class Module {
public:
  /// Throws std::runtime_error for words that are no module.
  Module(std::span<const uint32_t> Words, Language Lang);
  ~Module();

  /// Those inside functions, in order.
  const std::vector<Instruction> &instructions() const { return Code; }
  /// A variable or parameter.
  bool isVariable(uint32_t Id) const { return Variables[Id]; }
  /// As in the source. Empty for a temporary, and for a block that has no instance name.
  std::string_view nameOf(uint32_t Id) const;
  /// The type of a value, or of what a pointer points at.
  ValueType typeOf(uint32_t Id) const;
  /// The name of the field that the constant Index selects.
  std::string_view fieldName(ValueType Record, uint32_t Index) const;
  /// The type of `Object.Name`, a field or a swizzle.
  ValueType memberOf(ValueType Object, std::string_view Name) const;
  /// The type of `Object[i]`.
  ValueType elementOf(ValueType Object) const;
  /// In the shader's language. Empty for a resource.
  std::string spelling(ValueType Type) const;

  /// By name. A block is there under its own and its instance's.
  std::map<std::string, Interface> interfaces() const;
  /// By name, each block and each struct inside one, as far as its layout is certain.
  std::map<std::string, std::vector<FieldLayout>> layouts() const;

private:
  ValueType describe(uint32_t TypeId) const;
  void addLayouts(uint32_t TypeId, std::map<std::string, std::vector<FieldLayout>> &Into) const;

  Language Lang;
  std::unique_ptr<spirv_cross::Compiler> Reflected;
  std::vector<Instruction> Code;
  std::vector<uint32_t> TypeIds; ///< By result id, as is Variables.
  std::vector<bool> Variables;
};

} // namespace revz
