#include "lib/shader/TokenRepair.h"

namespace revz {

static bool continues(const ShaderToken &Before, const ShaderToken &New) {
  if (Before.Spelled.End != New.Spelled.Begin || Before.Spelled.File != New.Spelled.File)
    return false;
  if (New.Text[0] == '^' || New.Text[0] == '#')
    return New.Text == "^" ? Before.Text == "^" : Before.isNumber();
  return (New.Text[0] == '.' && New.isNumber() && Before.isIdentifier()) || Before.Text.ends_with(".#");
}

static ShaderToken slice(ShaderToken Whole, size_t Begin, size_t End) {
  const bool IsPlain = Whole.Use.End - Whole.Use.Begin == Whole.Text.size() && !Whole.FromMacro;
  Whole.Text = Whole.Text.substr(Begin, End - Begin);
  Whole.StartsLine &= Begin == 0;
  if (Whole.Spelled.Begin < Whole.Spelled.End) {
    Whole.Spelled.Begin += static_cast<uint32_t>(Begin);
    Whole.Spelled.End = Whole.Spelled.Begin + static_cast<uint32_t>(Whole.Text.size());
  }
  if (!Whole.FromMacro)
    Whole.Written = Whole.Spelled;
  if (IsPlain)
    Whole.Use = Whole.Spelled;
  return Whole;
}

void appendRepaired(std::vector<ShaderToken> &Tokens, ShaderToken New) {
  if (!Tokens.empty() && continues(Tokens.back(), New)) {
    ShaderToken &Joined = Tokens.back();
    Joined.Text += New.Text;
    Joined.Spelled.End = New.Spelled.End;
    Joined.Written.End = std::max(Joined.Written.End, New.Written.End);
    Joined.Use.End = std::max(Joined.Use.End, New.Use.End);
    return;
  }
  const size_t Swizzle = New.isNumber() ? std::min(New.Text.find(".x"), New.Text.find(".r")) : New.Text.npos;
  if (Swizzle == New.Text.npos) {
    Tokens.push_back(std::move(New));
    return;
  }
  for (size_t Begin = 0, End = Swizzle; Begin < New.Text.size();) {
    Tokens.push_back(slice(New, Begin, End));
    Begin = End;
    End = New.Text[Begin] == '.' ? Begin + 1 : std::min(New.Text.find('.', Begin), New.Text.size());
  }
}

} // namespace revz
