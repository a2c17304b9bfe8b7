#include "lib/reuse/Difference.h"

#include "lib/flow/Search.h"
#include "lib/flow/Syntax.h"
#include "lib/reuse/Declarations.h"
#include "lib/source/Hash.h"
#include "lib/source/Words.h"

#include <deque>
#include <llvm/ADT/STLExtras.h>
#include <unordered_set>

namespace revz {
namespace {

/// One version of a unit, and those of its declarations that the other version lacks or has otherwise.
struct Version {
  explicit Version(const Unit &Code) : Code(Code), Branches(Code.root().children(Op::Branch)) {}

  /// Equal for two declarations that differ only in where they stand.
  uint64_t contentsOf(Node Declaration) const {
    const Range Own = Declaration.data().Whole;
    const auto PlaceOf = [&](const Range &Bytes) {
      const bool IsInside = Bytes.File == Own.File && Own.Begin <= Bytes.Begin && Bytes.End <= Own.End;
      return (uint64_t{IsInside ? Bytes.Begin - Own.Begin : UINT32_MAX} << 32) | (Bytes.End - Bytes.Begin);
    };
    uint64_t Digest = hashOf(Declaration.path());
    Declaration.walk([&](Node Part) {
      const NodeData &Data = Part.data();
      Digest = hashOf(Digest, Data.Kind, Data.Flags, Part.text(), Part.detail(), Data.ChildCount,
                      PlaceOf(Data.Whole), PlaceOf(Data.Token));
    });
    for (const Node Branch : Branches)
      if (const Range &Guarded = Branch.data().Whole;
          Guarded.File == Own.File && Guarded.Begin < Own.End && Own.Begin < Guarded.End)
        Digest = hashOf(Digest, Branch.text(), std::max(Guarded.Begin, Own.Begin) - Own.Begin,
                        std::min(Guarded.End, Own.End) - Own.Begin);
    return Digest;
  }

  bool isInChanged(Node Place) const {
    while (Place && !Changed.contains(Place))
      Place = Place.parent();
    return static_cast<bool>(Place);
  }

  const Unit &Code;
  std::vector<Node> Branches;
  std::unordered_set<Node> Changed;
};

class Comparer {
public:
  Comparer(const Unit &Before, const Unit &After, const Program &Code, Difference &Out)
      : Old(Before), New(After), Code(Code), Moved(Out.Moved),
        Facts(After.isShader() ? Out.InShaders : Out.OnHost), Premises(Out.Premises) {}

  /// False if no declaration differs.
  bool run() {
    compareScopes(Old.Code.root(), New.Code.root(), keyOf(New.Code));
    if (Old.Changed.empty() && New.Changed.empty())
      return false;
    Facts.push_back(factOf(Lookup::Scan, "", New.Code.path()));
    resolveAdded();
    for (const Search *Each : Search::all())
      for (const Version *Side : {&Old, &New})
        if (!Side->Changed.empty() &&
            llvm::any_of(Each->in(Side->Code), [&](Node Found) { return Side->isInChanged(Found); }))
          Facts.push_back(Each->fact(Side->Code));
    return true;
  }

private:
  /// Pairs the members that have the same head, as far as they keep their order.
  void compareScopes(Node Before, Node After, uint64_t ScopeKey) {
    const std::vector<Node> Earlier = membersOf(Before);
    std::unordered_map<uint64_t, std::deque<size_t>> PlacesByKey;
    for (const auto &[At, Member] : llvm::enumerate(Earlier))
      PlacesByKey[keyOf(Member, ScopeKey)].push_back(At);
    size_t Next = 0;
    const auto DropUpTo = [&](size_t End) {
      for (; Next < End; ++Next)
        noteUnpaired(Old, Earlier[Next], ScopeKey);
    };
    for (const Node Member : membersOf(After)) {
      const uint64_t Key = keyOf(Member, ScopeKey);
      std::deque<size_t> &Places = PlacesByKey[Key];
      while (!Places.empty() && Places.front() < Next)
        Places.pop_front();
      if (Places.empty()) {
        noteUnpaired(New, Member, ScopeKey);
        continue;
      }
      DropUpTo(Places.front());
      comparePair(Earlier[Next++], Member, Key);
    }
    DropUpTo(Earlier.size());
  }

  void comparePair(Node Before, Node After, uint64_t Key) {
    if (isScope(After))
      return compareScopes(Before, After, Key);
    if (After.is(Op::Branch))
      return;
    if (Old.contentsOf(Before) == New.contentsOf(After))
      return Moved.add(Before.span(), After.data().Whole.Begin);
    Facts.push_back(factOf(Lookup::Body, Key));
    followParts(Before, After);
    // Without a body it has only been laid out anew, which matters where its name is wanted.
    noteCode(Old, Before, bodyOf(Before) ? bodyOf(Before) : Before);
    noteCode(New, After, bodyOf(After) ? bodyOf(After) : After);
  }

  /// Finds where the unchanged parts of changed code have gone, from both ends of each node's children.
  void followParts(Node Before, Node After) {
    const auto Follow = [&](size_t Then, size_t Now) {
      const bool IsSame = Old.contentsOf(Before[Then]) == New.contentsOf(After[Now]);
      if (IsSame)
        Moved.add(Before[Then].span(), After[Now].data().Whole.Begin);
      return IsSame;
    };
    size_t First = 0, OldEnd = Before.size(), NewEnd = After.size();
    while (First < std::min(OldEnd, NewEnd) && Follow(First, First))
      ++First;
    for (; First < std::min(OldEnd, NewEnd) && Follow(OldEnd - 1, NewEnd - 1); --OldEnd)
      --NewEnd;
    for (; OldEnd == NewEnd && First < OldEnd; ++First)
      if (Before[First].op() == After[First].op() && !Follow(First, First))
        followParts(Before[First], After[First]);
  }

  void noteUnpaired(Version &Side, Node Declaration, uint64_t ScopeKey) {
    Facts.push_back(factOf(Lookup::Members, ScopeKey, ReadLog::ListedAll));
    Facts.push_back(factOf(Lookup::Members, ScopeKey, markOf(Declaration.op())));
    noteDeclared(Declaration, ScopeKey);
    noteCode(Side, Declaration, Declaration);
  }

  void noteDeclared(Node Declaration, uint64_t ScopeKey) {
    const uint64_t Key = keyOf(Declaration, ScopeKey);
    Facts.push_back(factOf(Lookup::Body, Key));
    if (!New.Code.isShader())
      Facts.push_back(factOf(Lookup::Declaration, Declaration.text()));
    Facts.push_back(factOf(Lookup::Declaration, Declaration.text(), New.Code.path()));
    for (const Node Member : isScope(Declaration) ? membersOf(Declaration) : std::vector<Node>()) {
      Facts.push_back(factOf(Lookup::Members, Key, ReadLog::ListedAll));
      Facts.push_back(factOf(Lookup::Members, Key, markOf(Member.op())));
      noteDeclared(Member, Key);
    }
  }

  void noteCode(Version &Side, Node Declaration, Node Root) {
    Side.Changed.insert(Declaration);
    const auto NoteHostName = [&](std::string_view Name) {
      Facts.push_back(factOf(Lookup::Occurrence, Name));
    };
    Root.walk([&](Node Part) {
      Facts.push_back(factOf(Lookup::Occurrence, Part.text(), New.Code.path()));
      if (!New.Code.isShader()) {
        NoteHostName(Part.text());
        eachIdentifier(Part.detail(), NoteHostName);
        // `occurs` sees the parts of a qualified name too.
        if (Part.text().find(':') != std::string_view::npos)
          eachIdentifier(Part.text(), NoteHostName);
      }
    });
    if (&Side == &New)
      Added.push_back(Root);
  }

  /// What a lookup found in old code was marked as read, so only new code needs resolving.
  void resolveAdded() {
    ReadLog Log(Code.units(), /*HearsShaders=*/true);
    const auto Hearing = Log.listen();
    const auto Unheard = ReadLog::pause();
    for (const Node Root : Added)
      Root.walk([&](Node Part) { llvm::append_range(Facts, Code.lookupsFinding(Part)); });
    Premises.add(Log);
  }

  Version Old, New;
  std::vector<Node> Added;
  const Program &Code;
  Shifts &Moved;
  std::vector<Fact> &Facts;
  Footprint &Premises;
};

} // namespace

void Difference::add(const Unit &Old, const Unit &New, const Program &Code) {
  if (New.isShader())
    Shaders.emplace(New.path());
  if (Comparer(Old, New, Code, *this).run())
    Edited.insert(&New);
}

} // namespace revz
