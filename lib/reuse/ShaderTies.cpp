#include "lib/reuse/ShaderTies.h"

#include "lib/source/Hash.h"
#include "lib/values/Names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace revz {
namespace {

/// Elements of an array count as the array.
uint64_t resourceNamed(std::string_view Name) { return hashOf(Name.substr(0, Name.find('['))); }

uint64_t functionOf(Node Place) {
  const Node Function = Place.enclosing(Op::Function);
  return hashOf(Function.path(), Function.text());
}

/// A texture that is passed as a parameter is known by the function that reads it, in whatever file.
uint64_t readerOf(const Source &Texture) {
  return hashOf("reader", Texture.Origin.enclosing(Op::Function).text());
}

uint64_t roleOf(const Source &From) {
  return hashOf(From.Kind, From.Name, From.DepthLanes, From.IsClip, From.TakesDepth, From.Range,
                From.OperandRange, From.Trust, From.DepthSpace, From.Gathers, From.Compares,
                From.Why.Where.Path, From.Why.Text);
}

class TieFinder {
public:
  TieFinder(const Solution &Solved, ShaderTies &Out) : Solved(Solved), Values(Solved.Values), Out(Out) {
    for (const Entry &Start : Values.Entries) {
      const auto File = Out.Files.find(std::string(Start.Function.unit().path()));
      Owners.push_back(Start.Function.unit().isShader() ? &File->second : &Host);
    }
  }

  void run() {
    findSensitive();
    addEntries();
    addSources();
    addTerms();
    addUses();
    for (const auto &[File, Own] : Effects)
      for (const uint64_t Effect : Own)
        File->Effects = File->Effects ? hashOf(File->Effects, Effect) : 0;
  }

private:
  ShaderTies::File &ownerOf(TermId Id) const { return *Owners[Values[Id].EntryId]; }
  std::string pathOf(TermId Id) const { return std::string(Values.unitOf(Id).path()); }
  bool isForeign(TermId Id) const {
    return Values[Id].Origin && Values[Id].Origin.path() != Values.unitOf(Id).path();
  }
  bool isSensitive(uint64_t Name) const { return Out.Sensitive.contains(Name); }

  /// Whether a term lies in a function for which its callers needed a compromise.
  bool isContested(TermId Id) const {
    const Node Function = Values[Id].Origin.enclosing(Op::Function);
    return Function && (Solved.Plan.Agreed.Isolated.contains(Function.token()) ||
                        llvm::any_of(Solved.Plan.Agreed.Unpromotable, [&](const auto &Value) {
                          return Function.span().contains(Value.first);
                        }));
  }

  void addEffect(TermId Id, uint64_t Effect) {
    // There each call counts: one that needs no edit may be the whole cause of the compromise.
    std::set<uint64_t> &Own = Effects[&ownerOf(Id)];
    if (!Own.insert(Effect).second && isForeign(Id) && isContested(Id))
      Own.insert(hashOf(Effect, ++Repeats[{&ownerOf(Id), Effect}]));
  }

  void findSensitive() {
    for (const Source &From : Values.Sources) {
      if (From.DepthLanes)
        Out.Sensitive.insert(resourceNamed(From.Name));
      if (From.DepthLanes && From.Kind == SourceKind::Fetch)
        Out.Sensitive.insert(readerOf(From));
      if (From.TakesDepth)
        Out.Sensitive.insert(functionOf(From.Origin));
    }
    for (const auto &[Id, Use] : Solved.Plan.Copies)
      Out.Sensitive.insert(resourceNamed(Use->Name));
    for (const auto *Actions : {&Solved.Plan.Unrestricted, &Solved.Plan.Actions})
      for (const auto &Planned : *Actions)
        Out.Sensitive.insert(functionOf(Values[Planned.first].Origin));
  }

  void addEntries() {
    for (const auto &[Start, Owner] : llvm::zip(Values.Entries, Owners)) {
      const std::string Path(Start.Function.unit().path());
      if (Start.IsCutShort)
        Owner->Effects = 0;
      for (const Node Callee : Start.Callees)
        if (Callee.path() != Path)
          Owner->Callees.insert(hashOf(Callee.path(), Callee.data().Token.Begin));
      for (const Unit *Partner : Start.Partners)
        if (const auto Other = Out.Files.find(std::string(Partner->path())); Other != Out.Files.end()) {
          Owner->Partners.insert(Other->first);
          Other->second.Partners.insert(Path);
        }
      // Stages find each other by these.
      if (!Start.IsEntryPoint)
        continue;
      uint64_t Signature = hashOf(Start.ShaderStage, Start.Function.text(), Start.Function.detail());
      for (const Node Parameter : Start.Function.children(Op::Param))
        Signature = hashOf(Signature, Parameter.detail());
      Effects[Owner].insert(Signature);
    }
  }

  void addSources() {
    for (const Source &From : llvm::drop_begin(Values.Sources)) {
      const TermId Id = From.First;
      for (const TermId Witness : From.Witnesses)
        ownerOf(Id).Witnesses.insert(pathOf(Witness));
      if (From.matters() && From.Why.Where.Path == Values.unitOf(Id).path())
        ownerOf(Id).Evidence.insert(From.Why.Where);
      if (From.readsStoredDepth())
        Out.Common.DepthReaders.insert(pathOf(Id));
      if (From.Kind == SourceKind::Fetch) {
        const bool ReadsColour = llvm::any_of(llvm::seq<TermId>(Id + 1, Id + From.Width),
                                              [&](TermId Lane) { return Solved.Live[Lane]; });
        if (isSensitive(resourceNamed(From.Name)) || namesRawDepth(From.Name) ||
            (From.Declaration.is(Op::Param) && isSensitive(readerOf(From))))
          addEffect(Id, hashOf(roleOf(From), readerOf(From), From.Declaration.path(), ReadsColour));
      } else if (From.Kind == SourceKind::Uniform ? isSensitive(resourceNamed(From.Name))
                                                  : From.Kind == SourceKind::Transform && isForeign(Id) &&
                                                        isSensitive(functionOf(From.Origin))) {
        addEffect(Id, roleOf(From));
      }
    }
  }

  void addTerms() {
    for (TermId Id = 1; Id < Values.size(); ++Id) {
      const Term &Current = Values[Id];
      if (!Solved.Live[Id])
        continue;
      for (const TermId Operand : Values.operands(Id))
        if (Operand && &ownerOf(Operand) != &ownerOf(Id)) {
          ownerOf(Id).Joined.insert(pathOf(Operand));
          ownerOf(Operand).Joined.insert(pathOf(Id));
        }
      // Shaders that call one function may need different edits in it.
      if (Current.Kind != TermKind::Define || Current.Lane ||
          !(Current.Origin.is(Op::Param) || Current.Origin.is(Op::Return)) || !isForeign(Id))
        continue;
      const Node Function = Current.Origin.enclosing(Op::Function);
      if (isSensitive(functionOf(Current.Origin)))
        addEffect(Id, hashOf(functionOf(Current.Origin), Function.data().Token.Begin));
    }
  }

  void addUses() {
    // Conflicts between shaders follow from what each would do alone.
    for (const auto *Actions : {&Solved.Plan.Unrestricted, &Solved.Plan.Actions})
      for (const auto &[Id, Planned] : *Actions)
        if (isForeign(Id)) {
          const auto [Path, Begin, End, Lane, Kind] = placeOf(Values[Id]);
          addEffect(Id, hashOf(Actions == &Solved.Plan.Actions, Path, Begin, End, Lane, Kind, Planned.Core,
                               Planned.From, Planned.To, Actions != &Solved.Plan.Actions && Planned.Conflicts,
                               Planned.Why.Kind, roleOf(Values.Sources[Planned.Why.From])));
        }
    for (const auto &[Id, Use] : Solved.Plan.Copies)
      if (Use->Kind == SinkKind::Memory || isForeign(Id))
        addEffect(Id, hashOf(Use->Name, roleOf(Values.Sources[Solved.Plan.Shapes[Id].From])));
    for (const auto &[Id, Identity] : Solved.Reported)
      if (isForeign(Id)) {
        ownerOf(Id).Causes.insert(Identity);
        Out.Reported.insert(Identity);
      }
    // A shared declaration that promises a direction for depth is judged by all who write through it.
    for (const Sink &Use : Values.Sinks)
      if (Use.Kind == SinkKind::Depth && Use.Origin.path() != Use.Origin.unit().path())
        Owners[Use.EntryId]->Effects = 0;
    for (const Node Call : Values.Unfollowed)
      if (Call.path() == Call.unit().path())
        Effects[&Out.Files.at(std::string(Call.path()))].insert(hashOf("unseen", Call.text()));
  }

  const Solution &Solved;
  const Flow &Values;
  ShaderTies &Out;
  ShaderTies::File Host;
  std::vector<ShaderTies::File *> Owners; ///< By entry.
  std::map<ShaderTies::File *, std::set<uint64_t>> Effects;
  std::map<std::pair<ShaderTies::File *, uint64_t>, uint32_t> Repeats;
};

} // namespace

ShaderTies tiesOf(const Solution &Solved, const UnitList &Units, std::set<uint64_t> Sensitive) {
  // An edit to a formula and to the host's coefficients rests on no other shader reading those.
  if (llvm::any_of(Solved.Changes, [](const Change &Each) { return Each.Spelled.ChangesResult; }))
    return {};
  ShaderTies Ties{std::move(Sensitive), {}, Solved.Values.Common};
  Ties.Common.Agreed = Solved.Plan.Agreed;
  for (const Unit *Each : Units)
    if (Each->isShader())
      Ties.Files.try_emplace(std::string(Each->path()));
  TieFinder(Solved, Ties).run();
  return Ties;
}

} // namespace revz
