#include "lib/project/WorkerProcess.h"

#include "lib/project/Wire.h"
#include "lib/source/Error.h"
#include "lib/source/Platform.h"

#include <llvm/Support/Program.h>
#include <mutex>

namespace revz {

struct WorkerProcess::Child {
  std::optional<Channel> Line;
  llvm::sys::ProcessInfo Process;
  bool IsFresh = true;

  explicit Child(WorkerLimits Limits) {
    // Another child started meanwhile would inherit this one's end, and so hide its death.
    static std::mutex Starting;
    const std::lock_guard Lock(Starting);
    auto [Ours, Theirs] = Channel::open();
    Line.emplace(std::move(Ours));
    const std::string Handle = std::to_string(Theirs.handle()), Seconds = std::to_string(Limits.Seconds),
                      Mebibytes = std::to_string(Limits.Mebibytes);
    const std::optional<llvm::StringRef> Nowhere = "";
    const std::vector<llvm::StringRef> Environment = workerEnvironment();
    std::string Problem;
    Process = llvm::sys::ExecuteNoWait(programPath(), {programPath(), WorkerFlag, Handle, Seconds, Mebibytes},
                                       Environment, {Nowhere, Nowhere, Nowhere}, 0, &Problem);
    if (Process.Pid == llvm::sys::ProcessInfo::InvalidPid)
      throw Error("cannot start a worker process: " + Problem);
  }

  ~Child() {
    dismiss();
    if (Process.Pid != llvm::sys::ProcessInfo::InvalidPid)
      finish();
  }

  /// It may still be warming up for work that did not come.
  void dismiss() {
    if (Line)
      stopProcess(Process.Pid);
    Line.reset();
  }

  /// Hangs up, which ends the worker, and gives its exit status.
  int finish() {
    Line.reset();
    return llvm::sys::Wait(std::exchange(Process, {}), std::nullopt).ReturnCode;
  }
};

static std::string answer(Request Asked, wire::Reader &Question, Sources &Files) {
  std::string Path, Spelling;
  if (Asked == Request::List)
    return wire::Writer::of(Files.paths());
  if (Asked == Request::Resolve) {
    Question.into(Spelling, Path);
    return wire::Writer::of(Files.resolveInclude(Spelling, Path).value_or(""));
  }
  Question.into(Path);
  const SourceFile *File = Files.read(Path);
  return wire::Writer::of(File != nullptr, File ? std::string_view(File->text()) : std::string_view());
}

WorkerProcess::WorkerProcess(WorkerLimits Limits) : Limits(Limits) {}
WorkerProcess::~WorkerProcess() = default;

void WorkerProcess::start() {
  if ((!Running || !Running->Line) && canStartWorkers())
    Running = std::make_unique<Child>(Limits);
}

void WorkerProcess::hangUp() {
  if (Running)
    Running->dismiss();
}

void WorkerProcess::warmUp(Language Lang) {
  start();
  if (Running)
    Running->Line->send(wire::Writer::of(ParseTask{.Expected = Lang}, std::string()));
}

std::optional<std::string> WorkerProcess::converse(const ParseTask &Job, Sources &Files) {
  const Channel &Line = *Running->Line;
  Line.send(wire::Writer::of(Job, Files.read(Job.Path)->text()));
  while (std::optional<std::string> Message = Line.receive()) {
    wire::Reader Question(*Message);
    Request Asked{};
    Question.into(Asked);
    if (Asked == Request::Done)
      return Message;
    Line.send(answer(Asked, Question, Files));
  }
  return std::nullopt;
}

std::string WorkerProcess::failureOf(int Status) const {
  if (Status == OutOfTime)
    return "the parser did not finish within " + std::to_string(Limits.Seconds) + " seconds";
  if (Status == OutOfMemory)
    return "the parser ran out of memory (it may use " + std::to_string(Limits.Mebibytes) + " MiB)";
  return "the parser crashed";
}

WorkerProcess::Answer WorkerProcess::perform(const ParseTask &Job, Sources &Files) {
  if (!canStartWorkers())
    return {.Reply = performTask(Job, Files)};
  start();
  const bool IsFresh = std::exchange(Running->IsFresh, false);
  if (std::optional<std::string> Reply = converse(Job, Files))
    return {.Reply = std::move(*Reply)};

  const int Status = std::exchange(Running, nullptr)->finish();
  // An earlier file may be to blame, and which files came earlier must not show in the result.
  if (!IsFresh && Status != OutOfTime)
    return perform(Job, Files);
  return {.Failure = failureOf(Status)};
}

} // namespace revz
