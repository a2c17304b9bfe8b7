#include "lib/shader/Outline.h"

#include "lib/shader/Declarators.h"
#include "lib/shader/Limits.h"
#include "lib/shader/Qualifiers.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {
namespace {

using Declarations = std::vector<Declaration>;
/// The index after a statement, or none if it was not understood.
using Next = std::optional<uint32_t>;

class Reader {
public:
  explicit Reader(const ShaderView &Tokens) : Tokens(Tokens) {}

  Declarations readAll(TokenRange Scope) {
    Declarations Found;
    ++Depth;
    for (uint32_t At = Scope.Begin; At < Scope.End;) {
      if (isMetatag(At, Found))
        At = readMetatag(At, Found.back());
      else if (const Next After = readStatement({At, Scope.End}, Found))
        At = *After;
      else
        At = skipUnknown({At, Scope.End}, Found);
    }
    --Depth;
    return Found;
  }

  Next readStatement(TokenRange Rest, Declarations &Into) {
    const size_t First = Into.size();
    Declaration Head{.Whole = {Rest.Begin, Rest.Begin}};
    const uint32_t At = readQualifiers(Tokens, Rest.Begin, Head);
    const Next After = Depth > MaxShaderNesting ? Next() : read(std::move(Head), {At, Rest.End}, Into);
    if (!After || *After > Rest.End) {
      Into.resize(First);
      return std::nullopt;
    }
    for (size_t Index = First; Index < Into.size(); ++Index)
      Into[Index].Statement = {Rest.Begin, *After};
    return After;
  }

private:
  /// Evergine marks a field after its semicolon: `float4x4 View; [View]`.
  bool isMetatag(uint32_t At, const Declarations &Before) const {
    return Tokens.shader().Engine == Dialect::Evergine && Tokens[At] == "[" && !Tokens.startsLine(At) &&
           !Before.empty() && Before.back().Kind == Op::Var;
  }

  uint32_t readMetatag(uint32_t At, Declaration &Field) const {
    Field.Tags.push_back({"engine", std::string(Tokens[At + 1]), Tokens.inside(At)});
    return Field.Statement.End = Tokens.skip(At);
  }

  uint32_t skipUnknown(TokenRange Rest, Declarations &Into) const {
    const uint32_t End = std::min(Tokens.skip(Tokens.find(Rest, {";", "{"})), Rest.End);
    Into.push_back({.Kind = Op::Unknown, .Whole = {Rest.Begin, End}, .Statement = {Rest.Begin, End}});
    return End;
  }

  static Next finish(Declaration Made, uint32_t End, Declarations &Into) {
    Made.Whole.End = End;
    Into.push_back(std::move(Made));
    return End;
  }

  void name(Declaration &Made, Op Kind, uint32_t At) const {
    Made.Kind = Kind;
    Made.NameAt = At;
    Made.Name = Tokens.isIdentifier(At) ? Tokens[At] : "";
  }

  Next read(Declaration Head, TokenRange Rest, Declarations &Into) {
    const uint32_t At = Rest.Begin;
    const std::string_view Word = Tokens[At];
    if (Rest.empty() || Word == ";")
      return finish(std::move(Head), At + !Rest.empty(), Into);
    if (!Tokens.isIdentifier(At))
      return std::nullopt;
    if (Tokens.shader().Engine == Dialect::Godot && (Word == "shader_type" || Word == "render_mode"))
      return readModes(std::move(Head), Rest, Into);
    if (Tokens.isIdentifier(At + 1) && isOneOf(Word, {"precision", "invariant", "stencil_mode",
                                                      "group_uniforms", "import", "module", "using"}))
      return finish(std::move(Head), Tokens.find(Rest, {";"}) + 1, Into);
    if (isOneOf(Word, {"struct", "class", "union", "interface", "extension"}))
      return readRecord(std::move(Head), Rest, Into);
    if (Word == "cbuffer" || Word == "tbuffer")
      return readBlock(std::move(Head), At + 1, Rest, Into);
    if (Tokens[At + 1] == "{" && !Head.Tags.empty())
      return readBlock(std::move(Head), At, Rest, Into);
    if (isOneOf(Word, {"namespace", "enum", "technique", "technique10", "technique11", "fxgroup"}))
      return readGroup(std::move(Head), Rest, Into);
    if (isMacroUse(At))
      return readMacroUse(std::move(Head), Rest, Into);
    return readDeclarators(Tokens, std::move(Head), Rest, Into);
  }

  /// Godot's `render_mode a, b;` becomes a Var with the tags `a` and `b`.
  Next readModes(Declaration Head, TokenRange Rest, Declarations &Into) const {
    const uint32_t End = Tokens.find(Rest, {";"});
    name(Head, Op::Var, Rest.Begin);
    for (const TokenRange Mode : Tokens.splitAtCommas({Rest.Begin + 1, End}))
      Head.Tags.push_back({std::string(Tokens[Mode.Begin]), "", Mode});
    return *finish(std::move(Head), End, Into) + 1;
  }

  Next readRecord(Declaration Head, TokenRange Rest, Declarations &Into) {
    Declaration Record{.Whole = Head.Whole};
    name(Record, Op::Record, readQualifiers(Tokens, Rest.Begin + 1, Record));
    const uint32_t Opener = Tokens.find({Record.NameAt, Rest.End}, {"{", ";", "="});
    if (Tokens[Opener] != "{")
      return Tokens[Record.NameAt + 1] == ";"
                 ? finish({}, Opener + 1, Into)
                 : readDeclarators(Tokens, Head, {Rest.Begin + 1, Rest.End}, Into);
    const uint32_t End = Tokens.skip(Opener);
    if (Tokens[Record.NameAt + 1] == ":")
      for (const TokenRange Base : Tokens.splitAtCommas({Record.NameAt + 2, Opener}))
        Record.Tags.push_back({"base", Tokens.shader().spelling(Base), Base});
    if (Record.Name.empty() && Tokens.isIdentifier(End))
      Record.Name = Head.tag("typedef") ? std::string(Tokens[End]) : "struct " + std::string(Tokens[End]);
    Record.Members = readAll(Tokens.inside(Opener));
    const bool NamesItself = Record.Name == Tokens[End];
    Head.Type = Record.Name;
    finish(std::move(Record), End, Into);
    return NamesItself ? End + 2 : readInstances(std::move(Head), {End, Rest.End}, Into);
  }

  bool hasInstance(uint32_t At) const {
    return Tokens.isIdentifier(At) && isOneOf(Tokens[At + 1], {";", ",", "[", "=", ":"});
  }

  Next readInstances(Declaration Head, TokenRange Rest, Declarations &Into) const {
    if (Rest.empty() || !hasInstance(Rest.Begin))
      return Rest.Begin + (!Rest.empty() && Tokens[Rest.Begin] == ";");
    Head.Whole.Begin = Rest.Begin;
    return readDeclarators(Tokens, std::move(Head), Rest, Into);
  }

  /// `uniform Name {...} instance;`, `cbuffer Name : register(b0) {...}` or `CBUFFER(Name, 0) {...}`.
  Next readBlock(Declaration Head, uint32_t NameAt, TokenRange Rest, Declarations &Into) {
    const TokenRange First{Rest.Begin, Rest.Begin + 1};
    const bool CanHaveInstance = NameAt == Rest.Begin;
    if (!CanHaveInstance)
      Head.Tags.push_back({"uniform", "", First});
    Declaration Block = Head;
    name(Block, Op::Record, NameAt);
    readSuffixes(Tokens, NameAt + !Block.Name.empty(), Block);
    const uint32_t Opener = Tokens.find(Rest, {"{", ";"}), End = Tokens.skip(Opener);
    if (Tokens[Opener] != "{")
      return std::nullopt;
    const bool IsAnonymous = !CanHaveInstance || !hasInstance(End);
    Block.Tags.push_back({"block", "", First});
    if (IsAnonymous)
      Block.Tags.push_back({"anonymous", "", First});
    Block.Members = readAll(Tokens.inside(Opener));
    Head.Type = Block.Name;
    finish(std::move(Block), End, Into);
    return IsAnonymous ? End + (Tokens[End] == ";") : readInstances(std::move(Head), {End, Rest.End}, Into);
  }

  /// A namespace, an enumeration, or a technique, which becomes a Var with its state as tags.
  Next readGroup(Declaration Head, TokenRange Rest, Declarations &Into) {
    const std::string_view Word = Tokens[Rest.Begin];
    const uint32_t Opener = Tokens.find(Rest, {"{"});
    const uint32_t NameAt = Rest.Begin + 1 + isOneOf(Tokens[Rest.Begin + 1], {"class", "struct"});
    name(Head, Word == "namespace" ? Op::Namespace : Word == "enum" ? Op::Enum : Op::Var, NameAt);
    if (Head.Kind == Op::Namespace) {
      Head.Members = readAll(Tokens.inside(Opener));
    } else if (Head.Kind == Op::Var) {
      Head.Type = "technique";
      readEffectState(Tokens, Tokens.inside(Opener), Head);
    } else {
      for (const TokenRange Each : Tokens.splitAtCommas(Tokens.inside(Opener)))
        name(Head.Members.emplace_back(Declaration{.Whole = Each, .Value = {Each.Begin + 2, Each.End}}),
             Op::Enumerator, Each.Begin);
    }
    const uint32_t End = Tokens.skip(Opener);
    return *finish(std::move(Head), End, Into) + (Tokens[End] == ";");
  }

  /// A macro from a header that is missing, unless it stands for a type.
  bool isMacroUse(uint32_t At) const {
    const bool HasArguments = Tokens[At + 1] == "(";
    const uint32_t After = HasArguments ? Tokens.skip(At + 1) : At + 1;
    if (!HasArguments && !Tokens.looksLikeMacro(At))
      return After == Tokens.size() || (Tokens[After] == ";" && Tokens[At] != "void");
    const bool DeclaratorFollows = Tokens.isIdentifier(After) &&
                                   isOneOf(Tokens[After + 1], {";", ",", "[", "=", ":", "(", "::"}) &&
                                   !(Tokens.startsLine(After) && Tokens.looksLikeMacro(After));
    return !DeclaratorFollows && (HasArguments || !isOneOf(Tokens[After], {"<", "::", "["}));
  }

  Next readMacroUse(Declaration Head, TokenRange Rest, Declarations &Into) {
    const uint32_t At = Rest.Begin, After = Tokens[At + 1] == "(" ? Tokens.skip(At + 1) : At + 1;
    if (Tokens[After] == "{" && mentions(Tokens[At], {"buffer", "uniform", "constants"}))
      return readBlock(std::move(Head), At + 2, Rest, Into);
    if (Tokens[After] == "{" || (Tokens[After] == ":" && Tokens[After + 2] == "{"))
      return readFunction(Tokens, std::move(Head), At, Into);
    for (uint32_t Inside = At; Inside < After; ++Inside)
      if (isOneOf(Tokens[Inside], {";", "{", "return"}))
        return std::nullopt;
    // `TEXTURE2D(_Name);`
    if (After > At + 3 && Tokens.isIdentifier(At + 2) && isOneOf(Tokens[At + 3], {",", ")"}) &&
        Tokens[After] == ";") {
      name(Head, Op::Var, At + 2);
      Head.Type = Tokens[At];
    }
    return *finish(std::move(Head), After, Into) + (Tokens[After] == ";");
  }

  const ShaderView &Tokens;
  size_t Depth = 0;
};

} // namespace

const DeclarationTag *Declaration::tag(std::string_view Key) const {
  const auto Found = std::ranges::find(Tags, Key, &DeclarationTag::Key);
  return Found == Tags.end() ? nullptr : &*Found;
}

std::vector<Declaration> outlineOf(const ShaderTokens &Shader) {
  const ShaderView Tokens(Shader);
  return Reader(Tokens).readAll({0, Tokens.size()});
}

std::vector<Declaration> localDeclarationsAt(const ShaderView &Tokens, TokenRange Rest) {
  Declarations Found;
  const uint32_t AfterType = skipType(Tokens, Rest.Begin);
  const bool IsMacroStatement =
      (Tokens.looksLikeMacro(Rest.Begin) || Tokens[Rest.Begin + 1] == "(") && Tokens.startsLine(AfterType);
  if (Tokens.isIdentifier(Rest.Begin) && Tokens.isIdentifier(AfterType) && !IsMacroStatement)
    Reader(Tokens).readStatement(Rest, Found);
  return Found;
}

} // namespace revz
