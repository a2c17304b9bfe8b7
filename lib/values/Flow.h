// Values as scalar terms. Calls are inlined and vectors are split into lanes, so a term is one lane of one
// expression in one calling context. A term's operands always come before it.
#pragma once

#include "lib/flow/Links.h"
#include "lib/values/CommonFacts.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>
#include <set>

namespace revz {

using TermId = uint32_t;   ///< 0 is no term.
using SourceId = uint32_t; ///< 0 is no source.
using Lanes = llvm::SmallVector<TermId, 4>;

enum class TermKind : uint8_t {
  Constant,
  Lane,   ///< A lane of a Source.
  Define, ///< [value] as stored in a variable, passed or returned.
  Read,   ///< [stored] as a name, access path or call yields it.
  Add,
  Sub,
  Mul,
  Div,
  Neg,
  Min, ///< [operands*]; with one operand, across a wave or into memory.
  Max,
  Clamp, ///< [x, low?, high?]
  Mix,   ///< [a, b, t]
  Abs,
  Derivative,
  Bits,     ///< [x] reinterpreted, which keeps the order of depths.
  Compare,  ///< [a, b]; Name is the operator.
  Choice,   ///< [condition, a, b]
  Function, ///< [operands*]; any other built-in function or operator.
};

struct Term {
  TermKind Kind = TermKind::Constant;
  uint8_t Lane = 0; ///< The lanes of one expression are consecutive terms.
  uint8_t Width = 1;
  bool Carries = false; ///< Arithmetic leads here from something that might be depth.
  uint32_t EntryId = 0;
  SourceId From = 0;
  uint32_t FirstOperand = 0;
  uint32_t OperandCount = 0;
  TermId Stripped = 0;
  Node Origin;
  double Number = 0;
  std::string_view Name;

  bool isArithmetic() const { return Kind >= TermKind::Add && Kind <= TermKind::Neg; }
};

enum class SourceKind : uint8_t {
  Uniform,   ///< Also a field or global of the host, and anything unknown.
  Varying,   ///< From a vertex or an earlier stage.
  Parameter, ///< Of a function whose callers are not in view.
  Fetch,     ///< From a texture; the operands are its coordinates.
  Transform, ///< A matrix times its operands.
  Foreign,   ///< From a function that is not in view.
};

/// A vector that enters the flow.
struct Source {
  SourceKind Kind = SourceKind::Uniform;
  std::string_view Name;
  Node Origin;
  Node Declaration;
  Lanes Operands;
  TermId First = 0;
  uint8_t Width = 0;
  uint8_t Hints = 0; ///< MatrixHint bits, of a Transform or of the matrix that a Uniform is a part of.
  bool Gathers = false;
  bool Compares = false;

  // What the evidence says.
  uint8_t DepthLanes = 0;  ///< A bit for each lane that holds raw depth.
  bool IsClip = false;     ///< It is a position in clip space.
  bool TakesDepth = false; ///< The z of a Transform's operand is in clip space.
  bool IgnoresW = false;   ///< Its z is used as depth with no divide, as an orthographic one can be.
  ClipRange Range = ClipRange::ZeroToOne;
  ClipRange OperandRange = ClipRange::ZeroToOne;
  /// A bit for each lane that is taken from a projection's depth terms, and so follows its mirror.
  uint8_t AdaptingLanes = 0;
  Fix Trust = Fix::None;
  Space DepthSpace = Space::Scene;
  Reason Why;
  /// A lane of each source, perhaps in another shader, whose evidence this one has taken.
  llvm::SmallVector<TermId, 2> Witnesses;

  /// Which operand of a Transform is z. A 2x2 matrix is the part of a projection that works on z and w.
  size_t depthOperand() const { return Operands.size() == 2 ? 0 : 2; }
  bool readsStoredDepth() const {
    return DepthLanes && (Kind == SourceKind::Fetch || Kind == SourceKind::Uniform);
  }
  bool matters() const { return DepthLanes || IsClip || TakesDepth; }
};

enum class SinkKind : uint8_t {
  Plain,       ///< Must keep its value.
  Colour,      ///< A fragment's output.
  Memory,      ///< An image or buffer.
  Varying,     ///< For a later stage.
  Escape,      ///< Leaves for code that is not in view.
  Position,    ///< Clip position, for the rasterizer.
  Depth,       ///< A fragment's depth.
  Reference,   ///< [z, w?] of a comparison sampler.
  Window,      ///< Window z, for a library's unprojection.
  Engine,      ///< For an engine's function, which follows the convention by itself.
  EngineDepth, ///< The same, where it takes raw depth.
};

struct Sink {
  SinkKind Kind = SinkKind::Plain;
  std::string_view Name;
  Node Origin;
  Lanes Values;
  uint32_t EntryId = 0;
};

/// A function that was evaluated from the top: a shader's entry point, or one with no caller in view.
struct Entry {
  Node Function;
  Stage ShaderStage = Stage::Unknown;
  bool IsEntryPoint = false;
  bool IsCutShort = false; ///< It is too large for all its calls to be followed.
  std::set<Node> Callees;
  UnitList Partners; ///< The units of its pipelines.
};

class Flow {
public:
  Flow() : Terms(1), Sources(1) {}

  const Term &operator[](TermId Id) const { return Terms[Id]; }
  TermId size() const { return static_cast<TermId>(Terms.size()); }
  llvm::ArrayRef<TermId> operands(TermId Id) const {
    return llvm::ArrayRef(Operands).slice(Terms[Id].FirstOperand, Terms[Id].OperandCount);
  }
  TermId operand(TermId Id, size_t Index) const { return operands(Id)[Index]; }
  const Source &sourceOf(TermId Id) const { return Sources[Terms[Id].From]; }
  const Unit &unitOf(TermId Id) const { return Entries[Terms[Id].EntryId].Function.unit(); }

  /// Looks through variables, parameters and returns.
  TermId strip(TermId Id) const { return Terms[Id].Stripped; }
  std::optional<double> constant(TermId Id) const;
  /// Whether Test holds for a term that Id is computed from. Sources end the search.
  bool dependsOn(TermId Id, llvm::function_ref<bool(TermId)> Test) const;
  /// For each term, whether a sink depends on it.
  std::vector<bool> liveTerms() const;

  TermId add(Term New, llvm::ArrayRef<TermId> NewOperands = {});
  SourceId add(Source New);
  std::string_view keep(const llvm::Twine &Text) { return Strings.save(Text); }

  std::vector<Term> Terms;
  std::vector<Source> Sources;
  std::vector<Sink> Sinks;
  std::vector<Entry> Entries;
  std::vector<Gap> Gaps;
  CommonFacts Common;
  std::vector<Node> Unfollowed; ///< Calls in shaders whose function was not in view in any context.

private:
  std::vector<TermId> Operands;
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings{Arena};
};

} // namespace revz
