#include "lib/rewrite/Patch.h"

#include "lib/project/Repository.h"
#include "lib/source/Paths.h"

#include <git2.h>
#include <llvm/ADT/ScopeExit.h>

namespace revz {

/// libgit2 knows no modes here and claims the usual one, about which git would warn for an executable file.
static std::string withoutMode(std::string Diff) {
  const size_t Index = Diff.find("\nindex ");
  const size_t Mode = Diff.find(" 100644\n", Index);
  if (Mode < Diff.find('\n', Index + 1))
    Diff.erase(Mode, std::string_view(" 100644").size());
  return Diff;
}

static bool isBinary(const FileChange &Change) { return Change.New.find('\0') != std::string::npos; }

static std::string diffOf(const FileChange &Change, const std::string &Path) {
  git_diff_options Options;
  git_diff_options_init(&Options, GIT_DIFF_OPTIONS_VERSION);
  // git applies a binary patch, as UTF-16 needs, only if it names both versions in full.
  const bool IsBinary = isBinary(Change);
  Options.flags = IsBinary ? GIT_DIFF_SHOW_BINARY | GIT_DIFF_FORCE_BINARY : GIT_DIFF_FORCE_TEXT;
  Options.id_abbrev = IsBinary ? GIT_OID_HEXSZ : 0;

  git_patch *Patch = nullptr;
  git_buf Text = GIT_BUF_INIT;
  const auto Release = llvm::make_scope_exit([&] {
    git_buf_dispose(&Text);
    git_patch_free(Patch);
  });
  const std::string_view Old = Change.Old ? std::string_view(*Change.Old) : std::string_view();
  Repository::require(git_patch_from_buffers(&Patch, Old.data(), Old.size(), Path.c_str(), Change.New.data(),
                                             Change.New.size(), Path.c_str(), &Options),
                      "make a patch for " + Path);
  Repository::require(git_patch_to_buf(&Text, Patch), "make a patch for " + Path);
  return withoutMode({Text.ptr, Text.size});
}

/// Where git keeps a file as UTF-8 and only checks it out as UTF-16, it applies patches to the UTF-8.
static bool isRecodedByGit(const std::string &Path, const std::string &WorkTree) {
  Repository Git(WorkTree);
  const char *Encoding = nullptr;
  return Git.isOpen() &&
         git_attr_get(&Encoding, Git.handle(), 0, Path.c_str(), "working-tree-encoding") == 0 &&
         git_attr_value(Encoding) == GIT_ATTR_VALUE_STRING;
}

std::string patchOf(const std::vector<FileChange> &Changes, const std::string &Root) {
  Repository::require(git_libgit2_init(), "start libgit2");
  const std::string WorkTree = findWorkTree(Root).value_or(Root);
  std::string Patch;
  for (const FileChange &Change : Changes) {
    const std::string Path = relativePath(joinPath(Root, Change.Path), WorkTree);
    if (isBinary(Change) && Change.Old && isRecodedByGit(Path, WorkTree))
      Patch +=
          diffOf({Path, SourceFile(Path, *Change.Old).text(), SourceFile(Path, Change.New).text()}, Path);
    else
      Patch += diffOf(Change, Path);
  }
  return Patch;
}

} // namespace revz
