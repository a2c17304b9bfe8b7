#include "lib/project/CompileDatabase.h"

#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace revz {
namespace {

using clang::tooling::CompileCommand;

/// The values of an option, whether they are joined to it or follow it.
std::vector<std::string> valuesOf(const std::vector<std::string> &Arguments,
                                  llvm::ArrayRef<llvm::StringRef> Options) {
  std::vector<std::string> Values;
  for (size_t At = 1; At < Arguments.size(); ++At) {
    llvm::StringRef Value = Arguments[At];
    if (llvm::none_of(Options, [&](llvm::StringRef Option) { return Value.consume_front(Option); }))
      continue;
    if (Value.empty() && At + 1 < Arguments.size())
      Value = Arguments[++At];
    Values.push_back(Value.str());
  }
  return Values;
}

/// None for what lies outside the project.
std::optional<std::string> fromRoot(const std::string &Path, const std::string &Directory,
                                    const std::string &Root) {
  const std::string Joined = llvm::sys::path::is_absolute(Path) ? Path : joinPath(Directory, Path);
  const std::optional<std::string> Real = realPath(normalPath(Joined));
  return Real && isWithin(*Real, Root) ? std::optional(relativePath(*Real, Root)) : std::nullopt;
}

std::vector<CompileCommand> readCommands(const std::string &File) {
  std::string Text;
  if (const std::error_code Problem = readBytes(File, Text))
    throw Error("cannot read " + File + ": " + Problem.message());
  std::string Problem;
  const auto Database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, clang::tooling::JSONCommandLineSyntax::AutoDetect);
  if (!Database)
    throw Error(File + " is no compile database: " + Problem);
  return Database->getAllCompileCommands();
}

} // namespace

const std::vector<std::string> &BuildFlags::definesOf(const std::string &Path) const {
  const auto Found = DefinesByFile.find(Path);
  return Found == DefinesByFile.end() ? CommonDefines : Found->second;
}

BuildFlags readCompileDatabase(const std::string &Path, const std::string &Root) {
  BuildFlags Flags;
  llvm::StringSet<> SeenFolders;
  for (const CompileCommand &Command :
       readCommands(llvm::sys::fs::is_directory(Path) ? joinPath(Path, "compile_commands.json") : Path)) {
    const std::optional<std::string> File = fromRoot(Command.Filename, Command.Directory, Root);
    if (!File)
      continue;
    const std::vector<std::string> &Arguments = Command.CommandLine;
    // Only for cl is `/D` an option; elsewhere it is the start of a path.
    const bool IsCl = !Arguments.empty() && llvm::sys::path::stem(Arguments[0]).ends_with_insensitive("cl");
    for (const std::string &Folder : valuesOf(Arguments, {"-I", "-isystem", "-iquote", IsCl ? "/I" : "-I"}))
      if (auto Inside = fromRoot(Folder, Command.Directory, Root);
          Inside && SeenFolders.insert(*Inside).second)
        Flags.IncludePaths.push_back(*Inside);

    std::vector<std::string> Defines = valuesOf(Arguments, {"-D", IsCl ? "/D" : "-D"});
    if (Flags.DefinesByFile.empty())
      Flags.CommonDefines = Defines;
    std::erase_if(Flags.CommonDefines,
                  [&](const std::string &Define) { return !llvm::is_contained(Defines, Define); });
    Flags.DefinesByFile.emplace(*File, std::move(Defines));
  }
  return Flags;
}

} // namespace revz
