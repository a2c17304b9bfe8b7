#include "lib/shader/spirv/Route.h"

#include "lib/shader/GraphWriter.h"
#include "lib/shader/spirv/Compiler.h"
#include "lib/shader/spirv/Instructions.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Only a written number is replaced: glslang makes up the others.
static void resolveTag(Declaration &Owner, std::string_view Key, std::optional<uint32_t> Value) {
  for (DeclarationTag &Tag : Owner.Tags)
    if (Tag.Key == Key && Value)
      Tag.Value = std::to_string(*Value);
}

static void addOffsets(Declaration &Record, std::span<const FieldLayout> Fields) {
  for (Declaration &Member : Record.Members) {
    const auto Field = std::ranges::find(Fields, Member.Name, &FieldLayout::Name);
    if (Field == Fields.end())
      continue;
    if (!Member.tag("offset"))
      Member.Tags.push_back({"offset", "", {Member.NameAt, Member.NameAt + 1}});
    resolveTag(Member, "offset", Field->Offset);
  }
}

static std::vector<Declaration> withReflection(std::span<const Declaration> Outline, const Module &Code) {
  const std::map<std::string, Interface> Interfaces = Code.interfaces();
  const std::map<std::string, std::vector<FieldLayout>> Layouts = Code.layouts();
  std::vector<Declaration> Result(Outline.begin(), Outline.end());
  for (Declaration &Each : Result) {
    if (const auto Found = Interfaces.find(Each.Name); Found != Interfaces.end()) {
      resolveTag(Each, "set", Found->second.Set);
      resolveTag(Each, "binding", Found->second.Binding);
      resolveTag(Each, "location", Found->second.Location);
    }
    if (const auto Found = Layouts.find(Each.Name); Found != Layouts.end() && Each.Kind == Op::Record)
      addOffsets(Each, Found->second);
  }
  return Result;
}

static uint32_t write(const Syntax &Tree, uint32_t Id, GraphWriter &Writer) {
  const SyntaxNode &Node = Tree[Id];
  if (Node.Local)
    return Writer.add(*Node.Local,
                      [&](const Declaration &) { return write(Tree, Node.Children[0], Writer); });
  llvm::SmallVector<uint32_t> Children;
  for (const uint32_t Child : Node.Children)
    Children.push_back(write(Tree, Child, Writer));
  const uint16_t Flags = Node.Kind == Op::List ? Braced : 0;
  return Writer.add({Node.Kind, Node.Text, Node.Detail, Node.Whole, Node.Token, Flags, Node.Parentheses},
                    Children);
}

SpirvResult lowerThroughSpirv(const ShaderTokens &Shader, std::span<const Declaration> Outline) {
  if (Shader.Engine != Dialect::Plain && Shader.Engine != Dialect::Evergine)
    return {.WhyNot = "needs its engine's declarations"};
  SpirvResult Result;
  const ShaderView Tokens(Shader);
  try {
    // First, as it spares glslang what would overflow its stack.
    Syntax Tree(Tokens, Outline);
    const Compiled Output = compileToSpirv(Shader, Outline);
    if (Output.Words.empty())
      return {.WhyNot = Output.Errors};
    Result.Compiles = true;
    const Module Code(Output.Words, Shader.Lang);
    lowerInstructions(Code, Output.FirstLine, Shader.Lang, Tree);
    GraphWriter Writer(Shader);
    const auto WriteValue = [&](const Declaration &Owner) {
      return write(Tree, Tree.valueOf(Owner), Writer);
    };
    Result.Lowered = std::move(Writer).finish(withReflection(Outline, Code), WriteValue, true);
  } catch (const Declined &Problem) {
    const TokenRange Around{std::max(Problem.Token, 8U) - 8, std::min(Problem.Token + 8, Tokens.size())};
    Result.WhyNot = Problem.what() + (" in " + Shader.spelling(Around));
  } catch (const std::runtime_error &Problem) {
    Result.WhyNot = Problem.what();
  }
  return Result;
}

} // namespace revz
