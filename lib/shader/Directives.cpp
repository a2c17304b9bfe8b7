#include "lib/shader/Directives.h"

#include "lib/shader/Limits.h"
#include "lib/shader/RawLexer.h"
#include "lib/shader/Templating.h"
#include "lib/source/Words.h"

#include <span>
#include <unordered_map>

namespace revz {
namespace {

using Line = std::span<const RawToken>;
using Role = Directive::Role;

std::string join(Line Tokens) {
  std::string Text;
  for (size_t At = 0; At < Tokens.size(); ++At)
    Text.append(At && Tokens[At - 1].end() < Tokens[At].Offset ? " " : "").append(Tokens[At].Text);
  return Text;
}

std::string conditionOf(Line Tokens) {
  const std::string_view Keyword = Tokens[1].Text;
  if (!Keyword.ends_with("def") || Tokens.size() < 3)
    return join(Tokens.subspan(2));
  return (Keyword.ends_with("ndef") ? "!defined(" : "defined(") + std::string(Tokens[2].Text) + ")";
}

class Scanner {
public:
  explicit Scanner(const std::string &Original) : Input(Original), Includes(removeTemplating(Input)) {
    Result.Text = Input;
  }

  ScannedText scan() && {
    RawLexer Lexer(Input);
    std::vector<RawToken> Tokens;
    for (RawToken Token = Lexer.next(); Token;) {
      if (Token.StartsLine && Token == "#") {
        Tokens.assign(1, Token);
        while ((Token = Lexer.next()) && !Token.StartsLine)
          Tokens.push_back(Token);
        if (Tokens.size() > 1)
          readDirective(Tokens);
      } else {
        noteCode(Token);
        Token = Lexer.next();
      }
    }
    while (!Open.empty())
      closeChain(static_cast<uint32_t>(Input.size()));
    removeGuard();
    return std::move(Result);
  }

private:
  /// An #if with the #elif and #else after it.
  struct Chain {
    uint32_t Branch;
    std::string EarlierAreFalse;
  };

  void noteCode(const RawToken &Token) {
    HasUnguardedCode |= Open.empty();
    if (Token == "(")
      Result.NestsTooDeeply |= ++Parentheses > MaxShaderNesting;
    else if (Token == ")" || Token == ";")
      Parentheses = Token == ")" && Parentheses ? Parentheses - 1 : 0;
  }

  Directive &add(Role Kind, Line Tokens) {
    return Result.Directives.emplace_back(
        Directive{.Kind = Kind,
                  .Begin = Tokens.front().Offset,
                  .End = Tokens.back().end(),
                  .Parent = Open.empty() ? Directive::NoParent : Open.back().Branch});
  }

  void readDirective(Line Tokens) {
    const std::string_view Keyword = Tokens[1].Text;
    const uint32_t Begin = Tokens.front().Offset, End = Tokens.back().end();
    if (isOneOf(Keyword, {"if", "ifdef", "ifndef"})) {
      openBranch(Tokens, "");
    } else if (isOneOf(Keyword, {"elif", "elifdef", "elifndef", "else", "endif"}) && !Open.empty()) {
      const std::string Earlier = closeChain(Begin);
      if (Keyword != "endif")
        openBranch(Tokens, Earlier);
    } else if (isOneOf(Keyword, {"define", "undef"}) && Tokens.size() > 2) {
      readMacro(Tokens);
    } else if (const auto Include = Includes.find(Begin); Include != Includes.end()) {
      Directive &Added = add(Role::Include, Tokens);
      Added.Name = Include->second.Spelling;
      Added.End = Include->second.End;
    } else if (isOneOf(Keyword, {"version", "extension"})) {
      add(Role::Version, Tokens).Text = join(Tokens);
      replaceWithPragma(Result.Text, Begin, End);
    } else {
      Result.IsReadOnce |= Keyword == "pragma" && Tokens.back() == "once";
      blank(Result.Text, Begin, End);
    }
  }

  void readMacro(Line Tokens) {
    Directive &Macro = add(Tokens[1] == "define" ? Role::Define : Role::Undefine, Tokens);
    Macro.Name = Tokens[2].Text;
    Macro.HasParameters = Tokens.size() > 3 && Tokens[3] == "(" && Tokens[3].Offset == Tokens[2].end();
    size_t Body = 3;
    while (Macro.HasParameters && Body < Tokens.size() && Tokens[Body - 1] != ")")
      ++Body;
    Macro.Text = join(Tokens.subspan(Body));
  }

  void openBranch(Line Tokens, std::string Earlier) {
    // Keeps a chain of thousands of #elif from taking quadratic space.
    constexpr size_t LongestCondition = 4096;
    if (Earlier.size() > LongestCondition)
      Earlier.clear();
    const std::string Own = conditionOf(Tokens);
    const std::string Prefix = Earlier.empty() ? "" : Earlier + " && ";
    add(Role::Branch, Tokens).Text = Tokens[1] == "else" ? Earlier
                                     : Earlier.empty()   ? Own
                                                         : Prefix + "(" + Own + ")";
    Open.push_back({static_cast<uint32_t>(Result.Directives.size() - 1), Prefix + "!(" + Own + ")"});
    Result.NestsTooDeeply |= Open.size() > MaxShaderNesting;
  }

  std::string closeChain(uint32_t At) {
    Chain Closed = std::move(Open.back());
    Open.pop_back();
    Result.Directives[Closed.Branch].BodyEnd = At;
    return std::move(Closed.EarlierAreFalse);
  }

  void removeGuard() {
    std::vector<Directive> &All = Result.Directives;
    if (HasUnguardedCode || All.size() < 2 || All[1].Kind != Role::Define ||
        All[0].Text != "!defined(" + All[1].Name + ")" || All.back().Begin > All[0].BodyEnd)
      return;
    Result.IsReadOnce = true;
    All.erase(All.begin(), All.begin() + 2);
    for (Directive &Each : All)
      Each.Parent = Each.Parent == 0 ? Directive::NoParent : Each.Parent - 2;
  }

  std::string Input;
  std::map<uint32_t, IncludeLine> Includes;
  ScannedText Result;
  std::vector<Chain> Open;
  size_t Parentheses = 0;
  bool HasUnguardedCode = false;
};

} // namespace

std::shared_ptr<const ScannedText> scanDirectives(const std::string &Text) {
  constexpr size_t MostBytes = 8 << 20;
  thread_local std::unordered_map<std::string, std::shared_ptr<const ScannedText>> Recent;
  thread_local size_t Bytes = 0;
  if (const auto Found = Recent.find(Text); Found != Recent.end())
    return Found->second;
  if ((Bytes += Text.size()) > MostBytes) {
    Recent.clear();
    Bytes = Text.size();
  }
  return Recent[Text] = std::make_shared<const ScannedText>(Scanner(Text).scan());
}

} // namespace revz
