#include "lib/links/GlTrace.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringRef.h>

namespace revz {

namespace {

struct Frame {
  Node Function;
  Node Call;
  const Frame *Caller = nullptr;
  int Depth = 0;
};

class Tracer {
public:
  explicit Tracer(const Program &Code) : Code(Code) {}

  std::vector<GlDraw> run(Node Function) && {
    visit(Function.child(Op::Block), {Function});
    endProgram();
    return std::move(Draws);
  }

private:
  void visit(Node Place, const Frame &In);
  bool apply(Node Call, const Frame &In);
  void bind(std::optional<int> Unit, Node Texture, const Frame &In);
  void endProgram();
  Node inCaller(Node Expression, const Frame &In) const;
  Aliases aliasesOf(Node Expression, const Frame &In) const;
  std::optional<int> unitOf(Node Expression, const Frame &In) const;

  const Program &Code;
  std::vector<GlDraw> Draws;
  GlDraw Current;
  std::map<int, Aliases> Undrawn;
  std::optional<int> ActiveUnit = 0;
  int Budget = 60000;
};

} // namespace

/// The argument behind a parameter, or the receiver behind a field of `this`.
Node Tracer::inCaller(Node Expression, const Frame &In) const {
  const Node Root = accessPathOf(Expression).Root;
  if (!In.Caller || !Root)
    return {};
  const Node Declaration = Code.declarationOf(Root);
  if (Declaration.is(Op::Param) && Declaration.parent() == In.Function)
    return In.Call.argument(Declaration.indexInParent() - In.Function.child(Op::Param).indexInParent());
  return Declaration.parent().is(Op::Record) && !In.Call[0].is(Op::Empty) ? In.Call[0] : Node();
}

Aliases Tracer::aliasesOf(Node Expression, const Frame &In) const {
  Aliases Found;
  for (const Frame *At = &In; Expression; At = At->Caller) {
    Expression = objectOf(Expression);
    Found.push_back(Expression);
    if (Expression.is(Op::Call) && Expression.argumentCount() == 0 && !Expression[0].is(Op::Empty))
      Found.push_back(Expression = objectOf(Expression[0]));
    Expression = inCaller(Expression, *At);
  }
  return Found;
}

std::optional<int> Tracer::unitOf(Node Expression, const Frame &In) const {
  Expression = objectOf(Expression);
  if (Expression.is(Op::Binary, "+")) {
    const std::optional<int> Left = unitOf(Expression[0], In), Right = unitOf(Expression[1], In);
    return Left && Right ? std::optional(*Left + *Right) : std::nullopt;
  }
  llvm::StringRef Name = Expression.text();
  if (int Unit = 0; Name.consume_front("GL_TEXTURE") && !Name.consumeInteger(10, Unit))
    return Unit;
  if (Expression.is(Op::Name) && Code.declarationOf(Expression).is(Op::Param))
    if (const Node Argument = inCaller(Expression, In))
      return unitOf(Argument, *In.Caller);
  const std::optional<double> Value = Code.constantOf(Expression);
  constexpr double MostUnits = 256;
  return Value && *Value >= 0 && *Value < MostUnits ? std::optional(static_cast<int>(*Value)) : std::nullopt;
}

void Tracer::bind(std::optional<int> Unit, Node Texture, const Frame &In) {
  if (!Unit) {
    Current.Textures.clear();
  } else if (Texture.is(Op::Number)) {
    Current.Textures.erase(*Unit);
  } else {
    Current.Textures[*Unit] = Undrawn[*Unit] = aliasesOf(Texture, In);
  }
}

void Tracer::endProgram() {
  if (!Undrawn.empty() && !Current.Shader.empty())
    Draws.push_back({Current.Shader, Undrawn, false});
  Undrawn.clear();
}

bool Tracer::apply(Node Call, const Frame &In) {
  llvm::StringRef Name = Call.text();
  if (!Name.consume_front("gl") && !Name.consume_front("GL_") && !Name.consume_front("qgl"))
    return false;
  if (Name.starts_with("UseProgram")) {
    endProgram();
    Current.Shader = aliasesOf(Call.argument(0), In);
  } else if (Name.starts_with("ActiveTexture")) {
    ActiveUnit = unitOf(Call.argument(0), In);
  } else if (Name.starts_with("BindTextureUnit") || Name.starts_with("BindImageTexture")) {
    bind(unitOf(Call.argument(0), In), Call.argument(1), In);
  } else if (Name == "BindTexture") {
    bind(ActiveUnit, Call.argument(1), In);
  } else if (Name.starts_with("TexImage") || Name.starts_with("TexStorage")) {
    Undrawn.clear();
  } else if (mentions(Name, {"drawarrays", "drawelements", "drawrangeelements", "dispatchcompute"})) {
    Draws.push_back({Current.Shader, Current.Textures, true});
    Undrawn.clear();
  } else {
    return false;
  }
  return true;
}

void Tracer::visit(Node Place, const Frame &In) {
  if (--Budget < 0)
    return;
  for (const Node Child : Place)
    visit(Child, In);
  constexpr int MaxDepth = 4;
  if (!Place.is(Op::Call) || apply(Place, In) || In.Depth == MaxDepth)
    return;
  if (const std::vector<Node> &Callees = Code.calleesOf(Place); !Callees.empty())
    visit(Callees.front().child(Op::Block), {Callees.front(), Place, &In, In.Depth + 1});
}

std::vector<GlDraw> traceGlDraws(const Program &Code, Node Function) { return Tracer(Code).run(Function); }

} // namespace revz
