// Evaluates an #if condition while some macros are still open.
#pragma once

#include <cstdint>
#include <string>

namespace revz {

struct ConditionValue {
  int64_t Number = 0;
  std::string_view Needs; ///< If not empty, the value depends on this macro, which is still open.

  bool isOpen() const { return !Needs.empty(); }
  bool is(bool Truth) const { return !isOpen() && (Number != 0) == Truth; }
};

class ConditionScope {
public:
  struct Macro {
    const std::string *Replacement = nullptr; ///< Null if it is undefined.
    std::string_view Needs;
  };

  virtual ~ConditionScope() = default;
  /// Name lives as long as the condition or replacement that holds it.
  virtual Macro lookUp(std::string_view Name) = 0;
  /// An open macro met this constant, so that values around it are worth trying.
  virtual void noteConstant(std::string_view Name, int64_t Constant) = 0;
  /// Part of the condition was not understood and counts as 0.
  virtual void noteUnsupported() = 0;
};

ConditionValue evaluateCondition(const std::string &Condition, ConditionScope &Scope);

/// How tightly one of C's arithmetic or logical operators binds, from 1 for `||`. Zero for any other token.
int precedenceOf(std::string_view Operator);

} // namespace revz
