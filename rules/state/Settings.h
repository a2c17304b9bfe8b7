#pragma once

#include "rules/ProjectApis.h"
#include "rules/state/Holder.h"

namespace revz {

/// What else is set on the object that a value goes into, be that the API's or a wrapper's.
class Settings {
public:
  explicit Settings(Analysis &Run) : Code(Run.Code), Apis(Run.shared<ProjectApis>()) {}

  /// The expressions that reach the API in this role, by the object that they are stored in on the way.
  const std::map<Holder, std::vector<Node>> &all(std::string_view Role);
  const std::vector<Node> &of(const Holder &Object, std::string_view Role);

  /// Whether the depth test is set, and only ever to off.
  bool isTestOff(const Holder &Object);
  /// Whether a sampler compares. Unknown if nothing says.
  Answer compares(const Holder &Sampler);
  /// Whether a sampler's address mode reads the border. Unknown if nothing says.
  Answer readsBorder(const Holder &Sampler);

private:
  const Program &Code;
  ApiCalls &Apis;
  Memo<std::string, std::map<Holder, std::vector<Node>>> ByRole;
};

/// Whether a name that an expression holds, or is made from, has one of these lower-case words.
bool isMadeFromWord(const Program &Code, Node Expression, std::initializer_list<std::string_view> Words);

/// Whether one of these words is in the names around Place: of its statement, of the conditions that it
/// depends on, and of its function.
bool isDescribedAs(Node Place, std::initializer_list<std::string_view> Words);

} // namespace revz
