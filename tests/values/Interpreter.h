#pragma once

#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace revz::test {

/// Computes straight-line scalar GLSL from its text. It shares nothing with revz, so it can judge revz.
template <typename Real> class Interpreter {
public:
  std::map<std::string, Real> Variables;

  /// Runs `float x = ...;` and `x += ...;` up to the `}`, and returns the last value that was stored.
  Real run(const std::string &Statements) {
    Text = Statements;
    At = 0;
    Real Last = 0;
    while (!accept("}")) {
      std::string Target = name();
      if (Target == "float")
        Target = name();
      const Real Old = Variables[Target];
      const char Operator = accept("+=") ? '+' : accept("-=") ? '-' : accept("*=") ? '*' : (expect("="), '=');
      const Real Given = conditional();
      Last = Variables[Target] = Operator == '+'   ? Old + Given
                                 : Operator == '-' ? Old - Given
                                 : Operator == '*' ? Old * Given
                                                   : Given;
      expect(";");
    }
    return Last;
  }

private:
  bool accept(const std::string &Token) {
    At = Text.find_first_not_of(" \n", At);
    while (Text.compare(At, 2, "//") == 0)
      At = Text.find_first_not_of(" \n", Text.find('\n', At));
    const bool Found = Text.compare(At, Token.size(), Token) == 0;
    At += Found ? Token.size() : 0;
    return Found;
  }
  void expect(const std::string &Token) {
    if (!accept(Token))
      throw std::runtime_error("expected " + Token + " at: " + Text.substr(At));
  }
  std::string name() {
    accept("");
    const size_t Start = At;
    while (std::isalnum(Text[At]) || Text[At] == '_' || Text[At] == '.')
      ++At;
    return Text.substr(Start, At - Start);
  }

  Real conditional() {
    const Real Test = comparison();
    if (!accept("?"))
      return Test;
    const Real Then = conditional();
    expect(":");
    const Real Else = conditional();
    return Test != 0 ? Then : Else;
  }
  Real comparison() {
    const Real Left = sum();
    return accept("<=")   ? Left <= sum()
           : accept(">=") ? Left >= sum()
           : accept("<")  ? Left < sum()
           : accept(">")  ? Left > sum()
                          : Left;
  }
  Real sum() {
    for (Real Total = product();;) {
      if (accept("+"))
        Total += product();
      else if (accept("-"))
        Total -= product();
      else
        return Total;
    }
  }
  Real product() {
    for (Real Total = factor();;) {
      if (accept("*"))
        Total *= factor();
      else if (accept("/"))
        Total /= factor();
      else
        return Total;
    }
  }
  Real factor() {
    if (accept("-"))
      return -factor();
    if (std::isdigit(Text[At])) {
      size_t Length = 0;
      const auto Number = static_cast<Real>(std::stod(Text.substr(At), &Length));
      At += Length;
      return Number;
    }
    const std::string Called = name();
    if (!accept("("))
      return Variables.at(Called);
    std::vector<Real> In{conditional()};
    while (accept(","))
      In.push_back(conditional());
    expect(")");
    return call(Called, In);
  }
  static Real call(const std::string &Name, const std::vector<Real> &In) {
    if (Name == "min" || Name == "max")
      return (In[0] < In[1]) == (Name == "min") ? In[0] : In[1];
    if (Name == "clamp")
      return std::min(std::max(In[0], In[1]), In[2]);
    if (Name == "mix")
      return In[0] * (1 - In[2]) + In[1] * In[2];
    if (Name == "step")
      return In[1] >= In[0];
    return Name == "abs" ? std::abs(In[0]) : Name == "sin" ? std::sin(In[0]) : In[0];
  }

  std::string Text;
  size_t At = 0;
};

} // namespace revz::test
