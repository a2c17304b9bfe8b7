#pragma once

#include <stdexcept>

namespace revz {

/// revz cannot run. The message names the cause, and the exit status is 2.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace revz
