#include "tools/revz/GraphCommand.h"

#include "lib/project/FileParser.h"
#include "lib/source/Error.h"

#include <llvm/Support/raw_ostream.h>

namespace revz {

static void printUnit(const Unit &Code) {
  llvm::outs() << "# " << Code.path();
  for (const uint32_t Extra : {Code.info().Label, Code.info().Variant})
    if (Extra != 0)
      llvm::outs() << " [" << Code.string(Extra) << ']';
  llvm::outs() << (Code.info().ThroughSpirv ? " through SPIR-V\n" : "\n") << Code.dump();
}

Exit runGraph(const ProjectOptions &Options) {
  Project Opened(Options);
  Sources &Files = Opened.sources();
  const SourceFile *File = Files.read(Opened.projectPath(Options.Paths.front()));
  if (!File || kindOf(*File) == FileKind::Other)
    throw Error(Options.Paths.front() + " is neither C, C++ nor a shader");

  const Parsed Result = parseFile(*File, Opened.config().Defines, Files);
  for (const Unit &Code : Result.Units)
    printUnit(Code);
  for (const Gap &Missed : Result.Gaps)
    llvm::outs() << "gap " << Missed.Where.Path << ':'
                 << Files.read(Missed.Where.Path)->position(Missed.Where.Begin).Line << ": " << Missed.Reason
                 << '\n';
  return Result.Gaps.empty() ? Exit::Done : Exit::WorkLeft;
}

} // namespace revz
