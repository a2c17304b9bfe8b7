#include "lib/project/Limits.h"
#include "lib/project/Wire.h"
#include "lib/project/WorkerProtocol.h"
#include "lib/shader/spirv/Compiler.h"
#include "lib/source/Hash.h"
#include "lib/source/Platform.h"

#include <atomic>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Process.h>
#include <thread>

namespace revz {
namespace {

Parser ChosenParser = parseFile;
bool IsWorkerProgram = false;

/// The parent's sources.
class RemoteSources : public Sources {
public:
  explicit RemoteSources(const Channel &Parent) : Parent(Parent) {}

  const SourceFile *read(const std::string &Path) override {
    const auto [Entry, IsNew] = Files.try_emplace(Path);
    if (IsNew) {
      bool Exists = false;
      std::string Text;
      ask(wire::Writer::of(Request::Read, Path), Exists, Text);
      if (Exists)
        Entry->second = SourceFile::ofText(Path, std::move(Text));
    }
    return Entry->second ? &*Entry->second : nullptr;
  }

  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) override {
    const auto [Entry, IsNew] = Includes.try_emplace(wire::Writer::of(Request::Resolve, Spelling, From));
    if (IsNew)
      ask(Entry->first, Entry->second);
    return Entry->second.empty() ? std::nullopt : std::optional(Entry->second);
  }

  const std::vector<std::string> &paths() override {
    if (Paths.empty())
      ask(wire::Writer::of(Request::List), Paths);
    return Paths;
  }

  void adopt(SourceFile File) { Files.try_emplace(std::string(File.path()), std::move(File)); }

  void enter(uint32_t Next) {
    if (std::exchange(Generation, Next) == Next)
      return;
    Files.clear();
    Includes.clear();
    Paths.clear();
  }

private:
  template <typename... T> void ask(std::string_view Question, T &...Answers) {
    Parent.send(Question);
    const std::optional<std::string> Reply = Parent.receive();
    if (!Reply || !wire::Reader(*Reply).into(Answers...))
      std::_Exit(EXIT_FAILURE);
  }

  const Channel &Parent;
  uint32_t Generation = 0;
  std::unordered_map<std::string, std::optional<SourceFile>> Files;
  std::unordered_map<std::string, std::string> Includes;
  std::vector<std::string> Paths;
};

/// The seconds that the present task has left. Negative between tasks.
std::atomic<int> SecondsLeft = -1;

/// Lives in the worker, so that one that hangs ends even if its parent was killed.
[[noreturn]] void watchTheClock() {
  for (;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    if (SecondsLeft >= 0 && SecondsLeft-- == 0)
      std::_Exit(OutOfTime);
  }
}

[[noreturn]] void serve(const Channel &Parent, WorkerLimits Limits) {
  llvm::sys::Process::PreventCoreFiles();
  std::set_new_handler([] { std::_Exit(OutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { std::_Exit(OutOfMemory); });
  std::thread(watchTheClock).detach();
  limitMemory(Limits.Mebibytes);

  RemoteSources Files(Parent);
  while (const std::optional<std::string> Message = Parent.receive()) {
    ParseTask Job;
    std::string Text;
    wire::Reader(*Message).into(Job, Text);
    if (Job.Path.empty()) {
      compileToSpirv({.Lang = Job.Expected}, {});
      continue;
    }
    Files.enter(Job.Generation);
    Files.adopt(SourceFile::ofText(Job.Path, std::move(Text)));
    SecondsLeft = static_cast<int>(Limits.Seconds);
    const std::string Reply = performTask(Job, Files);
    SecondsLeft = -1;
    Parent.send(Reply);
  }
  std::_Exit(EXIT_SUCCESS);
}

/// A node that lies deeper than the limit.
Node tooDeep(Node Current, size_t Depth) {
  if (Depth > MaxNesting)
    return Current;
  for (const Node Child : Current)
    if (const Node Found = tooDeep(Child, Depth + 1))
      return Found;
  return {};
}

} // namespace

std::string performTask(const ParseTask &Job, Sources &Files) {
  RecordingSources Recorded(Files);
  Parsed Result = ChosenParser(*Recorded.read(Job.Path), Job.Defines, Recorded);
  bool Refused = false;
  for (const Unit &Code : Result.Units)
    if (const Node Deep = tooDeep(Code.root(), 0)) {
      const Span Where = Deep.path().empty() ? Span{Job.Path} : Deep.span().front();
      Result = {{}, {{Where, "code is nested more than " + std::to_string(MaxNesting) + " levels deep"}}};
      Refused = true;
      break;
    }
  const std::string Used = wire::Writer::of(Recorded.dependencies());
  return wire::Writer::of(Request::Done, hashOf(Used, wire::Writer::of(Job.Defines)), Used, Refused, Result);
}

bool canStartWorkers() { return IsWorkerProgram; }

void startAsWorkerIfAsked(int Count, char **Arguments, Parser Parse) {
  ChosenParser = Parse;
  IsWorkerProgram = true;
  if (Count != 5 || Arguments[1] != WorkerFlag)
    return;
  const auto Number = [&](int At) { return static_cast<unsigned>(std::atoi(Arguments[At])); };
  serve(Channel(std::atoi(Arguments[2])), {.Seconds = Number(3), .Mebibytes = Number(4)});
}

} // namespace revz
