// Finds depth state in C# by its tokens. The engine's names are distinctive enough that types are not needed.
#include "lib/shader/RawLexer.h"
#include "lib/source/Words.h"
#include "rules/engines/EvergineAssets.h"
#include "rules/engines/StateSetting.h"

#include <algorithm>
#include <llvm/Support/FormatVariadic.h>
#include <set>
#include <span>

namespace revz {
namespace {

using Tokens = std::span<const RawToken>;

/// The tokens up to the `,` or `;` that ends the expression, or the bracket that closes around it.
Tokens expressionAt(Tokens Rest) {
  int Depth = 0;
  const auto End = std::ranges::find_if(Rest, [&](const RawToken &Token) {
    Depth += isOneOf(Token.Text, {"(", "[", "{"}) - isOneOf(Token.Text, {")", "]", "}"});
    return Depth < 0 || (Depth == 0 && (Token == "," || Token == ";"));
  });
  return {Rest.begin(), End};
}

std::vector<Tokens> argumentsAt(Tokens Rest) {
  std::vector<Tokens> Arguments;
  while (!Rest.empty() && Rest[0] == (Arguments.empty() ? "(" : ",")) {
    Arguments.push_back(expressionAt(Rest.subspan(1)));
    Rest = Rest.subspan(1 + Arguments.back().size());
  }
  return Arguments;
}

bool asksForConvention(Tokens Code) {
  return std::ranges::any_of(Code, [](const RawToken &Token) {
    return mentions(Token.Text, {"reversez", "reversedz", "reversedepth", "reverseddepth"});
  });
}

class ScriptReader {
public:
  explicit ScriptReader(const SourceFile &Script) : Script(Script), All(rawTokensOf(Script.text())) {}

  SiteGroup run() && {
    for (size_t At = 2; At + 2 < All.size(); ++At) {
      const Tokens Rest = Tokens(All).subspan(At + 1);
      if (All[At] == "if" && asksForConvention(expressionAt(Rest.subspan(1))))
        At = endOfIf(At);
      else if (Rest[0] == "=")
        readAssignment(At, expressionAt(Rest.subspan(1)));
      else if (All[At] == "ClearValue" && All[At - 1] == "new")
        readClearValue(Rest);
      else if (All[At - 2] == "Matrix4x4" && Rest[0] == "(")
        readProjection(All[At], argumentsAt(Rest));
    }
    return std::move(Sites);
  }

private:
  /// The last token of an `if` statement with its `else`.
  size_t endOfIf(size_t At) const {
    for (int Depth = 0; At + 1 < All.size(); ++At) {
      Depth += (All[At] == "{") - (All[At] == "}");
      if (Depth <= 0 && (All[At] == "}" || All[At] == ";") && All[At + 1] != "else")
        break;
    }
    return At;
  }

  Span spanOf(Tokens Code) const { return {Script.path(), Code.front().Offset, Code.back().end()}; }
  std::string_view textOf(Tokens Code) const {
    return std::string_view(Script.text())
        .substr(Code.front().Offset, Code.back().end() - Code.front().Offset);
  }

  void add(std::optional<Site> Found, Fix AtMost = Fix::Exact) {
    if (!Found || !Seen.insert(Found->Where).second)
      return;
    Found->Confidence = std::min(Found->Confidence, AtMost);
    Sites.push_back(std::move(*Found));
  }

  void readAssignment(size_t TargetAt, Tokens Value) {
    const std::string_view Target = All[TargetAt].Text;
    if (Value.empty() || asksForConvention(Value))
      return;
    if (Target == "DepthFunction" || Target == "ComparisonFunc")
      readComparison(Target, Value, Target == "DepthFunction" ? Fix::Exact : Fix::Review);
    else if (Target == "Depth" && All[TargetAt - 1] == "." && mentions(All[TargetAt - 2].Text, {"clear"}))
      readClearDepth(Value);
    else if (Target == "ClearDepth" && Script.text().find("UseCustomClearDepth") != std::string::npos)
      readClearDepth(Value);
    else if (isOneOf(Target, {"DepthBias", "DepthBiasClamp", "SlopeScaledDepthBias"}) &&
             Script.text().find("RasterizerState") != std::string::npos && numberIn(textOf(Value)))
      add(siteOf({Target, textOf(Value), spanOf(Value)}));
  }

  void readComparison(std::string_view Key, Tokens Value, Fix AtMost) {
    for (size_t At = 2; At < Value.size(); ++At)
      if (Value[At - 2] == "ComparisonFunction")
        add(siteOf({Key, Value[At].Text, spanOf(Value.subspan(At, 1))}), AtMost);
    // A variable may serve a stencil test too, unless its name says otherwise.
    const std::string_view Variable = Value.back().Text;
    if (Variable == Key || Value.size() > 3 || Value[0] == "ComparisonFunction" ||
        !Followed.insert(Variable).second)
      return;
    for (size_t At = 0; At + 2 < All.size(); ++At)
      if (All[At] == Variable && All[At + 1] == "=")
        if (const Tokens Given = expressionAt(Tokens(All).subspan(At + 2));
            !Given.empty() && !asksForConvention(Given))
          readComparison(Key, Given, hasWord(Variable, {"depth"}) ? AtMost : Fix::Review);
  }

  void readClearValue(Tokens Rest) {
    const std::vector<Tokens> Arguments = argumentsAt(Rest);
    for (const Tokens Argument : Arguments)
      if (Argument.size() > 2 && Argument[0] == "depth" && Argument[1] == ":")
        return readClearDepth(Argument.subspan(2));
    if (Arguments.size() > 2)
      return readClearDepth(Arguments[1]);
    const Tokens Whole = expressionAt(Rest);
    for (size_t At = 0; At + 2 < Whole.size(); ++At)
      if (Whole[At] == "Depth" && Whole[At + 1] == "=")
        readClearDepth(expressionAt(Whole.subspan(At + 2)));
  }

  void readClearDepth(Tokens Value) {
    if (Value.size() != 1 || numberIn(Value[0].Text) != 1)
      return;
    std::string Zero(Value[0].Text);
    std::ranges::replace(Zero, '1', '0');
    add(Site{.Rule = "clear-depth",
             .Where = spanOf(Value),
             .Direction = Polarity::Forward,
             .Message = "depth is cleared to 1, which is the near plane under reverse-Z",
             .Advice = "clear it to 0",
             .Confidence = Fix::Exact,
             .Edits = {{spanOf(Value), {Zero}}}});
  }

  void readProjection(const RawToken &Helper, const std::vector<Tokens> &Arguments) {
    const size_t FlagAt = Helper == "CreatePerspectiveFieldOfView"  ? 6
                          : Helper == "CreateOrthographic"          ? 5
                          : Helper == "CreateOrthographicOffCenter" ? 7
                                                                    : 0;
    if (!FlagAt || Arguments.size() > FlagAt || Arguments.back().empty() ||
        std::ranges::any_of(Arguments, asksForConvention))
      return;
    // It is wrong only if it is used to draw, which tokens cannot tell.
    add(Site{.Rule = "projection",
             .Where = spanOf({&Helper, 1}),
             .Direction = Polarity::Forward,
             .Level = Severity::Warning,
             .Message =
                 llvm::formatv("{0} builds a forward projection unless it is told otherwise", Helper.Text),
             .Advice = "if the matrix is used to draw, pass `reverseDepthBuffer: true`",
             .Confidence = Fix::Review,
             .Edits = {{spanOf(Arguments.back()).back(), {", reverseDepthBuffer: true"}}}});
  }

  const SourceFile &Script;
  std::vector<RawToken> All;
  SiteGroup Sites;
  std::set<Span> Seen;
  std::set<std::string_view> Followed;
};

} // namespace

SiteGroup sitesOfScript(const SourceFile &Script) { return ScriptReader(Script).run(); }

} // namespace revz
