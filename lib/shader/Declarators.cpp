#include "lib/shader/Declarators.h"

#include "lib/shader/Qualifiers.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static uint32_t skipDimensions(const ShaderView &Tokens, uint32_t At) {
  while (Tokens[At] == "[")
    At = Tokens.skip(At);
  return At;
}

uint32_t skipType(const ShaderView &Tokens, uint32_t At) {
  if (Tokens[At + 1] == "(")
    return Tokens.skip(At + 1);
  return skipDimensions(Tokens, Tokens.skipTemplateArguments(Tokens.skipQualifiedName(At)));
}

static uint32_t readType(const ShaderView &Tokens, uint32_t At, Declaration &Into) {
  uint32_t End = skipType(Tokens, At);
  Into.Type = Tokens[At - 1] == "unsigned" ? "u" : "";
  for (; At < End; ++At)
    if (!isOneOf(Tokens[At], {"unorm", "snorm", "const"}))
      Into.Type += Tokens[At];
  for (; isOneOf(Tokens[End], {"const", "*", "&"}); ++End)
    Into.Flags |= Tokens[End] == "const" ? Const : Tokens[End] == "*" ? Pointer : Reference;
  return End;
}

/// `name[2] : SEMANTIC = value`. Returns the index after it.
static uint32_t readDeclarator(const ShaderView &Tokens, TokenRange Rest, Declaration &Into) {
  Into.NameAt = Rest.Begin;
  Into.Name = Tokens[Rest.Begin];
  uint32_t At = skipDimensions(Tokens, Rest.Begin + 1);
  Into.Type += Tokens.shader().spelling({Rest.Begin + 1, std::min(At, Rest.End)});
  At = readSuffixes(Tokens, At, Into);
  if (Tokens[At] == "=") {
    Into.Value = {At + 1, Tokens.find({At + 1, Rest.End}, {",", ";"})};
    At = Into.Value.End;
  }
  return Into.Whole.End = At;
}

/// HLSL may spell `inout` as two words.
static void joinInAndOut(Declaration &Param) {
  std::erase_if(Param.Tags, [](const DeclarationTag &Tag) { return Tag.Key == "in"; });
  std::ranges::find(Param.Tags, "out", &DeclarationTag::Key)->Key = "inout";
}

/// Returns the index after the parameter.
static uint32_t readParameter(const ShaderView &Tokens, TokenRange Rest, Declaration &Function) {
  Declaration Param{.Kind = Op::Param, .Whole = Rest};
  const uint32_t TypeAt = readQualifiers(Tokens, Rest.Begin, Param);
  uint32_t At = readType(Tokens, TypeAt, Param);
  if (At < Rest.End && Tokens.isIdentifier(At))
    At = readDeclarator(Tokens, {At, Rest.End}, Param);
  Param.Whole.End = At = Tokens.find({At, Rest.End}, {","});
  if (Param.tag("in") && Param.tag("out"))
    joinInAndOut(Param);
  if (Param.tag("out") || Param.tag("inout"))
    Param.Flags |= Reference;
  if (Param.Type != "void")
    Function.Members.push_back(std::move(Param));
  return At;
}

/// Where the parameters open, if a function's name is at NameAt.
static uint32_t skipFunctionName(const ShaderView &Tokens, uint32_t NameAt) {
  const uint32_t End = Tokens.skipQualifiedName(NameAt);
  if (Tokens[End - 1] != "operator")
    return Tokens.skipTemplateArguments(End);
  return Tokens.find({Tokens.skip(End), Tokens.size()}, {"(", ";"});
}

std::optional<uint32_t> readFunction(const ShaderView &Tokens, Declaration Head, uint32_t NameAt,
                                     std::vector<Declaration> &Into) {
  const uint32_t Opener = skipFunctionName(Tokens, NameAt);
  Head.Kind = Op::Function;
  Head.NameAt = Tokens.skipQualifiedName(NameAt) - 1;
  Head.Name = Tokens[Head.NameAt];
  if (Head.Name == "operator")
    Head.Name = Tokens.shader().spelling({Head.NameAt, Opener});
  if (const TokenRange Scope{NameAt, Head.NameAt - 1}; Head.NameAt > NameAt)
    Head.Tags.push_back({"scope", Tokens.shader().spelling(Scope), Scope});
  uint32_t At = Opener;
  if (Tokens[Opener] == "(") {
    for (TokenRange Rest = Tokens.inside(Opener); !Rest.empty();)
      Rest.Begin = readParameter(Tokens, Rest, Head) + 1;
    At = Tokens.skip(Opener);
  }
  At = readSuffixes(Tokens, At + (Tokens[At] == "const"), Head);
  Head.Whole.End = At;
  if (Tokens[At] == "{" && Tokens.skip(At) > At + 1)
    Head.Value = {At, Head.Whole.End = Tokens.skip(At)};
  else if (Tokens[At] != ";")
    return std::nullopt;
  Into.push_back(std::move(Head));
  return Tokens.skip(At);
}

std::optional<uint32_t> readDeclarators(const ShaderView &Tokens, Declaration Head, TokenRange Rest,
                                        std::vector<Declaration> &Into) {
  uint32_t At = Head.Type.empty() ? readType(Tokens, Rest.Begin, Head) : Rest.Begin;
  if (Tokens.isIdentifier(At) && Tokens[skipFunctionName(Tokens, At)] == "(")
    return readFunction(Tokens, std::move(Head), At, Into);
  Head.Kind = Head.tag("typedef") ? Op::Alias : Op::Var;
  if (Head.Kind == Op::Alias)
    Head.Tags.clear();
  while (At < Rest.End && Tokens.isIdentifier(At)) {
    At = readDeclarator(Tokens, {At, Rest.End}, Into.emplace_back(Head));
    if (Tokens[At] == ";")
      return At + 1;
    if (Tokens[At] != ",")
      break;
    Head.Whole.Begin = ++At;
  }
  return std::nullopt;
}

} // namespace revz
