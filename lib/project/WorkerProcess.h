#pragma once

#include "lib/project/Limits.h"
#include "lib/project/WorkerProtocol.h"

#include <memory>

namespace revz {

/// The parent's hold on a worker, which is started when it is first needed and again after a crash.
class WorkerProcess {
public:
  struct Answer {
    std::string Reply;   ///< What performTask gave.
    std::string Failure; ///< Or why there is no reply.
  };

  explicit WorkerProcess(WorkerLimits Limits);
  ~WorkerProcess();

  void start();
  /// Has it start the compiler for this language.
  void warmUp(Language Lang);
  /// Ends the process without waiting for it. The next task starts another.
  void hangUp();
  Answer perform(const ParseTask &Job, Sources &Files);

private:
  struct Child;

  std::optional<std::string> converse(const ParseTask &Job, Sources &Files);
  std::string failureOf(int Status) const;

  WorkerLimits Limits;
  std::unique_ptr<Child> Running;
};

} // namespace revz
