// Records what the rules on one thread look at, which tells a later run whether their results still hold.
// Reading a node is recorded by itself. What is recorded is too much rather than too little, so code that
// pauses the log has to note a lookup in its place.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/SaveAndRestore.h>
#include <span>
#include <string_view>
#include <vector>

namespace revz {

class Unit;

/// The ways in which a result can rest on the code.
enum class Lookup : uint8_t {
  Declaration,  ///< What is declared with this name.
  Occurrence,   ///< Where this name occurs, in host code or in one file.
  Use,          ///< What uses or calls the thing of this name, which is declared in this file.
  Construction, ///< What builds this type.
  Search,       ///< What this Search finds.
  Scan,         ///< All of this file.
  Body,         ///< The body or initial value of this declaration.
  Members,      ///< What this scope declares.
};

/// A hash of a lookup and its subject.
using Fact = uint64_t;
Fact factOf(Lookup Kind, std::string_view Name, std::string_view Path = {});
Fact factOf(Lookup Kind, uint64_t Subject, uint64_t Detail = 0);

class ReadLog {
public:
  /// For each node, a bit for each kind of child that was listed, and these.
  using Marks = uint16_t;
  static constexpr Marks ListedAll = 1 << 14, Read = 1 << 15;

  ReadLog(std::span<const Unit> Units, bool HearsShaders);

  /// Takes the place of this thread's log while the result lives.
  auto listen() {
    struct Hearing {
      llvm::SaveAndRestore<ReadLog *> AsCurrent, AsListening;
    };
    return Hearing{{Current, this}, {Listening, this}};
  }

  static bool isListening() { return Listening; }
  static void noteNode(const Unit &Owner, bool IsShader, uint32_t Id, Marks How) {
    if (Listening && (Listening->HearsShaders || !IsShader))
      Listening->mark(Owner, Id, How);
  }
  /// Counts during a pause too.
  static void note(Lookup Kind, std::string_view Name, std::string_view Path = {}) {
    if (Current)
      Current->Lookups.insert(factOf(Kind, Name, Path));
  }
  /// Notes a lookup in one unit, unless the log is paused.
  static void noteIn(const Unit &Code, Lookup Kind, std::string_view Name = {});

  /// Reads go unrecorded while the result lives.
  static auto pause() { return llvm::SaveAndRestore<ReadLog *>(Listening, nullptr); }
  static auto resume() { return llvm::SaveAndRestore<ReadLog *>(Listening, Current); }

  std::span<const Unit> Units;
  std::vector<std::vector<Marks>> MarksByUnit; ///< Empty for a unit that was not read.
  llvm::DenseSet<Fact> Lookups;

private:
  void mark(const Unit &Owner, uint32_t Id, Marks How);

  static constinit inline thread_local ReadLog *Current = nullptr, *Listening = nullptr;
  bool HearsShaders;
};

} // namespace revz
