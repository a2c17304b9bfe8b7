#include "lib/project/Discovery.h"

#include "lib/project/FileParser.h"
#include "lib/project/PathPatterns.h"
#include "lib/project/Vendored.h"
#include "lib/source/Paths.h"

#include <algorithm>
#include <set>

namespace revz {
namespace {

using Kind = FileTree::Kind;
using Entries = std::vector<FileTree::Entry>;

bool isCheckout(const Entries &Contents) {
  return std::ranges::any_of(Contents, [](const FileTree::Entry &Inner) { return Inner.Name == ".git"; });
}

class Walker {
public:
  Walker(FileTree &Tree, const Config &Settings, const std::vector<std::string> &Requested)
      : Tree(Tree), Excluded(Settings.Excludes) {
    for (const auto *Paths : {&Requested, &Settings.OwnCode})
      for (const std::string &Path : *Paths) {
        Wanted.insert(Path);
        for (std::string_view Above = folderOf(Path); !Above.empty(); Above = folderOf(Above))
          OnTheWay.emplace(Above);
      }
  }

  Listing run() && {
    walk("", Tree.list(""));
    std::ranges::sort(Found.Files);
    std::ranges::sort(Found.Vendored);
    return std::move(Found);
  }

private:
  void walk(const std::string &Folder, const Entries &Contents) {
    for (const FileTree::Entry &Inner : Contents) {
      const std::string Path = joinPath(Folder, Inner.Name);
      if (Wanted.contains(Path))
        take(Path, Inner.Is);
      else if (!consider(Path, Inner.Is) && OnTheWay.contains(Path))
        seekWanted(Path);
    }
  }

  /// Goes through a folder that is left alone, for the sake of what was asked for inside it.
  void seekWanted(const std::string &Folder) {
    for (const FileTree::Entry &Inner : Tree.list(Folder)) {
      const std::string Path = joinPath(Folder, Inner.Name);
      if (Wanted.contains(Path))
        take(Path, Inner.Is);
      else if (Inner.Is == Kind::Folder && OnTheWay.contains(Path))
        seekWanted(Path);
    }
  }

  void take(const std::string &Path, Kind Is) {
    if (Is == Kind::File)
      Found.Files.push_back(Path);
    else if (Is == Kind::Folder)
      walk(Path, Tree.list(Path));
    else if (Is == Kind::Link)
      noteLink(Path);
    else
      Found.Vendored.push_back(Path);
  }

  /// False if Path is a folder that was not entered.
  bool consider(const std::string &Path, Kind Is) {
    const std::string_view Name = fileNameOf(Path);
    const bool IsHidden =
        Name.starts_with('.') && (Is != Kind::File || Name.starts_with("._") || Name == ".git");
    if (IsHidden || Excluded.matches(Path) || Tree.isIgnored(Path, Is))
      return Is != Kind::Folder;
    if (Is == Kind::Folder)
      return considerFolder(Path, Name);
    if (Is == Kind::File && isHostPath(Path) && isLibraryFile(Name))
      Found.Vendored.push_back(Path);
    else
      take(Path, Is);
    return true;
  }

  bool considerFolder(const std::string &Path, std::string_view Name) {
    const Entries Contents = Tree.list(Path);
    if (Contents.empty() || isBuildFolder(Name, Contents))
      return false;
    const bool IsSubmodule = isCheckout(Contents) && Tree.isInRepository();
    if (IsSubmodule || isVendorFolderName(Name) || isLibraryFolder(Name, Contents)) {
      Found.Vendored.push_back(Path);
      return false;
    }
    walk(Path, Contents);
    return true;
  }

  /// A link is never followed: what it leads to is found under its own path, or is not the project's.
  void noteLink(const std::string &Path) {
    const std::optional<std::string> Target = Tree.targetOf(Path);
    if (Target && !isWithin(*Target, ".."))
      Found.Links.emplace(Path, *Target);
    else if (Target && (extensionOf(Path).empty() || mayBeSource(Path)))
      Found.Vendored.push_back(Path);
  }

  FileTree &Tree;
  PathPatterns Excluded;
  std::set<std::string> Wanted;
  std::set<std::string> OnTheWay;
  Listing Found;
};

} // namespace

Listing discover(FileTree &Tree, const Config &Settings, const std::vector<std::string> &Requested) {
  return Walker(Tree, Settings, Requested).run();
}

} // namespace revz
