#include "lib/links/Slots.h"

#include "lib/flow/Search.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <cmath>
#include <llvm/ADT/StringRef.h>

namespace revz {

static std::optional<int> integerOf(const Program &Code, Node Expression) {
  const std::optional<double> Value = Code.constantOf(Expression);
  constexpr double MostSlots = 1 << 16;
  return Value && std::abs(*Value) < MostSlots ? std::optional(static_cast<int>(*Value)) : std::nullopt;
}

static constexpr std::string_view ImageDescriptorTypes[] = {"VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER",
                                                            "VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE",
                                                            "VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT",
                                                            "VK_DESCRIPTOR_TYPE_STORAGE_IMAGE",
                                                            "eCombinedImageSampler",
                                                            "eSampledImage",
                                                            "eInputAttachment",
                                                            "eStorageImage"};

static bool isTextureSetter(std::string_view Name) {
  return mentions(Name, {"texture", "srv", "resource", "input_attachment"}) &&
         hasWord(Name, {"set", "bind"}) && Name != "glBindTexture" && !mentions(Name, {"root", "memory"});
}

static const Search TextureSetters("texture setters", byText<isTextureSetter>);

static bool mayBeTexture(const Program &Code, Node Argument) {
  const Node Object = objectOf(Argument);
  if (Object.is(Op::Name))
    return Code.declarationOf(Object) && !Code.declarationOf(Object).is(Op::Enumerator) &&
           !Code.constantOf(Object);
  return Object.is(Op::Member) || Object.is(Op::Index) || Object.is(Op::Call);
}

/// `write(set, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, &info)`, or the same values in a braced list.
static std::optional<SlotWrite> positionalWrite(const Program &Code, Node Write) {
  if ((!Write.is(Op::Call) && !Write.is(Op::List)) ||
      mentions(statementOf(Write).detail(), {"pool", "layout"}) || mentions(Write.text(), {"pool", "layout"}))
    return std::nullopt;
  SlotWrite Found;
  for (const Node Argument : argumentsOf(Write)) {
    if (!Found.Slot)
      Found.Slot = integerOf(Code, Argument);
    if (mayBeTexture(Code, Argument))
      Found.Texture = Argument;
  }
  return Found.Texture ? std::optional(Found) : std::nullopt;
}

/// `write.pImageInfo = &info` or `.pImageInfo = &info`, with the `dstBinding` that goes with it.
static std::optional<SlotWrite> fieldWrite(const Program &Code, Node Field) {
  const Node Parent = Field.parent();
  if (Field.is(Op::Designator)) {
    const Node Binding = findIn(Parent, [](Node Other) { return Other.is(Op::Designator, "dstBinding"); });
    return SlotWrite{Binding ? integerOf(Code, Binding[0]) : 0, Field[0]};
  }
  if (!Parent.is(Op::Assign) || Parent[0] != Field)
    return std::nullopt;
  Node Binding;
  for (const Node Statement : Parent.parent()) {
    const Node Target = Statement[0];
    const bool IsSameWrite = Target[0].text() == Field[0].text() && Target[0][1].text() == Field[0][1].text();
    if (Statement.is(Op::Assign) && Target.is(Op::Member, "dstBinding") && IsSameWrite &&
        (!Binding || precedes(Statement, Field)))
      Binding = Statement[1];
  }
  return SlotWrite{Binding ? integerOf(Code, Binding) : std::nullopt, Parent[1]};
}

/// The slot is the last number before the texture, as in `(set, binding, view)`. Direct3D gives a first
/// slot, a count and an array.
static void addSetterWrites(const Program &Code, Node Call, std::vector<SlotWrite> &Writes) {
  if (Call.text().ends_with("ShaderResources") && Call.argumentCount() == 3) {
    const std::optional<int> First = integerOf(Code, Call.argument(0));
    const Node Views = Code.declarationOf(objectOf(Call.argument(2))).initializer();
    if (First && Views.is(Op::List) && Views.size() > 1)
      for (const Node View : Views)
        Writes.push_back({*First + static_cast<int>(View.indexInParent()), View});
    else
      Writes.push_back({First, Call.argument(2)});
    return;
  }
  std::optional<int> Slot;
  for (const Node Argument : argumentsOf(Call)) {
    if (const std::optional<int> Number = integerOf(Code, Argument)) {
      Slot = Number;
    } else if (Slot && mayBeTexture(Code, Argument)) {
      Writes.push_back({Slot, Argument});
      return;
    }
  }
}

/// A function that describes one image, called in a list that is numbered from 0: `{uniforms(a),
/// sampled(b)}`.
static void addListedWrites(const Program &Code, Node Describer, const Unit &Host,
                            std::vector<SlotWrite> &Writes) {
  for (const Node Call : Code.callersOf(Describer))
    if (&Call.unit() == &Host && Call.parent().is(Op::List) && !integerOf(Code, Call.argument(0)))
      Writes.push_back({static_cast<int>(Call.indexInParent()), Call});
}

static bool isReturned(Node Element) { return Element.parent().parent().is(Op::Return); }

std::vector<Node> returnedImageTypes(const Program &Code) {
  std::vector<Node> Found;
  for (const std::string_view Name : ImageDescriptorTypes)
    std::ranges::copy_if(Code.named(Name), std::back_inserter(Found), isReturned);
  return Found;
}

std::vector<SlotWrite> slotWritesIn(const Program &Code, const Unit &Host, std::span<const Node> Returned) {
  std::vector<SlotWrite> Writes;
  const auto Add = [&](const std::optional<SlotWrite> &Write) {
    if (Write)
      Writes.push_back(*Write);
  };
  for (const std::string_view Name : ImageDescriptorTypes) {
    for (const Node Type : Host.named(Name))
      if (!isReturned(Type))
        Add(positionalWrite(Code, Type.parent()));
    for (const Node Type : Returned)
      if (Type.text() == Name)
        addListedWrites(Code, functionAround(Type), Host, Writes);
  }
  for (const Node Field : Host.named("pImageInfo"))
    Add(fieldWrite(Code, Field));
  for (const Node Call : TextureSetters.in(Host))
    if (Call.is(Op::Call))
      addSetterWrites(Code, Call, Writes);
  return Writes;
}

std::optional<int> slotOf(Node Resource) {
  const Node Tag = Resource.tag("binding") ? Resource.tag("binding") : Resource.tag("register");
  int Slot = 0;
  llvm::StringRef Number = llvm::StringRef(Tag.detail()).ltrim("tu ");
  return Number.consumeInteger(10, Slot) ? std::nullopt : std::optional(Slot);
}

} // namespace revz
