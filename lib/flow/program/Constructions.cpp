// From a type to the lists and calls that build its values.
#include "lib/flow/program/Resolver.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>

namespace revz {

std::string_view typeNameOf(Node Record) {
  return Record.text().empty() ? Record.parent()[Record.indexInParent() + 1].text() : Record.text();
}

llvm::SmallVector<std::string_view, 2> Resolver::typesBuiltBy(Node Builder) {
  const ResolvedType &Built = typeOf(Builder);
  const bool IsContainer = Built.Spelling.ends_with(']') || !elementType(Built.Spelling).empty();
  if (IsContainer && !Builder.is(Op::Call, "emplace_back"))
    return {};
  if (Built.Declaration && typeNameOf(Built.Declaration) != baseName(Built.Spelling))
    return {baseName(Built.Spelling), typeNameOf(Built.Declaration)};
  return {baseName(Built.Spelling)};
}

/// Typing each list once is far less work than following every variable of a type to its values.
const llvm::StringMap<Nodes> &Resolver::listsIn(const Unit &Host) {
  return ListsByType.get(&Host, [&] {
    Nodes Builders = Host.named("emplace_back");
    for (const uint32_t Id : Host.lists())
      Builders.emplace_back(&Host, Id);
    llvm::StringMap<Nodes> ByType;
    for (const Node Builder : Builders)
      for (const std::string_view Name : typesBuiltBy(Builder))
        ByType[Name].push_back(Builder);
    return ByType;
  });
}

Nodes Resolver::findConstructions(std::string_view Name, const Unit *Home) {
  Nodes Found;
  for (const Unit &Host : Units)
    if (!Name.empty() && !Host.isShader() && (!Home || Files.includes(*Home, Host)))
      llvm::append_range(Found, listsIn(Host).lookup(Name));
  for (const Node Use : Index.named(Name)) {
    if (Use.is(Op::Call) && Use[0].is(Op::Empty))
      Found.push_back(Use);
    else if (Use.is(Op::Name) && assignedTo(Use).is(Op::List))
      Found.push_back(assignedTo(Use));
  }
  for (const Node User : Index.typed(Name)) {
    if (User.is(Op::Alias) && User.text() != Name && baseName(User.detail()) == Name)
      llvm::append_range(Found, constructionsOf(User.text()));
    else if (User.is(Op::Call) && meaningsOf(User).empty() && baseName(typeOf(User).Spelling) == Name)
      Found.push_back(User);
  }
  std::ranges::sort(Found);
  Found.erase(std::unique(Found.begin(), Found.end()), Found.end());
  return Found;
}

const Nodes &Resolver::constructionsOf(std::string_view Name, const Unit *Home) {
  return Constructions[Home].get(std::string(Name), [&] {
    ReadLog::note(Lookup::Construction, Name);
    return sift([&] { return findConstructions(Name, Home); });
  });
}

} // namespace revz
