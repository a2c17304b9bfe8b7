#include "lib/links/HostPrograms.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/ADT/SetVector.h>

namespace revz {

static bool isSource(std::string_view Path) {
  const std::string_view Extension = Path.substr(Path.rfind('.') + 1);
  return mentions(Extension, {"c"}) && !mentions(Extension, {"inc"});
}

static bool isDefinition(Node Function) { return Function.is(Op::Function) && Function.child(Op::Block); }

static bool definesEntry(const Unit &Code) {
  for (const char *Name : {"main", "wmain", "WinMain", "wWinMain", "_tWinMain", "_tmain", "SDL_main",
                           "SDL_AppInit", "android_main", "sokol_main"})
    for (const Node Function : Code.named(Name))
      if (isDefinition(Function) && Function.parent().is(Op::File) && !Function.tag("scope"))
        return true;
  return false;
}

/// The functions that a file defines for others: outside classes, and not static.
static void collectExports(Node Scope, std::vector<Node> &Exports) {
  for (const Node Member : Scope) {
    if (Member.is(Op::Namespace))
      collectExports(Member, Exports);
    else if (isDefinition(Member) && !Member.has(Static))
      Exports.push_back(Member);
  }
}

static bool declares(const Unit &Header, Node Definition) {
  const std::string_view Scope = Definition.tag("scope").detail();
  return std::ranges::any_of(Header.named(Definition.text()), [&](Node Found) {
    if (!Found.is(Op::Function) || isDefinition(Found))
      return false;
    return Scope.empty() ? !Found.parent().is(Op::Record) : baseName(Scope) == Found.parent().text();
  });
}

/// A launcher includes one of many samples' sources, each under its own #if. They stay programs of their own.
static std::vector<Node> includesOf(const Unit &Code) {
  constexpr std::ptrdiff_t MostPlatforms = 8;
  std::vector<Node> Includes = Code.root().children(Op::Include);
  const std::vector<Node> Branches = Code.root().children(Op::Branch);
  const auto IsChosenSource = [&](Node Include) {
    return !Include.detail().empty() && isSource(Include.detail()) &&
           std::ranges::any_of(Branches, [&](Node Branch) {
             return !Branch.text().starts_with('!') && Branch.span().contains(Include.span());
           });
  };
  if (std::ranges::count_if(Includes, IsChosenSource) > MostPlatforms)
    std::erase_if(Includes, IsChosenSource);
  return Includes;
}

HostPrograms::HostPrograms(std::span<const Unit> Units) {
  for (const Unit &Code : Units) {
    if (Code.isShader())
      continue;
    const auto [Slot, IsNew] = ByPath.try_emplace(Code.path(), Files.size());
    if (IsNew)
      Files.push_back({.Path = Code.path()});
    Files[Slot->second].Units.push_back(&Code);
    Files[Slot->second].HasEntry |= isSource(Code.path()) && definesEntry(Code);
  }
  for (File &Each : Files) {
    for (const Unit *Code : Each.Units)
      for (const Node Include : includesOf(*Code))
        if (const auto Found = ByPath.find(Include.detail()); Found != ByPath.end())
          Each.Needs.push_back(Found->second);
    Includes.push_back(Each.Needs);
  }
  for (size_t Index = 0; Index < Files.size(); ++Index)
    if (isSource(Files[Index].Path) && !Files[Index].HasEntry)
      linkImplementation(Index);
  for (size_t Index = 0; Index < Files.size(); ++Index)
    if (Files[Index].HasEntry)
      claim(Index, addProgram(true));
  placeLeftovers();

  for (File &Each : Files) {
    Each.Programs.resize(count());
    for (const Unit *Code : Each.Units)
      ByProgram.add(Code, Each.Programs);
    std::string_view Folder = Each.Path;
    do {
      Folder = folderOf(Folder);
      ByFolder[Folder] |= Each.Programs;
    } while (!Folder.empty());
  }
}

std::vector<size_t> HostPrograms::includeClosure(size_t Start) const {
  llvm::SetVector<size_t, std::vector<size_t>> Seen;
  Seen.insert(Start);
  for (size_t Next = 0; Next < Seen.size(); ++Next)
    for (const size_t Included : Includes[Seen[Next]])
      Seen.insert(Included);
  return Seen.takeVector();
}

/// Makes the header that declares what Source defines need Source.
void HostPrograms::linkImplementation(size_t Source) {
  for (const size_t Header : Includes[Source]) {
    if (stemOf(Files[Header].Path) == stemOf(Files[Source].Path)) {
      Files[Header].Needs.push_back(Source);
      return;
    }
  }
  std::vector<Node> Exports;
  collectExports(Files[Source].Units.front()->root(), Exports);
  if (Exports.empty())
    return;
  for (const size_t Header : includeClosure(Source)) {
    const Unit &Code = *Files[Header].Units.front();
    if (Header != Source &&
        std::ranges::any_of(Exports, [&](Node Export) { return declares(Code, Export); })) {
      Files[Header].Needs.push_back(Source);
      return;
    }
  }
}

unsigned HostPrograms::addProgram(bool HasEntry) {
  WithEntry.push_back(HasEntry);
  return static_cast<unsigned>(count() - 1);
}

void HostPrograms::claim(size_t Start, unsigned Program) {
  std::vector<size_t> Pending{Start};
  while (!Pending.empty()) {
    File &Next = Files[Pending.back()];
    Pending.pop_back();
    Next.Programs.resize(count());
    if (Next.Programs.test(Program))
      continue;
    Next.Programs.set(Program);
    Pending.insert(Pending.end(), Next.Needs.begin(), Next.Needs.end());
  }
}

/// A file that no `main` reaches joins the nearest `main` in or above its folder. Failing that, each
/// folder of such files is a program: a sample whose `main` a macro or a framework supplies.
void HostPrograms::placeLeftovers() {
  std::unordered_map<std::string_view, std::vector<unsigned>> EntriesIn;
  std::vector<bool> IsNeeded(Files.size());
  unsigned Program = 0;
  for (const File &Each : Files) {
    if (Each.HasEntry)
      EntriesIn[folderOf(Each.Path)].push_back(Program++);
    for (const size_t Needed : Each.Needs)
      IsNeeded[Needed] = IsNeeded[Needed] || stemOf(Files[Needed].Path) != stemOf(Each.Path);
  }
  std::unordered_map<std::string_view, unsigned> FolderPrograms;
  const auto Place = [&](size_t Index) {
    std::string_view Folder = Files[Index].Path;
    do
      Folder = folderOf(Folder);
    while (!Folder.empty() && !EntriesIn.contains(Folder));
    if (const auto Found = EntriesIn.find(Folder); Found != EntriesIn.end()) {
      for (const unsigned Entry : Found->second)
        claim(Index, Entry);
      return;
    }
    const auto [Slot, IsNew] = FolderPrograms.try_emplace(folderOf(Files[Index].Path), 0);
    if (IsNew)
      Slot->second = addProgram(false);
    claim(Index, Slot->second);
  };
  // The tops of the include graph go first, so that the shared code below them founds no program.
  const auto IsTop = [&](size_t Index) {
    return isSource(Files[Index].Path) && std::ranges::none_of(Includes[Index], [&](size_t Header) {
             return IsNeeded[Header] && llvm::is_contained(Files[Header].Needs, Index);
           });
  };
  for (size_t Index = 0; Index < Files.size(); ++Index)
    if (Files[Index].Programs.none() && IsTop(Index))
      Place(Index);
  for (size_t Index = 0; Index < Files.size(); ++Index)
    if (Files[Index].Programs.none())
      Place(Index);
}

const HostPrograms::File *HostPrograms::find(std::string_view Path) const {
  const auto Found = ByPath.find(Path);
  return Found == ByPath.end() ? nullptr : &Files[Found->second];
}

const ProgramSet &HostPrograms::at(std::string_view Path) const {
  if (const File *Host = find(Path))
    return Host->Programs;
  while (!Path.empty()) {
    Path = folderOf(Path);
    if (const auto Found = ByFolder.find(Path); Found != ByFolder.end())
      return Found->second;
  }
  return Nothing;
}

std::vector<const HostPrograms::File *> HostPrograms::includedBy(std::string_view Path) const {
  std::vector<const File *> Found;
  if (const auto Start = ByPath.find(Path); Start != ByPath.end())
    for (const size_t Index : includeClosure(Start->second))
      Found.push_back(&Files[Index]);
  return Found;
}

} // namespace revz
