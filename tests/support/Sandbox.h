#pragma once

#include <llvm/Support/JSON.h>
#include <map>
#include <string>
#include <vector>

namespace revz::test {

/// Bytes by path.
using FileMap = std::map<std::string, std::string>;

struct Result {
  int Status = 0; ///< Negative if a signal ended the program.
  std::string Out;
  std::string Err;

  /// The standard output as a JSON object. Throws if it is none.
  llvm::json::Object json() const;
};

/// A temporary project, in which programs run with a home folder, cache and git identity of their own.
class Sandbox {
public:
  explicit Sandbox(const FileMap &Files = {});
  Sandbox(const Sandbox &) = delete;
  ~Sandbox();

  const std::string &root() const { return Root; }
  std::string path(const std::string &Relative) const { return Root + "/" + Relative; }

  void write(const std::string &Path, const std::string &Bytes) const;
  std::string read(const std::string &Path) const;
  /// Every regular file outside `.git`.
  FileMap files() const;

  Result revz(std::vector<std::string> Arguments) const;
  /// Runs a script with `sh` in the root. The built revz is first on its PATH.
  Result shell(const std::string &Script, const std::vector<std::string> &Arguments = {}) const;
  /// Makes the folder a git repository, if it is none, and commits everything.
  void commit() const;

private:
  std::string Base;
  std::string Root;
};

/// The regular files below Folder and outside `.git`, by their paths from it.
FileMap readTree(const std::string &Folder);

} // namespace revz::test
