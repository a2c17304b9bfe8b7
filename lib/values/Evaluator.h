#pragma once

#include "lib/values/Builtins.h"
#include "lib/values/Store.h"

#include <llvm/ADT/DenseMap.h>
#include <set>
#include <unordered_set>

namespace revz {

/// What a stage hands to the next, by name, location or semantic.
using Interface = std::map<std::string, Lanes>;

/// The file-scope names of a shader unit.
struct ShaderScope {
  explicit ShaderScope(const Unit &Code);

  std::unordered_map<std::string_view, Node> Variables;
  std::unordered_map<std::string_view, Node> Types;
  std::unordered_map<std::string_view, std::vector<Node>> Functions;
};

/// The host functions that are worth inlining, by name.
using HostScope = std::unordered_map<std::string_view, std::vector<Node>>;

/// How one function is to be evaluated.
struct EvaluationPlan {
  Entry Start;
  const ShaderScope *Scope = nullptr; ///< Null for host code.
  const HostScope *Relevant = nullptr;
  std::vector<const Interface *> Producers;
  bool Rasterizes = true; ///< False if a later stage owns the clip position.
};

/// Runs one function symbolically, with what it calls, and adds the terms, sources and sinks to a Flow.
class Evaluator {
public:
  Evaluator(Flow &Out, const Program &Code, EvaluationPlan Plan);

  void run();

  Interface Outputs;
  std::vector<std::pair<Node, Node>> Inlined; ///< Each call that was followed, and the function.

private:
  struct Exit {
    TermId Condition;
    Value Result;
    Store::Changes Written;
  };
  struct Frame {
    Node Function;
    size_t FirstName = 0;
    size_t Mark = 0;
    Store::Slot FirstLocal = 0;
    size_t FirstCondition = 0;
    std::optional<Store::Slot> Self;
    std::vector<Exit> Exits;
  };
  using Arguments = llvm::SmallVector<Value, 4>;

  // Entry points and stage interfaces.
  Value bindEntryParameter(Node Parameter);
  void emitGlobals(Node At);
  void emit(const Value &Output, Node Declaration, Meaning Means, std::string_view Name, Node At);
  Lanes receive(const Value &Input);
  void sink(SinkKind Kind, std::string_view Name, Node At, Lanes Values);

  // Statements. Each returns whether control can reach its end.
  bool execute(Node Statement);
  bool executeBlock(Node Block, size_t First, size_t Last);
  bool executeIf(Node Statement);
  void executeLoop(Node Statement);
  void executeSwitch(Node Statement);
  void executeReturn(Node Statement);
  void declare(Node Variable);
  std::pair<Store::Changes, bool> tryBranch(TermId Condition, llvm::function_ref<bool()> Body);
  void mergeBranches(TermId Condition, const Store::Changes &Then, const Store::Changes &Else);
  TermId condition(Node Expression);

  // Names and access paths.
  std::optional<Store::Slot> findLocal(std::string_view Name) const;
  Store::Slot findGlobal(Node Name);
  Value shaderGlobal(std::string_view Name);
  std::optional<Value> engineGlobal(std::string_view Name, Node Declaration);
  Value hostGlobal(Node Name);
  Value peek(Node Path);
  Value member(const Value &Object, std::string_view Field, Node At);
  Value element(const Value &Object, Node Index, Node At);
  std::optional<std::string_view> indexKey(Node Index);
  Node recordOf(std::string_view Type) const;
  void assign(Node Target, Value New);
  void update(Node Target, Value New);
  bool isLocal(Node Target) const;

  // Expressions.
  Value evaluate(Node Expression);
  Value evaluateUnary(Node Expression);
  Value evaluateBinary(Node Expression, std::string_view Operator);
  Value evaluateAssign(Node Expression);
  Value multiply(Value Left, Value Right, Node At, Node LeftNode, Node RightNode, bool IsMatrixProduct);
  Value transform(const Value &Matrix, Lanes Input, Node At);
  Value construct(std::string_view Type, Node At, size_t FirstArgument);
  Value constructVector(TypeShape Shape, Node At, size_t FirstArgument);
  Value evaluateAs(std::string_view Type, Node Expression);

  // Calls.
  Value evaluateCall(Node Call);
  Value table(Node Elements);
  Node chooseCallee(Node Call, const Arguments &Given, const Value &Receiver) const;
  Value inlineCall(Node Call, Node Function, const Arguments &Given, const Value &Receiver);
  Value finishFrame();
  bool mayBeWritten(Node Call, size_t Index) const;
  Value opaqueCall(Node Call, const Arguments &Given, const Value &Receiver, std::string_view Type);
  std::optional<Value> intrinsic(Node Call, const Arguments &Given, const Value &Receiver);
  std::optional<Value> matrixIntrinsic(Node Call, const Arguments &Given, const Value &Receiver);
  std::optional<Value> effectIntrinsic(Node Call, const Arguments &Given, const Value &Receiver);
  std::optional<Value> textureIntrinsic(Node Call, const Arguments &Given, const Value &Receiver);
  std::optional<Value> engineIntrinsic(Node Call, const Arguments &Given, const Value &Receiver);
  Value fetch(const Value &Texture, Lanes Coordinates, Node At, bool Gathers = false, bool Compares = false);

  // Making values.
  Lanes numbers(const Value &Held, Node At, unsigned Width = 0);
  Lanes flatten(const Value &Held);
  Lanes lanesOf(SourceId Id) const;
  Value wrap(TermKind Kind, Value Held, Node At);
  Value read(Value Held, Node At);
  Value widen(const Value &Held, Node At, unsigned Width);
  Value asNumbers(const Value &Held, Node At);
  Value combine(TermKind Kind, Node At, llvm::ArrayRef<Value> Operands, std::string_view Name = {});
  Value choose(TermId Condition, const Value &Then, const Value &Else, Node At);
  Value constant(double Number, Node At);
  Value unknown(Node At, Lanes Operands = {}, std::string_view Type = {});
  Value foreign(std::string_view Name, Node At, std::string_view Type);
  TermId negation(TermId Condition);

  Flow &Out;
  const Program &Code;
  EvaluationPlan Plan;
  const UnitInfo &Info;
  TermId FirstTerm;
  Store Variables;
  std::vector<std::pair<std::string_view, Store::Slot>> Names;
  std::map<std::string_view, Store::Slot> Globals;
  std::unordered_set<Store::Slot> GlobalSlots;
  std::unordered_map<std::string_view, SourceId> Inputs;
  std::vector<Frame> Frames;
  std::vector<TermId> Conditions;
  unsigned LoopDepth = 0;
  bool Emitted = false;
};

} // namespace revz
