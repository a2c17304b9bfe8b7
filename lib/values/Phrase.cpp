#include "lib/values/Phrase.h"

#include "lib/source/Words.h"

#include <cmath>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace revz {

bool isCompoundAssignment(Node Expression) { return Expression.is(Op::Assign) && Expression.text() != "="; }

static Precedence precedenceOf(std::string_view Operator) {
  return isOneOf(Operator, {"+", "-"})        ? Precedence::Sum
         : isOneOf(Operator, {"*", "/", "%"}) ? Precedence::Product
                                              : Precedence::Lowest;
}

Phrase Phrase::of(Node Expression) {
  if (isCompoundAssignment(Expression))
    return binary(of(Expression[0]), Expression.text()[0], of(Expression[1]));
  const Precedence Binds = Expression.is(Op::Binary) ? precedenceOf(Expression.text())
                           : Expression.is(Op::Select) || Expression.is(Op::Assign) ? Precedence::Lowest
                           : Expression.is(Op::Unary) || Expression.is(Op::Cast)    ? Precedence::Unary
                                                                                    : Precedence::Primary;
  return {{Expression.span()}, Binds};
}

Phrase &Phrase::append(const Phrase &Tail) {
  Pieces.insert(Pieces.end(), Tail.Pieces.begin(), Tail.Pieces.end());
  return *this;
}

Phrase Phrase::atLeast(Precedence Needed) const {
  return Binds >= Needed ? *this : text("(").append(*this).append(text(")"));
}

static Precedence neededOnRight(char Operator) {
  return Operator == '+'                      ? Precedence::Sum
         : Operator == '/' || Operator == '%' ? Precedence::Unary
                                              : Precedence::Product;
}

Phrase Phrase::binary(const Phrase &Left, char Operator, const Phrase &Right) {
  const Precedence Own = precedenceOf(std::string_view(&Operator, 1));
  Phrase Result = Left.atLeast(Own);
  Result.append(text({' ', Operator, ' '})).append(Right.atLeast(neededOnRight(Operator))).Binds = Own;
  return Result;
}

Phrase Phrase::list(const std::string &Open, const std::vector<Phrase> &Items, const std::string &Close) {
  Phrase Result = text(Open);
  for (const Phrase &Item : Items)
    Result.append(text(&Item == Items.data() ? "" : ", ")).append(Item);
  return Result.append(text(Close));
}

Phrase Phrase::negated() const { return text("-", Precedence::Unary).append(atLeast(Precedence::Primary)); }

Phrase Phrase::member(std::string_view Field) const {
  return atLeast(Precedence::Primary).append(text("." + std::string(Field)));
}

size_t Phrase::length() const {
  size_t Total = 0;
  for (const Piece &Part : Pieces)
    if (const auto *Copied = std::get_if<Span>(&Part))
      Total += Copied->End - Copied->Begin;
    else
      Total += std::get<std::string>(Part).size();
  return Total;
}

static Precedence neededAt(Node Expression) {
  const Node Parent = Expression.parent();
  const bool IsFirst = Parent[0] == Expression;
  if (Expression.has(Parenthesized))
    return Precedence::Lowest;
  if (Parent.is(Op::Binary) && precedenceOf(Parent.text()) != Precedence::Lowest)
    return IsFirst ? precedenceOf(Parent.text()) : neededOnRight(Parent.text()[0]);
  if (Parent.is(Op::Unary) || Parent.is(Op::Cast) ||
      (IsFirst && (Parent.is(Op::Member) || Parent.is(Op::Index) || Parent.is(Op::Call))))
    return Precedence::Primary;
  return Parent.is(Op::Binary) || Parent.is(Op::Select) ? Precedence::Sum : Precedence::Lowest;
}

Edit replaceExpression(Node Expression, const Phrase &New) {
  if (isCompoundAssignment(Expression))
    return {Expression.span(), Phrase::of(Expression[0]).append(Phrase::text(" = ")).append(New).Pieces};
  return {Expression.span(), New.atLeast(neededAt(Expression)).Pieces};
}

NumberStyle::NumberStyle(Node Place) : Suffix(Place && !Place.unit().isShader() ? "f" : "") {
  // The nearest literal with a fraction sets the style.
  for (Node Around = Place, Model; Around && !Around.is(Op::File); Around = Around.parent()) {
    Around.walk([&](Node Part) {
      if (!Model && Part.is(Op::Number) && !Part.has(FromMacro) &&
          Part.text().find('.') != std::string_view::npos)
        Model = Part;
    });
    if (Model) {
      const std::string_view Spelled = Model.text();
      const size_t End = Spelled.find_last_of("0123456789.");
      Suffix = Spelled.substr(End + 1);
      OmitsFraction = Spelled[End] == '.';
    }
    if (Model || Around.is(Op::Function))
      return;
  }
}

Phrase NumberStyle::operator()(double Number) const {
  const double Size = std::abs(Number) < 1e-30 ? 0 : std::abs(Number);
  std::string Text;
  if (Size != 0 && (Size < 1e-7 || Size > 1e12)) {
    llvm::raw_string_ostream(Text) << llvm::format("%.9g", Size);
  } else {
    llvm::raw_string_ostream(Text) << llvm::format(
        "%.*f", std::max(1, 10 - static_cast<int>(Size ? std::floor(std::log10(Size)) : 0)), Size);
    Text.erase(Text.find_last_not_of('0') + 1);
    Text += Text.ends_with('.') && !OmitsFraction ? "0" : "";
  }
  const bool IsNegative = Number < 0 && Size != 0;
  return Phrase::text((IsNegative ? "-" : "") + Text + Suffix,
                      IsNegative ? Precedence::Unary : Precedence::Primary);
}

} // namespace revz
