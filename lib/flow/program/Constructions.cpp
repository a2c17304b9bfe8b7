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
const Nodes &Resolver::listsOf(std::string_view Type) {
  if (!ListsByType) {
    ListsByType.emplace();
    Nodes Builders = Index.named("emplace_back");
    for (const Unit &Host : Units)
      for (const uint32_t Id : Host.isShader() ? std::span<const uint32_t>() : Host.lists())
        Builders.emplace_back(&Host, Id);
    for (const Node Builder : Builders)
      for (const std::string_view Name : typesBuiltBy(Builder))
        (*ListsByType)[Name].push_back(Builder);
  }
  return (*ListsByType)[Type];
}

const Nodes &Resolver::constructionsOf(std::string_view Name) {
  return Constructions.get(std::string(Name), [&] {
    Nodes Found = Name.empty() ? Nodes() : listsOf(Name);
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
  });
}

} // namespace revz
