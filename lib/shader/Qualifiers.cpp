#include "lib/shader/Qualifiers.h"

#include "lib/shader/Declarators.h"
#include "lib/source/Words.h"

namespace revz {

static void addTag(const ShaderView &Tokens, std::string_view Key, TokenRange Value, TokenRange Otherwise,
                   Declaration &Into) {
  Into.Tags.push_back({std::string(Key), Tokens.shader().spelling(Value), Value.empty() ? Otherwise : Value});
}

/// `numthreads(8, 8, 1)`, `vk::binding(0, 1)`, `hint_range(0, 1)`, `unroll`. Returns the index after it.
static uint32_t readAttribute(const ShaderView &Tokens, uint32_t At, Declaration &Into) {
  const uint32_t NameEnd = Tokens.skipQualifiedName(At);
  const std::string_view Key = Tokens[NameEnd - 1];
  const bool HasArguments = Tokens[NameEnd] == "(";
  const TokenRange Arguments = HasArguments ? Tokens.inside(NameEnd) : TokenRange();
  const std::vector<TokenRange> Parts = Tokens.splitAtCommas(Arguments);
  if (Parts.size() == 2 && (Key == "binding" || Key == "register")) {
    addTag(Tokens, Key, Parts[0], {At, NameEnd}, Into);
    addTag(Tokens, Key == "binding" ? "set" : "space", Parts[1], {At, NameEnd}, Into);
  } else {
    addTag(Tokens, Key, Arguments, {At, NameEnd}, Into);
  }
  return HasArguments ? Tokens.skip(NameEnd) : NameEnd;
}

static void readAttributes(const ShaderView &Tokens, uint32_t Opener, Declaration &Into) {
  for (const TokenRange Each : Tokens.splitAtCommas(Tokens.inside(Opener + (Tokens[Opener + 1] == "["))))
    if (Tokens.isIdentifier(Each.Begin))
      readAttribute(Tokens, Each.Begin, Into);
}

static void readLayout(const ShaderView &Tokens, uint32_t Opener, Declaration &Into) {
  for (const TokenRange Each : Tokens.splitAtCommas(Tokens.inside(Opener)))
    if (!Each.empty())
      addTag(Tokens, Tokens[Each.Begin], {Each.Begin + 2, Each.End}, Each, Into);
}

static bool isTaggedQualifier(std::string_view Word) {
  return isOneOf(Word, {"in",
                        "out",
                        "inout",
                        "uniform",
                        "buffer",
                        "shared",
                        "groupshared",
                        "varying",
                        "attribute",
                        "row_major",
                        "column_major",
                        "readonly",
                        "writeonly",
                        "flat",
                        "patch",
                        "vertices",
                        "typedef",
                        "taskPayloadSharedEXT",
                        "rayPayloadEXT",
                        "rayPayloadInEXT",
                        "hitAttributeEXT"});
}

/// Besides the known ones, all but the last two of several words in a row are qualifiers.
static bool isQualifier(const ShaderView &Tokens, uint32_t At) {
  const std::string_view Word = Tokens[At];
  if (!Tokens.isIdentifier(At) || isOneOf(Word, {"struct", "class", "union", "enum", "cbuffer", "tbuffer",
                                                 "namespace", "using", "precision"}))
    return false;
  if (Tokens[At + 1] == "[")
    return Tokens.looksLikeMacro(At) && Tokens.isIdentifier(Tokens.skip(At + 1) + 1);
  if (!Tokens.isIdentifier(At + 1))
    return Tokens[At + 1] == ";" && isTaggedQualifier(Word);
  if (isTaggedQualifier(Word) || Word == "const" || Word == "static" ||
      (Tokens[At + 1] == "layout" && Tokens[At + 2] == "("))
    return true;
  if (Tokens[At + 1] == "const")
    return Tokens.isIdentifier(skipType(Tokens, At + 2));
  return Tokens[At + 1] != "operator" &&
         Tokens.isIdentifier(Tokens.skipTemplateArguments(Tokens.skipQualifiedName(At + 1)));
}

static void applyQualifier(const ShaderView &Tokens, uint32_t At, Declaration &Into) {
  const std::string_view Word = Tokens[At];
  Into.Flags |= Word == "const" ? Const : Word == "static" ? Static : 0;
  if (isTaggedQualifier(Word))
    addTag(Tokens, Word == "groupshared" ? "shared" : Word, {}, {At, At + 1}, Into);
}

uint32_t readQualifiers(const ShaderView &Tokens, uint32_t At, Declaration &Into) {
  while (true) {
    if (Tokens[At] == "[") {
      readAttributes(Tokens, At, Into);
      At = Tokens.skip(At);
    } else if (Tokens[At] == "layout" && Tokens[At + 1] == "(") {
      readLayout(Tokens, At + 1, Into);
      At = Tokens.skip(At + 1);
    } else if (Tokens[At] == "template" && Tokens[At + 1] == "<") {
      At = Tokens.skipTemplateArguments(At + 1);
    } else if (Tokens[At] == "alignas" && Tokens[At + 1] == "(") {
      At = Tokens.skip(At + 1);
    } else if (isQualifier(Tokens, At)) {
      applyQualifier(Tokens, At++, Into);
    } else {
      return At;
    }
  }
}

void readEffectState(const ShaderView &Tokens, TokenRange Block, Declaration &Into) {
  for (uint32_t At = Block.Begin; At < Block.End; ++At)
    if (Tokens.isIdentifier(At) && Tokens[At + 1] == "=")
      addTag(Tokens, Tokens[At], {At + 2, Tokens.find({At + 2, Block.End}, {";", "}"})}, {At, At + 1}, Into);
}

/// What follows one `:`. Returns the index after it.
static uint32_t readAfterColon(const ShaderView &Tokens, uint32_t At, Declaration &Into) {
  if (Tokens.isNumber(At))
    return At + 1;
  if (Tokens.shader().Engine == Dialect::Godot) {
    At = readAttribute(Tokens, At, Into);
    while (Tokens[At] == "," && Tokens.isIdentifier(At + 1))
      At = readAttribute(Tokens, At + 1, Into);
    return At;
  }
  if (Tokens[At + 1] == "(")
    return readAttribute(Tokens, At, Into);
  addTag(Tokens, "semantic", {At, At + 1}, {}, Into);
  return At + 1;
}

/// The index after an effect's annotations, `<string Name = "a";>`, or At.
static uint32_t skipAnnotations(const ShaderView &Tokens, uint32_t At) {
  uint32_t Next = At + 1;
  while (Tokens.isIdentifier(Next) && Tokens.isIdentifier(Next + 1) && Tokens[Next + 2] == "=")
    Next = Tokens.find({Next, Tokens.size()}, {";"}) + 1;
  return Tokens[At] == "<" && Tokens[Next] == ">" ? Next + 1 : At;
}

uint32_t readSuffixes(const ShaderView &Tokens, uint32_t At, Declaration &Into) {
  while (Tokens[At] == ":" && (Tokens.isIdentifier(At + 1) || Tokens.isNumber(At + 1)))
    At = readAfterColon(Tokens, At + 1, Into);
  if (Tokens[At] == "<")
    At = skipAnnotations(Tokens, At);
  const uint32_t Opener = At + (Tokens[At] == "=" && Tokens[At + 1] == "sampler_state" ? 2 : 0);
  if (Into.Kind != Op::Var || Tokens[Opener] != "{")
    return At;
  readEffectState(Tokens, Tokens.inside(Opener), Into);
  return Tokens.skip(Opener);
}

} // namespace revz
