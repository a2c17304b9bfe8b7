// Each value gets an origin: the node that computed it. A variable's is a name near the token of its OpLine.
// Any other instruction joins the origins of its operands, and claims the operator where they meet.
#include "lib/shader/spirv/Instructions.h"

#include <llvm/ADT/DenseMap.h>

namespace revz {

/// The operator that compiles to this instruction, if any.
static std::string_view operatorOf(spv::Op Opcode) {
  using namespace spv;
  static const std::map<spv::Op, std::string_view> Operators = [] {
    std::map<spv::Op, std::string_view> All;
    const auto Add = [&](std::string_view Operator, std::initializer_list<spv::Op> Opcodes) {
      for (const spv::Op Each : Opcodes)
        All.emplace(Each, Operator);
    };
    Add("+", {OpFAdd, OpIAdd});
    Add("-", {OpFSub, OpISub});
    Add("*", {OpFMul, OpIMul, OpVectorTimesScalar, OpMatrixTimesScalar, OpVectorTimesMatrix,
              OpMatrixTimesVector, OpMatrixTimesMatrix});
    Add("/", {OpFDiv, OpSDiv, OpUDiv});
    Add("%", {OpFMod, OpFRem, OpSMod, OpSRem, OpUMod});
    Add("<", {OpFOrdLessThan, OpSLessThan, OpULessThan});
    Add(">", {OpFOrdGreaterThan, OpSGreaterThan, OpUGreaterThan});
    Add("<=", {OpFOrdLessThanEqual, OpSLessThanEqual, OpULessThanEqual});
    Add(">=", {OpFOrdGreaterThanEqual, OpSGreaterThanEqual, OpUGreaterThanEqual});
    Add("==", {OpFOrdEqual, OpIEqual, OpLogicalEqual});
    Add("!=", {OpFUnordNotEqual, OpFOrdNotEqual, OpINotEqual, OpLogicalNotEqual});
    Add("<<", {OpShiftLeftLogical});
    Add(">>", {OpShiftRightLogical, OpShiftRightArithmetic});
    Add("&", {OpBitwiseAnd});
    Add("|", {OpBitwiseOr});
    Add("^", {OpBitwiseXor});
    Add("&&", {OpLogicalAnd, OpLogicalOr, OpPhi});
    Add("?", {OpSelect});
    return All;
  }();
  const auto Found = Operators.find(Opcode);
  return Found == Operators.end() ? std::string_view() : Found->second;
}

/// The operator of the instruction that a node compiles to: `+` for `+=` and `++` too.
static std::string_view operatorOf(const SyntaxNode &Node) {
  const std::string_view Text = Node.Text;
  switch (Node.Kind) {
  case Op::Select:
    return "?";
  case Op::Binary:
    // Both short-circuit operators end in the same OpPhi.
    return Text == "||" ? "&&" : Text == "^^" ? "!=" : Text == "," ? "" : Text;
  case Op::Assign:
  case Op::Unary:
    return Text.substr(0, Text.size() - 1);
  default:
    return {};
  }
}

/// These may compile to mere branches.
static bool isControl(std::string_view Operator) { return Operator == "?" || Operator == "&&"; }

static bool isMatrixProduct(spv::Op Opcode) {
  return Opcode == spv::OpVectorTimesMatrix || Opcode == spv::OpMatrixTimesVector ||
         Opcode == spv::OpMatrixTimesMatrix;
}

static bool readsPart(spv::Op Opcode) {
  return Opcode == spv::OpCompositeExtract || Opcode == spv::OpVectorShuffle ||
         Opcode == spv::OpVectorExtractDynamic;
}

namespace {

class Lowering {
public:
  Lowering(const Module &Code, uint32_t FirstLine, Language Lang, Syntax &Tree)
      : Code(Code), FirstLine(FirstLine), Lang(Lang), Tree(Tree), Facts(Tree.size()) {
    for (uint32_t Id = 1; Id < Tree.size(); ++Id)
      if (Tree[Id].Kind == Op::Name || Tree[Id].Kind == Op::Call)
        Unclaimed[{Tree[Id].Kind, Tree[Id].Text}].emplace(Tree[Id].Token.Begin, Id);
  }

  void run() {
    for (const Instruction &Next : Code.instructions())
      lower(Next);
    for (uint32_t Id = 1; Id < Tree.size(); ++Id) {
      SyntaxNode &Node = Tree[Id];
      const std::string_view Operator = operatorOf(Node);
      if (Facts[Id].Varies && !Facts[Id].Claimed && !Operator.empty() && !isControl(Operator))
        throw Declined("no instruction for this operator", Node.Token.Begin);
      Facts[Node.Parent].Varies |= Facts[Id].Varies;
      if (Node.Kind == Op::Binary || Node.Kind == Op::Select || Node.Kind == Op::Member ||
          Node.Kind == Op::Index)
        Node.Detail = Code.spelling(Facts[Id].Type);
    }
  }

private:
  struct NodeFacts {
    ValueType Type;
    bool Claimed = false;
    bool Varies = false; ///< Is not folded to a constant.
  };

  void lower(const Instruction &Next) {
    const uint32_t Near = Tree.nodeAt(Next.Line - FirstLine);
    if (Next.Opcode == spv::OpFunctionCall) {
      Origins[Next.Result] =
          claimName(Op::Call, Code.nameOf(Next.Operands[0]), Near, Code.typeOf(Next.Result));
    } else if (Next.Opcode == spv::OpStore) {
      if (isTemporary(Next.Operands[0]))
        Origins[Next.Operands[0]] = join(Origins[Next.Operands[0]], originOf(Next.Operands[1], Near));
    } else if (readsPart(Next.Opcode)) {
      const uint32_t Whole = originOf(Next.Operands[0], Near);
      // What is read from `texture[i]` has four lanes, whatever the texture's type.
      const bool IsSettled =
          Facts[Whole].Type || Tree[Whole].Kind == Op::Index || Tree[Whole].Kind == Op::Member;
      Origins[Next.Result] = IsSettled ? Whole : settle(Whole, Code.typeOf(Next.Operands[0]));
    } else if (Next.Opcode == spv::OpAccessChain && isAnonymousBlock(Next.Operands[0])) {
      const ValueType Block = Code.typeOf(Next.Operands[0]);
      const std::string_view Field = Code.fieldName(Block, Next.Operands[1]);
      Origins[Next.Result] = claimName(Op::Name, Field, Near, Code.memberOf(Block, Field));
    } else if (Next.Result) {
      Origins[Next.Result] = lowerOperation(Next, Near);
    }
  }

  uint32_t lowerOperation(const Instruction &Next, uint32_t Near) {
    uint32_t Joined = 0;
    bool HasSeveral = false;
    for (const uint32_t Operand : Next.Operands) {
      const uint32_t Origin = originOf(Operand, Near);
      HasSeveral = HasSeveral || (Joined && Origin && Origin != Joined);
      Joined = join(Joined, Origin);
    }
    // A `?:` that branches leaves its result in a variable without a name.
    const bool IsLoad = Next.Opcode == spv::OpLoad;
    const std::string_view Operator =
        IsLoad && Code.isVariable(Next.Operands[0]) && Code.nameOf(Next.Operands[0]).empty()
            ? "?"
            : operatorOf(Next.Opcode);
    const uint32_t Owner = HasSeveral ? Joined : nextOperator(Joined, Operator);
    if (!Operator.empty() && operatorOf(Tree[Owner]) == Operator)
      return claimOperator(Owner, Next);
    // In `log10(x) * c` the intrinsic's own multiplication came first, and took the operator.
    if (!Operator.empty() && operatorOf(Tree[Joined]) == Operator && !isMatrixProduct(Next.Opcode))
      return claimOperator(Joined, Next);
    // What else is done to an argument is part of the call: a conversion, or a step of an intrinsic.
    const uint32_t Parent = Tree[Joined].Parent;
    const bool IsArgument = Tree[Parent].Kind == Op::Call || Tree[Parent].Kind == Op::Cast ||
                            (Tree[Parent].Kind == Op::Unary && operatorOf(Tree[Parent]).empty());
    return IsArgument && !HasSeveral && !IsLoad && Next.Opcode != spv::OpAccessChain ? Parent : Joined;
  }

  /// The operator that waits for a value whose other operand is a constant.
  uint32_t nextOperator(uint32_t From, std::string_view Wanted) const {
    for (; Tree[From].isExpression(); From = Tree[From].Parent)
      if (const std::string_view Operator = operatorOf(Tree[From]);
          !Operator.empty() && !Facts[From].Claimed && (Operator == Wanted || !isControl(Operator)))
        return From;
    return 0;
  }

  uint32_t claimOperator(uint32_t Id, const Instruction &Next) {
    ValueType Type = Code.typeOf(Next.Result);
    // Matrices are added and divided a column at a time, and GLSL compares vectors a lane at a time.
    if (!isMatrixProduct(Next.Opcode))
      for (const uint32_t Operand : Tree[Id].Children)
        if (Facts[Operand].Type.isMatrix())
          Type = {0, Type.Scalar, Facts[Operand].Type.Lanes, Facts[Operand].Type.Columns};
    if (Lang == Language::Glsl && Type.Scalar == "bool" && Tree[Id].Kind == Op::Binary)
      Type = {0, "bool"};
    return claim(Id, Type);
  }

  uint32_t originOf(uint32_t Value, uint32_t Near) {
    if (Code.isVariable(Value) && !isTemporary(Value))
      return claimName(Op::Name, Code.nameOf(Value), Near, Code.typeOf(Value));
    return Origins.lookup(Value);
  }

  bool isTemporary(uint32_t Value) const {
    return Code.isVariable(Value) && !Unclaimed.contains({Op::Name, Code.nameOf(Value)});
  }

  bool isAnonymousBlock(uint32_t Value) const {
    return Code.isVariable(Value) && Code.nameOf(Value).empty() && Code.typeOf(Value).Id &&
           !Origins.contains(Value);
  }

  /// Claims the first free use of Name in the smallest part of Near's statement that has one.
  uint32_t claimName(Op Kind, std::string_view Name, uint32_t Near, ValueType Type) {
    const auto Uses = Unclaimed.find({Kind, Name});
    for (; Near && Uses != Unclaimed.end(); Near = Tree[Near].isExpression() ? Tree[Near].Parent : 0) {
      const auto First = Uses->second.lower_bound(Tree[Near].Whole.Begin);
      const bool IsStatement =
          Tree[Near].isExpression() || Tree[Near].Kind == Op::Var || Tree[Near].Kind == Op::Return;
      if (IsStatement && First != Uses->second.end() && First->first < Tree[Near].Whole.End)
        return claim(Uses->second.extract(First).mapped(), Type);
    }
    return 0;
  }

  uint32_t claim(uint32_t Id, ValueType Type) {
    Facts[Id].Claimed = Facts[Id].Varies = true;
    return settle(Id, Type);
  }

  /// Types a node and the fields, swizzles and elements that are taken from it, which glslang merges into one
  /// instruction or none. Returns the outermost of them.
  uint32_t settle(uint32_t Id, ValueType Type) {
    while (Id) {
      Facts[Id].Type = Type;
      const SyntaxNode &Outer = Tree[Tree[Id].Parent];
      if ((Outer.Kind != Op::Member && Outer.Kind != Op::Index) || Outer.Children[0] != Id)
        break;
      Type = Outer.Kind == Op::Member ? Code.memberOf(Type, Outer.Text) : Code.elementOf(Type);
      Id = Tree[Id].Parent;
    }
    return Id;
  }

  /// The smallest node that holds both.
  uint32_t join(uint32_t First, uint32_t Second) const {
    if (!First || !Second)
      return First + Second;
    while (First && Second && First != Second) {
      uint32_t &Lower = First < Second ? First : Second;
      Lower = Tree[Lower].Parent;
    }
    return std::min(First, Second);
  }

  const Module &Code;
  uint32_t FirstLine;
  Language Lang;
  Syntax &Tree;
  std::vector<NodeFacts> Facts;
  llvm::DenseMap<uint32_t, uint32_t> Origins;
  /// The Name and Call nodes of each spelling, by their token.
  std::map<std::pair<Op, std::string_view>, std::map<uint32_t, uint32_t>> Unclaimed;
};

} // namespace

void lowerInstructions(const Module &Code, uint32_t FirstLine, Language Lang, Syntax &Tree) {
  Lowering(Code, FirstLine, Lang, Tree).run();
}

} // namespace revz
