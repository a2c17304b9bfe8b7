#include "lib/host/NodeWriter.h"

#include <llvm/ADT/StringRef.h>

namespace revz::host {

using namespace clang::tok;

static Range hull(const Range &Left, const Range &Right) {
  if (Left.File != Right.File)
    return Left;
  return {Left.File, std::min(Left.Begin, Right.Begin), std::max(Left.End, Right.End)};
}

static bool isExpanded(const CodeToken &Token) { return Token.FromMacro || Token.Outer.End; }
static const Range &outerRange(const CodeToken &Token) {
  return Token.Outer.End ? Token.Outer : Token.Written;
}

Range NodeWriter::writtenRange(Extent Whole) const {
  const CodeToken &First = Tokens[Whole.First], &Last = Tokens[Whole.End - 1];
  const Range &Use = outerRange(First);
  if (Use.Begin != outerRange(Last).Begin)
    return hull(Use, outerRange(Last));
  // Within one use of a macro. Any token of its body makes the node as wide as that use.
  Range Written = First.Written;
  for (uint32_t At = Whole.End - 1; At > Whole.First && Written.End - Written.Begin < Use.End - Use.Begin;
       --At)
    Written = hull(Written, Tokens[At].Written);
  return Written;
}

/// Whether the bytes Written also give a token next to Whole.
bool NodeWriter::sharesMacro(Extent Whole, const Range &Written) const {
  // The parentheses of `#define FAR (100.0f)` add nothing.
  while (Whole.First > 0 && Whole.End < Tokens.size() && Tokens[Whole.First - 1].Kind == l_paren &&
         Tokens[Whole.End].Kind == r_paren && Tokens[Whole.End].FromMacro &&
         Tokens[Whole.End].Written.End == Written.End &&
         Tokens[Whole.First - 1].Written.Begin == Written.Begin)
    Whole = {Whole.First - 1, Whole.End + 1};
  const auto IsInside = [&](uint32_t At) {
    if (At >= Tokens.size())
      return false;
    const Range &Neighbour = Tokens[At].Written;
    return Neighbour.File == Written.File && Written.Begin <= Neighbour.Begin && Neighbour.End <= Written.End;
  };
  return IsInside(Whole.First - 1) || IsInside(Whole.End);
}

void NodeWriter::place(NodeData &Data, Extent Whole) const {
  const CodeToken &First = Tokens[Whole.First], &Last = Tokens[Whole.End - 1];
  Data.Whole = writtenRange(Whole);
  Data.Flags &= ~Inexact;
  if (First.Written.File != Last.Written.File ||
      ((isExpanded(First) || isExpanded(Last)) && sharesMacro(Whole, Data.Whole)))
    Data.Flags |= Inexact;
}

NodeData NodeWriter::describe(const Shape &Wanted) {
  NodeData Data{.Kind = Wanted.Kind, .Flags = Wanted.Flags};
  Data.Text = Wanted.Text.empty() ? 0 : Builder.intern(Wanted.Text);
  Data.Detail = Wanted.Detail.empty() ? 0 : Builder.intern(Wanted.Detail);
  if (Wanted.Whole)
    place(Data, Wanted.Whole);
  if (!Wanted.Token) {
    Data.Token = Data.Whole;
    return Data;
  }
  const CodeToken &First = Tokens[Wanted.Token.First], &Last = Tokens[Wanted.Token.End - 1];
  Data.Token = First.FromMacro || Last.FromMacro ? First.Spelled : hull(First.Spelled, Last.Spelled);
  Data.Flags |= First.FromMacro ? FromMacro : 0;
  return Data;
}

uint32_t NodeWriter::add(const NodeData &Data, Extent Whole, llvm::ArrayRef<uint32_t> Children) {
  const uint32_t Id = Builder.add(Data, {Children.data(), Children.size()});
  Extents.resize(Id);
  Extents.push_back(Whole);
  return Id;
}

void NodeWriter::parenthesize(uint32_t Id, Extent WithParentheses) {
  if (!WithParentheses)
    return;
  Extents[Id] = WithParentheses;
  const CodeToken &Opener = Tokens[WithParentheses.First];
  NodeData &Data = Builder[Id];
  if (Opener.Kind == l_square)
    place(Data, WithParentheses); // An Objective-C message.
  else if (!Opener.FromMacro || (Data.Flags & Inexact))
    Data.Flags |= Parenthesized;
}

void NodeWriter::extend(uint32_t Id, Extent Whole, uint16_t Flags) {
  Extents[Id] = Whole;
  Builder[Id].Flags |= Flags;
  place(Builder[Id], Whole);
}

std::string NodeWriter::spell(Extent Words) const {
  std::string Text;
  for (uint32_t At = Words.First; At < Words.End; ++At)
    Text += Tokens[At].Text;
  return Text;
}

std::string NodeWriter::spellType(Extent Words) const {
  std::string Text;
  for (uint32_t At = Words.First; At < Words.End; ++At) {
    const TokenKind Kind = Tokens[At].Kind;
    const bool Multiplies = At + 1 < Words.End && isAny(Tokens[At + 1].Kind, identifier, numeric_constant);
    if (!isAny(Kind, kw_const, kw_volatile, kw_typename, kw_template, kw_struct, kw_class, kw_enum) &&
        (Multiplies || !isAny(Kind, star, amp, ampamp)) && !(Kind == coloncolon && Text.empty()))
      Text += Tokens[At].Text;
  }
  return Text;
}

static void appendContents(llvm::StringRef Literal, std::string &Out) {
  const auto [Prefix, Rest] = Literal.split('"');
  const llvm::StringRef Quoted = Rest.rsplit('"').first;
  if (Prefix.ends_with("R")) {
    Out += Quoted.split('(').second.rsplit(')').first;
    return;
  }
  for (size_t At = 0; At < Quoted.size(); ++At) {
    const bool IsEscape = Quoted[At] == '\\' && At + 1 < Quoted.size();
    const char Character = Quoted[At += IsEscape];
    Out += !IsEscape          ? Character
           : Character == 'n' ? '\n'
           : Character == 't' ? '\t'
           : Character == 'r' ? '\r'
           : Character == '0' ? '\0'
                              : Character;
  }
}

std::string NodeWriter::stringValue(Extent Literals) const {
  std::string Value;
  for (uint32_t At = Literals.First; At < Literals.End; ++At)
    if (isStringLiteral(Tokens[At].Kind))
      appendContents(Tokens[At].Text, Value);
  return Value;
}

} // namespace revz::host
