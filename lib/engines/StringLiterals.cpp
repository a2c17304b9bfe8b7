#include "lib/engines/StringLiterals.h"

#include "lib/shader/RawLexer.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {
namespace {

using Tokens = std::span<const RawToken>;

void appendLiteral(const RawToken &Literal, ShaderSource &Into) {
  const std::string_view Text = Literal.Text;
  const size_t Open = Text.find('"'), Close = Text.rfind('"');
  const auto Copy = [&](size_t Begin, size_t End) {
    Into.append(Text.substr(Begin, End - Begin), Literal.Offset + static_cast<uint32_t>(Begin));
  };
  if (Open > 0 && Text[Open - 1] == 'R')
    return Copy(Text.find('(') + 1, Text.rfind(')', Close));
  for (size_t At = Open + 1; At < Close;) {
    const size_t Escape = std::min(Text.find('\\', At), Close);
    Copy(At, Escape);
    if (Escape == Close)
      break;
    const char Code = Text[Escape + 1];
    if (Code != '\r' && Code != '\n')
      Into.append(Code == 'n'           ? "\n"
                  : llvm::isAlnum(Code) ? " "
                                        : Text.substr(Escape + 1, 1),
                  Literal.Offset + static_cast<uint32_t>(Escape));
    At = Escape + 2 + (Code == '\r' && Text[Escape + 2] == '\n');
  }
}

/// Takes `(a, b)` off the front of Rest, if it is there.
std::vector<Tokens> takeArguments(Tokens &Rest) {
  std::vector<Tokens> Arguments;
  if (Rest.empty() || Rest[0] != "(")
    return Arguments;
  size_t Depth = 0, Begin = 1, At = 0;
  do {
    Depth += (Rest[At] == "(") - (Rest[At] == ")");
    if (Depth == 0 || (Depth == 1 && Rest[At] == ",")) {
      Arguments.push_back(Rest.subspan(Begin, At - Begin));
      Begin = At + 1;
    }
  } while (++At < Rest.size() && Depth > 0);
  Rest = Rest.subspan(At);
  return Arguments;
}

class Joiner {
public:
  explicit Joiner(const SourceFile &Host) : Host(Host), All(rawTokensOf(Host.text())) {}

  std::vector<ShaderSource> run() && {
    for (Tokens Rest = All; !Rest.empty();) {
      if (Rest[0] == "#" && Rest[0].StartsLine)
        readDirective(Rest);
      else if (startsString(Rest[0]))
        join(Rest, labelBefore(Rest.data()));
      else
        Rest = Rest.subspan(1);
    }
    for (auto &[Name, Each] : Macros)
      if (Tokens Body = Each.Body; !Each.IsUsed && Each.Parameters.empty())
        join(Body, Name);
    return std::move(Joined);
  }

private:
  struct Macro {
    std::vector<Tokens> Parameters;
    Tokens Body;
    bool IsUsed = false;
    bool IsExpanding = false;
  };
  /// The arguments of the macro that is being expanded.
  struct Frame {
    std::map<std::string_view, Tokens> Arguments;
    const Frame *Outer = nullptr;
  };

  bool startsString(const RawToken &Token) const {
    return Token.Kind == RawToken::Class::String || (Token.isIdentifier() && Macros.contains(Token.Text));
  }

  void readDirective(Tokens &Rest) {
    const size_t Length =
        std::find_if(Rest.begin() + 1, Rest.end(), std::mem_fn(&RawToken::StartsLine)) - Rest.begin();
    const Tokens Line = Rest.first(Length);
    Rest = Rest.subspan(Length);
    if (Line.size() < 4 || Line[1] != "define")
      return;
    Macro Defined{.Body = Line.subspan(3)};
    if (Line[3].Offset == Line[2].end())
      Defined.Parameters = takeArguments(Defined.Body);
    if (!Defined.Body.empty() && (startsString(Defined.Body[0]) || Defined.Body[0] == "#"))
      Macros[Line[2].Text] = std::move(Defined);
  }

  std::string_view labelBefore(const RawToken *First) const {
    constexpr ptrdiff_t Reach = 16;
    std::string_view Nearest;
    for (const RawToken *At = First; At > All.data() && First - At < Reach && At[-1] != ";"; --At) {
      const bool IsDeclared = *At == "=" || *At == "[";
      if (At[-1].isIdentifier() && IsDeclared)
        return At[-1].Text;
      if (At[-1].isIdentifier() && Nearest.empty())
        Nearest = At[-1].Text;
    }
    return Nearest.empty() ? "string" : Nearest;
  }

  void join(Tokens &Rest, std::string_view Label) {
    ShaderSource Text{.Path = Host.path(), .Label = std::string(Label)};
    ExpansionsLeft = 10'000;
    appendSeries(Rest, nullptr, Text);
    Joined.push_back(std::move(Text));
  }

  /// Whether an array's next element is the next line of this text.
  static bool wantsMoreLines(Tokens Rest, const std::string &Text) {
    return Rest.size() > 1 && Rest[0] == "," && Rest[1].Kind == RawToken::Class::String &&
           Text.ends_with('\n') && !(Text.ends_with("\n}\n") && Text.find("main") != std::string::npos);
  }

  /// Whether the next statement adds to the same text: `; Source += "..."`.
  static bool isAddedTo(Tokens Rest, const ShaderSource &Text) {
    return Rest.size() > 3 && Rest[0] == ";" && Rest[1] == Text.Label && (Rest[2] == "+=" || Rest[2] == "<<");
  }

  void appendSeries(Tokens &Rest, const Frame *Current, ShaderSource &Into) {
    while (!Rest.empty()) {
      if (isAddedTo(Rest, Into))
        Rest = Rest.subspan(3);
      const RawToken &First = Rest[0];
      const bool IsStringized = First == "#" && Current && Rest.size() > 1;
      if (First.Kind != RawToken::Class::String && !First.isIdentifier() && !IsStringized && First != "+" &&
          First != "<<" && First != "::" && First != "." && !wantsMoreLines(Rest, Into.Text))
        return;
      Rest = Rest.subspan(1);
      if (First.Kind == RawToken::Class::String) {
        appendLiteral(First, Into);
      } else if (IsStringized) {
        appendSpelling(Rest.first(1), Current, Into);
        Rest = Rest.subspan(1);
      } else if (First.isIdentifier() && (Rest.empty() || !isOneOf(Rest[0].Text, {"::", "."}))) {
        appendName(First, Rest, Current, Into);
      }
    }
  }

  /// The operand of `#`, through the parameters that pass it on.
  void appendSpelling(Tokens Code, const Frame *Current, ShaderSource &Into) const {
    for (; Current && Code.size() == 1 && Current->Arguments.contains(Code[0].Text); Current = Current->Outer)
      Code = Current->Arguments.at(Code[0].Text);
    if (!Code.empty())
      Into.append(Host.text().substr(Code[0].Offset, Code.back().end() - Code[0].Offset), Code[0].Offset);
  }

  void appendName(const RawToken &Name, Tokens &Rest, const Frame *Current, ShaderSource &Into) {
    if (Current && Current->Arguments.contains(Name.Text)) {
      Tokens Argument = Current->Arguments.at(Name.Text);
      return appendSeries(Argument, Current->Outer, Into);
    }
    const std::vector<Tokens> Arguments = takeArguments(Rest);
    const auto Found = Macros.find(Name.Text);
    if (Found != Macros.end() && !Found->second.IsExpanding && ExpansionsLeft-- > 0)
      expand(Found->second, Arguments, Current, Into);
    else if (Name == "endl")
      Into.append("\n", Name.Offset);
    // Text that is made elsewhere is a name within a line, and is left out if it begins one.
    else if (!Into.Text.empty() && !Into.Text.ends_with('\n'))
      Into.append(Name.Text, Name.Offset);
  }

  void expand(Macro &Used, const std::vector<Tokens> &Arguments, const Frame *Current, ShaderSource &Into) {
    Frame Inner{.Outer = Current};
    for (const auto &[Parameter, Argument] : llvm::zip(Used.Parameters, Arguments))
      if (!Parameter.empty() && Parameter[0] == "...")
        Inner.Arguments["__VA_ARGS__"] = Tokens(Argument.begin(), Arguments.back().end());
      else if (!Parameter.empty())
        Inner.Arguments[Parameter[0].Text] = Argument;
    Used.IsUsed = Used.IsExpanding = true;
    Tokens Body = Used.Body;
    appendSeries(Body, &Inner, Into);
    Used.IsExpanding = false;
  }

  const SourceFile &Host;
  std::vector<RawToken> All;
  std::map<std::string_view, Macro> Macros;
  std::vector<ShaderSource> Joined;
  int ExpansionsLeft = 0;
};

} // namespace

std::vector<ShaderSource> joinedStringsOf(const SourceFile &Host) { return Joiner(Host).run(); }

} // namespace revz
