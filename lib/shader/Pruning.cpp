#include "lib/shader/Pruning.h"

#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace revz {
namespace {

bool hasSemantic(const Declaration &Function) {
  return Function.tag("semantic") || Function.tag("numthreads") ||
         llvm::any_of(Function.Members, [](const Declaration &Param) { return Param.tag("semantic"); });
}

class Pruner {
public:
  Pruner(const ShaderTokens &Shader, const ShaderSource &Source)
      : Shader(Shader), Source(Source), Owner(Shader.Tokens.size(), 0), Parts(1) {
    const std::vector<Declaration> Outline = outlineOf(Shader);
    HasOwnFunction = llvm::any_of(Outline, [&](const Declaration &Each) {
      return Each.Kind == Op::Function && Shader.Tokens[Each.NameAt].Use.File == 0;
    });
    index(Outline, 0, true);
  }

  /// For each token, whether it stays.
  std::vector<bool> run() {
    Parts[0].IsKept = true;
    for (uint32_t At = 0; At < Owner.size(); ++At)
      if (Shader.Tokens[At].Use.File == 0)
        want(Owner[At]);
    for (const uint32_t Root : Roots)
      want(Root);
    while (!Pending.empty()) {
      const uint32_t Next = Pending.back();
      Pending.pop_back();
      keep(Next);
    }
    std::vector<bool> Stays;
    for (const uint32_t Index : Owner)
      Stays.push_back(Parts[Index].IsKept);
    return Stays;
  }

private:
  /// Tokens that stay or go together: a statement, less the methods or declarations inside it.
  struct Part {
    TokenRange Tokens;
    uint32_t Parent = 0;
    bool IsWanted = false;
    bool IsKept = false;
    std::vector<uint32_t> Waiting; ///< Methods that are wanted once this record is.
  };

  bool isEntry(const Declaration &Function) const {
    if (!Source.EntryPoints.empty())
      return Source.EntryPoints.contains(Function.Name);
    return Function.Name == "main" ||
           (!HasOwnFunction && (hasWord(Function.Name, {"main"}) || hasSemantic(Function)));
  }

  void index(const std::vector<Declaration> &Scope, uint32_t Parent, bool IsOpenScope) {
    uint32_t Index = Parent;
    for (const Declaration &Each : Scope) {
      if (!IsOpenScope && Each.Kind != Op::Function)
        continue;
      if (Index == Parent || Parts[Index].Tokens.Begin != Each.Statement.Begin) {
        Index = static_cast<uint32_t>(Parts.size());
        Parts.push_back({Each.Statement, Parent});
        std::fill(Owner.begin() + Each.Statement.Begin, Owner.begin() + Each.Statement.End, Index);
      }
      Declares[Each.Name].push_back(Index);
      if (Each.Kind == Op::Enum || Each.tag("anonymous"))
        for (const Declaration &Member : Each.Members)
          Declares[Member.Name].push_back(Index);
      const bool SetsDefault =
          Each.Kind == Op::Empty &&
          (!Each.Tags.empty() || Shader.Tokens[Each.Statement.Begin].Text == "precision");
      if (SetsDefault || Each.Name.starts_with("operator") || (Each.Kind == Op::Function && isEntry(Each)))
        Roots.push_back(Index);
      if (Each.Kind == Op::Namespace || Each.Kind == Op::Record)
        index(Each.Members, Index, Each.Kind == Op::Namespace);
      if (Each.Kind == Op::Namespace)
        Namespaces.push_back(Index);
    }
  }

  void want(uint32_t Index) {
    if (!std::exchange(Parts[Index].IsWanted, true))
      Pending.push_back(Index);
  }

  void keep(uint32_t Index) {
    Part &Kept = Parts[Index];
    if (!Parts[Kept.Parent].IsKept) {
      Parts[Kept.Parent].Waiting.push_back(Index);
      if (llvm::is_contained(Namespaces, Kept.Parent))
        want(Kept.Parent);
      return;
    }
    Kept.IsKept = true;
    llvm::append_range(Pending, Kept.Waiting);
    for (uint32_t At = Kept.Tokens.Begin; At < Kept.Tokens.End; ++At)
      if (Owner[At] == Index && Shader.Tokens[At].isIdentifier())
        use(Shader.Tokens[At].Text);
  }

  void use(llvm::StringRef Name) {
    if (const auto Found = Declares.find(Name); Found != Declares.end())
      for (const uint32_t Index : std::exchange(Found->second, {}))
        want(Index);
  }

  const ShaderTokens &Shader;
  const ShaderSource &Source;
  std::vector<uint32_t> Owner;
  std::vector<Part> Parts;
  llvm::StringMap<std::vector<uint32_t>> Declares;
  std::vector<uint32_t> Roots, Namespaces, Pending;
  bool HasOwnFunction = false;
};

} // namespace

void dropUnreached(ShaderTokens &Shader, const ShaderSource &Source) {
  if (Shader.Paths.size() == 1)
    return;
  const std::vector<bool> Stays = Pruner(Shader, Source).run();
  std::vector<ShaderToken> Kept;
  for (size_t At = 0; At < Stays.size(); ++At)
    if (Stays[At])
      Kept.push_back(std::move(Shader.Tokens[At]));
  Shader.Tokens = std::move(Kept);
}

} // namespace revz
