#include "lib/shader/spirv/Module.h"

#include "lib/shader/spirv/Binary.h"

#include <spirv-tools/libspirv.h>
#include <spirv_cross/spirv_cross.hpp>

namespace revz {

using spirv_cross::SPIRType;

Module::Module(std::span<const uint32_t> Words, Language Lang)
    : Lang(Lang), Reflected(std::make_unique<spirv_cross::Compiler>(Words.data(), Words.size())),
      TypeIds(Reflected->get_current_id_bound()), Variables(TypeIds.size()) {
  uint32_t Line = 0;
  bool InFunctions = false;
  const bool IsWellFormed = forEachInstruction(Words, [&](const spv_parsed_instruction_t &Parsed) {
    Instruction Next{static_cast<spv::Op>(Parsed.opcode), Parsed.result_id, Line};
    TypeIds.at(Next.Result) = Parsed.type_id;
    Variables[Next.Result] = Next.Opcode == spv::OpVariable || Next.Opcode == spv::OpFunctionParameter;
    InFunctions = InFunctions || Next.Opcode == spv::OpFunction;
    for (const spv_parsed_operand_t &Operand : std::span(Parsed.operands, Parsed.num_operands))
      if (Operand.type == SPV_OPERAND_TYPE_ID)
        Next.Operands.push_back(Parsed.words[Operand.offset]);
    if (Next.Opcode == spv::OpLine)
      Line = Parsed.words[2];
    else if (InFunctions)
      Code.push_back(std::move(Next));
  });
  if (!IsWellFormed)
    throw std::runtime_error("glslang made malformed SPIR-V");
}

Module::~Module() = default;

std::string_view Module::nameOf(uint32_t Id) const {
  const std::string_view Mangled = Reflected->get_name(Id);
  return Mangled.substr(0, Mangled.find('('));
}

static std::string_view scalarName(SPIRType::BaseType Base) {
  switch (Base) {
  case SPIRType::Boolean:
    return "bool";
  case SPIRType::Int:
    return "int";
  case SPIRType::UInt:
    return "uint";
  case SPIRType::Float:
    return "float";
  case SPIRType::Double:
    return "double";
  default:
    return {};
  }
}

ValueType Module::describe(uint32_t TypeId) const {
  const SPIRType &Type = Reflected->get_type(TypeId);
  if (!Type.array.empty() || scalarName(Type.basetype).empty())
    return {TypeId};
  return {0, scalarName(Type.basetype), Type.vecsize, Type.columns};
}

ValueType Module::typeOf(uint32_t Id) const {
  if (!TypeIds[Id])
    return {};
  const SPIRType &Type = Reflected->get_type(TypeIds[Id]);
  return describe(Type.pointer ? static_cast<uint32_t>(Type.parent_type) : TypeIds[Id]);
}

std::string_view Module::fieldName(ValueType Record, uint32_t Index) const {
  return Reflected->get_member_name(Reflected->get_type(Record.Id).self,
                                    Reflected->get_constant(Index).scalar());
}

ValueType Module::memberOf(ValueType Object, std::string_view Name) const {
  if (!Object.Id) {
    // A matrix's swizzle is a run of `_m00` or `_11`.
    const auto Lanes = Object.isMatrix() ? std::ranges::count(Name, '_') : std::ssize(Name);
    return {0, Object.Scalar, static_cast<uint32_t>(Lanes)};
  }
  const SPIRType &Record = Reflected->get_type(Object.Id);
  for (uint32_t Index = 0; Index < Record.member_types.size(); ++Index)
    if (Reflected->get_member_name(Record.self, Index) == Name)
      return describe(Record.member_types[Index]);
  return {};
}

ValueType Module::elementOf(ValueType Object) const {
  if (!Object.Id)
    return {0, Object.Scalar, Object.isMatrix() ? Object.Lanes : 1};
  if (const SPIRType &Type = Reflected->get_type(Object.Id); !Type.array.empty())
    return describe(Type.parent_type);
  // glslang makes a StructuredBuffer a block around one array.
  const ValueType Data = memberOf(Object, "@data");
  return Data ? elementOf(Data) : Data;
}

std::string Module::spelling(ValueType Type) const {
  if (Type.Id) {
    const SPIRType &Declared = Reflected->get_type(Type.Id);
    if (Declared.array.empty())
      return Reflected->get_name(Declared.self);
    std::string Element = spelling(elementOf(Type));
    const bool IsSized = Declared.array_size_literal.back() && Declared.array.back();
    if (!Element.empty())
      Element.insert(std::min(Element.find('['), Element.size()),
                     '[' + (IsSized ? std::to_string(Declared.array.back()) : "") + ']');
    return Element;
  }
  std::string Scalar(Type.Scalar);
  if (Scalar.empty() || (Type.Lanes == 1 && !Type.isMatrix()))
    return Scalar;
  const std::string Lanes = std::to_string(Type.Lanes);
  const std::string Size = Type.isMatrix() ? std::to_string(Type.Columns) + 'x' + Lanes : Lanes;
  if (Lang == Language::Hlsl)
    return Scalar + Size;
  return Scalar.substr(0, Scalar == "float" ? 0 : 1) + (Type.isMatrix() ? "mat" : "vec") +
         (Type.Columns == Type.Lanes ? Lanes : Size);
}

std::map<std::string, Interface> Module::interfaces() const {
  const spirv_cross::ShaderResources All = Reflected->get_shader_resources();
  std::map<std::string, Interface> Found;
  for (const auto *Group : {&All.uniform_buffers, &All.storage_buffers, &All.sampled_images,
                            &All.separate_images, &All.separate_samplers, &All.storage_images,
                            &All.subpass_inputs, &All.stage_inputs, &All.stage_outputs})
    for (const spirv_cross::Resource &Each : *Group) {
      const auto ValueOf = [&](spv::Decoration Key) {
        return Reflected->has_decoration(Each.id, Key)
                   ? std::optional(Reflected->get_decoration(Each.id, Key))
                   : std::nullopt;
      };
      Found[Each.name] = Found[Reflected->get_name(Each.id)] = {ValueOf(spv::DecorationDescriptorSet),
                                                                ValueOf(spv::DecorationBinding),
                                                                ValueOf(spv::DecorationLocation)};
    }
  return Found;
}

void Module::addLayouts(uint32_t TypeId, std::map<std::string, std::vector<FieldLayout>> &Into) const {
  const SPIRType &Record = Reflected->get_type(Reflected->get_type(TypeId).self);
  std::vector<FieldLayout> Fields;
  for (uint32_t Index = 0; Index < Record.member_types.size(); ++Index) {
    Fields.push_back({Reflected->get_member_name(Record.self, Index),
                      Reflected->type_struct_member_offset(Record, Index)});
    const SPIRType &Field = Reflected->get_type(Record.member_types[Index]);
    const bool IsRecord = Field.basetype == SPIRType::Struct && !Field.pointer;
    if (IsRecord)
      addLayouts(Field.self, Into);
    // Direct3D packs what follows into the free end of an aggregate's last register. Vulkan does not.
    const bool MayLeaveRoom =
        IsRecord            ? Reflected->get_declared_struct_size(Reflected->get_type(Field.self)) % 16 != 0
        : Field.columns > 1 ? Field.columns != 4 || Field.vecsize != 4
                            : !Field.array.empty() && Field.vecsize != 4;
    if (Lang == Language::Hlsl && MayLeaveRoom)
      break;
  }
  if (const auto [Known, IsNew] = Into.try_emplace(Reflected->get_name(Record.self), Fields);
      Known->second != Fields)
    Known->second.clear();
}

std::map<std::string, std::vector<FieldLayout>> Module::layouts() const {
  const spirv_cross::ShaderResources All = Reflected->get_shader_resources();
  std::map<std::string, std::vector<FieldLayout>> Found;
  for (const auto *Group : {&All.uniform_buffers, &All.push_constant_buffers, &All.storage_buffers})
    // glslang aligns the elements of a StructuredBuffer as Direct3D does not.
    if (Lang == Language::Glsl || Group != &All.storage_buffers)
      for (const spirv_cross::Resource &Each : *Group)
        addLayouts(Each.base_type_id, Found);
  return Found;
}

} // namespace revz
