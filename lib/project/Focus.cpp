#include "lib/project/Focus.h"

#include "lib/links/ShaderMap.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <set>

namespace revz {
namespace {

bool isDefinition(Node Declaration) {
  return (Declaration.is(Op::Function) && Declaration.child(Op::Block)) ||
         (Declaration.is(Op::Var) && Declaration.initializer());
}

/// The innermost class or namespace of a declaration.
std::string_view ownerOf(Node Declaration) {
  const std::string_view Scope = Declaration.tag("scope").detail();
  return Scope.empty() ? Declaration.parent().text() : Scope.substr(Scope.rfind(':') + 1);
}

/// Follows what the linker would join, which includes do not show.
class Linkage {
public:
  Linkage(const Program &Code, const HostPrograms &Hosts) : Code(Code), Hosts(Hosts) {}

  /// The programs that declare something that Scope defines.
  void addUsers(Node Scope, ProgramSet &Programs) {
    eachExport(Scope, [&](Node Definition) {
      for (const Node Other : namesakesOf(Definition))
        if (!isDefinition(Other))
          Programs |= Hosts.at(Other.unit().path());
    });
  }

  /// Whether Scope defines something that the Programs declare and do not define.
  bool supplies(Node Scope, const ProgramSet &Programs) {
    bool Supplies = false;
    eachExport(Scope, [&](Node Definition) {
      bool IsDeclared = false, IsDefined = false;
      for (const Node Other : namesakesOf(Definition))
        if (Hosts.at(Other.unit().path()).anyCommon(Programs))
          (isDefinition(Other) ? IsDefined : IsDeclared) = true;
      Supplies |= IsDeclared && !IsDefined;
    });
    return Supplies;
  }

private:
  static void eachExport(Node Scope, llvm::function_ref<void(Node)> Visit) {
    for (const Node Member : Scope)
      if (Member.is(Op::Namespace))
        eachExport(Member, Visit);
      else if (isDefinition(Member) && !Member.has(Static))
        Visit(Member);
  }

  /// The declarations, in any file, that may be of the same function or variable.
  const std::vector<Node> &namesakesOf(Node Definition) {
    const std::string_view Owner = ownerOf(Definition);
    const auto [Entry, IsNew] = Namesakes.try_emplace({Definition.text(), Owner});
    if (IsNew)
      for (const Node Other : Code.named(Definition.text())) {
        const bool IsMember = Other.parent().is(Op::Record);
        const bool IsGlobal = Other.parent().is(Op::File) || Other.parent().is(Op::Namespace);
        if ((Other.is(Op::Function) || Other.is(Op::Var)) &&
            (IsMember ? ownerOf(Other) == Owner : IsGlobal && (Owner.empty() || ownerOf(Other) == Owner)))
          Entry->second.push_back(Other);
      }
    return Entry->second;
  }

  const Program &Code;
  const HostPrograms &Hosts;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<Node>> Namesakes;
};

void addSuppliers(const HostPrograms &Hosts, Linkage &Symbols, ProgramSet &Programs) {
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const HostPrograms::File &Each : Hosts.files())
      if (!Each.Programs.anyCommon(Programs) && Symbols.supplies(Each.Units.front()->root(), Programs)) {
        Programs |= Each.Programs;
        Grew = true;
      }
}

/// The files that a unit takes code or macros from are among its strings.
bool drawsOn(const Unit &Shader, const std::set<std::string_view> &Paths) {
  return llvm::any_of(llvm::seq(Shader.stringCount()),
                      [&](uint32_t Id) { return Paths.contains(Shader.string(Id)); });
}

} // namespace

std::vector<std::string> filesApartFrom(const std::vector<std::string> &Changed,
                                        std::span<const Unit> Units) {
  const HostPrograms Hosts(Units);
  if (Hosts.count() < 2 || Changed.empty())
    return {};
  const Program Code(Units);
  const ShaderMap Shaders(Code, Hosts);
  Linkage Symbols(Code, Hosts);

  const std::set<std::string_view> Paths(Changed.begin(), Changed.end());
  std::set<std::string_view> Seen;
  ProgramSet Programs(Hosts.count());
  for (const Unit &Each : Units)
    if (Paths.contains(Each.path()) || (Each.isShader() && drawsOn(Each, Paths))) {
      Seen.insert(Each.path());
      Programs |= Shaders.programsOf(Each);
      if (!Each.isShader())
        Symbols.addUsers(Each.root(), Programs);
    }
  if (!std::ranges::includes(Seen, Paths))
    return {};
  addSuppliers(Hosts, Symbols, Programs);

  std::set<std::string_view> Apart;
  for (const Unit &Each : Units)
    Apart.insert(Each.path());
  for (const Unit &Each : Units)
    if (const ProgramSet &Own = Shaders.programsOf(Each); Own.none() || Own.anyCommon(Programs))
      Apart.erase(Each.path());
  return {Apart.begin(), Apart.end()};
}

} // namespace revz
