#include "lib/shader/ClangRoute.h"

#include "lib/shader/DepthHints.h"
#include "lib/shader/GraphWriter.h"
#include "lib/shader/NearCpp.h"
#include "lib/source/Words.h"

#include <llvm/Support/FormatVariadic.h>

namespace revz {
namespace {

TokenRange tokensOf(const Range &Where) { return {Where.Begin, Where.End}; }

/// Copies the graph of the near-C++ text, and gives its nodes their real names, types and places.
class Lowering {
public:
  explicit Lowering(const ShaderTokens &Shader, std::span<const Declaration> Outline)
      : Shader(Shader), Outline(Outline), Tokens(Shader), Text(Tokens, Outline), Writer(Shader),
        HasNode(Tokens.size()) {
    const ParsedTokens Result = parseTokens(Text.code(), Scratch);
    for (const uint32_t Id : Result.Declarations)
      ByName[Scratch.node(Id).data().Token.Begin] = Id;
    for (const Loss &Each : Result.Losses)
      if (Each.First < Text.code().size())
        (Each.TooDeep ? TooDeep : Lost).insert(Text.code()[Each.First].Written.Begin);
    for (const TokenRange Each : Text.leftOut())
      Lost.insert(Each.Begin);
  }

  Unit run(std::vector<Gap> &Gaps) && {
    Unit Made =
        std::move(Writer).finish(Outline, [&](const Declaration &Each) { return value(Each); }, false);
    for (const CodeToken &Token : Text.code())
      if ((Token.Text == "v" || Token.Text == "d") && !HasNode[Token.Written.Begin])
        Lost.insert(Token.Written.Begin);
    reportLosses(Outline, Gaps);
    return Made;
  }

private:
  uint32_t value(const Declaration &Owner) {
    const auto Found = ByName.find(Owner.NameAt);
    return valueOf(Found == ByName.end() ? Node() : Scratch.node(Found->second), Owner);
  }

  uint32_t valueOf(Node Parsed, const Declaration &Owner) {
    HasNode[Owner.NameAt] = true;
    if (const Node Value = Parsed.initializer())
      return copy(Value);
    const uint32_t Unknown = Writer.add({.Kind = Op::Unknown, .Whole = Owner.Value});
    return Owner.Kind == Op::Function ? Writer.add({.Kind = Op::Block, .Whole = Owner.Value}, {&Unknown, 1})
                                      : Unknown;
  }

  uint32_t copy(Node Parsed) {
    const NodeData &Data = Parsed.data();
    if (const Declaration *Local = Parsed.is(Op::Var) ? Text.localAt(Data.Token.Begin) : nullptr) {
      HasNode[Local->NameAt] = true;
      return Writer.add(*Local, [&](const Declaration &) { return valueOf(Parsed, *Local); });
    }
    std::vector<uint32_t> Children;
    for (const Node Child : Parsed)
      Children.push_back(copy(Child));
    TokenNode New{.Kind = Parsed.op(),
                  .Text = Parsed.text(),
                  .Whole = tokensOf(Data.Whole),
                  .Token = tokensOf(Data.Token),
                  .Flags = static_cast<uint16_t>(Data.Flags & Braced)};
    New.Parentheses = New.Kind >= Op::Number && !New.Whole.empty() ? Text.parenthesesAround(New.Whole) : 0;
    if (New.Kind == Op::Unknown)
      Lost.insert(New.Whole.Begin);
    else if (New.Text == "v")
      return addOperand(New, Children);
    else if (New.Kind == Op::Binary)
      New.Text = Tokens[New.Token.Begin];
    const std::string Type = New.Kind == Op::Cast ? Shader.spelling(Tokens.inside(New.Whole.Begin)) : "";
    New.Detail = Type;
    return Writer.add(New, Children);
  }

  /// A Name, Member or Call whose name was `v`.
  uint32_t addOperand(TokenNode New, std::span<const uint32_t> Children) {
    const TokenRange All = New.Token;
    HasNode[All.Begin] = true;
    std::string Name(Tokens[All.Begin]), Qualifier;
    if (Tokens.isNumber(All.Begin)) {
      New.Kind = Op::Number;
    } else if (Tokens.isString(All.Begin)) {
      New.Kind = Op::String;
      Name = Shader.spelling(All);
      std::erase(Name, '"');
    } else if (New.Kind == Op::Name && Name == "discard") {
      New.Kind = Op::Jump;
    } else if (const uint32_t NameEnd = Tokens.skipQualifiedName(All.Begin);
               Tokens[NameEnd] == "[" || isOneOf(Name, {"vector", "matrix"})) {
      Name = Shader.spelling(All);
    } else {
      New.Token = {NameEnd - 1, NameEnd};
      Name = Tokens[NameEnd - 1];
      Qualifier =
          Shader.spelling({All.Begin, std::max(NameEnd, 2U) - 2}) + Shader.spelling({NameEnd, All.End});
    }
    New.Text = Name;
    New.Detail = Qualifier;
    return Writer.add(New, Children);
  }

  static std::optional<uint32_t> firstIn(const std::set<uint32_t> &Places, TokenRange Part) {
    const auto Found = Places.lower_bound(Part.Begin);
    return Found != Places.end() && *Found < Part.End ? std::optional(*Found) : std::nullopt;
  }

  void reportLosses(std::span<const Declaration> Scope, std::vector<Gap> &Gaps) const {
    for (const Declaration &Each : Scope) {
      reportLosses(Each.Members, Gaps);
      const std::optional<uint32_t> Deep = firstIn(TooDeep, Each.Value);
      const std::optional<uint32_t> At = Each.Kind == Op::Unknown ? Each.Whole.Begin
                                         : Deep                   ? Deep
                                                                  : firstIn(Lost, Each.Value);
      if (!At || !hintsAtDepth(Shader, Each.Whole, *At))
        continue;
      Gaps.push_back(
          {Shader.toSpan(Shader.Tokens[*At].Use),
           Each.Kind == Op::Unknown ? "could not parse this declaration"
           : Deep
               ? llvm::formatv("'{0}' nests too deeply (the limit is {1} levels)", Each.Name, MaxLevels).str()
               : "could not parse this part of '" + Each.Name + "'"});
    }
  }

  const ShaderTokens &Shader;
  std::span<const Declaration> Outline;
  ShaderView Tokens;
  NearCpp Text;
  GraphWriter Writer;
  UnitBuilder Scratch;
  std::map<uint32_t, uint32_t> ByName;
  std::vector<bool> HasNode;
  std::set<uint32_t> Lost, TooDeep;
};

} // namespace

Unit lowerThroughClang(const ShaderTokens &Shader, std::span<const Declaration> Outline,
                       std::vector<Gap> &Gaps) {
  return Lowering(Shader, Outline).run(Gaps);
}

} // namespace revz
