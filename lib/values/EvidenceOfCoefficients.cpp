// Uniforms that are taken from a projection, and so change with it.
#include "lib/values/Evidence.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "lib/values/Names.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// The lanes of a part of a projection matrix that lie in its z and w rows and columns.
static uint8_t depthTermsOf(std::string_view Name) {
  if (Name.ends_with("[2]") || Name.ends_with("[3]"))
    return 0b1100;
  const std::string_view Field = Name.substr(Name.rfind('.') + 1);
  return isOneOf(Field, {"_33", "_34", "_43", "_44", "_m22", "_m23", "_m32", "_m33"}) ? 1 : 0;
}

static bool readsProjection(const Program &Code, Node Expression, unsigned Levels) {
  return static_cast<bool>(findIn(Expression, [&](Node Part) {
    if (matrixHintsOf(Part.text()) & (Projects | Unprojects))
      return true;
    const auto Reads = [&](Node Given) { return readsProjection(Code, Given, Levels - 1); };
    if (Levels && Part.is(Op::Call))
      return llvm::any_of(Code.calleesOf(Part),
                          [&](Node Function) { return llvm::any_of(returnsOf(Function), Reads); });
    return Levels && Part.is(Op::Name) && isLocal(Code.declarationOf(Part)) &&
           llvm::any_of(Code.valuesOf(Code.declarationOf(Part)), Reads);
  }));
}

/// Whether the host takes a uniform from a projection matrix. None if the host's side is not found.
std::optional<bool> Evidence::isFilledFromProjection(const Source &Uniform) {
  const auto [Known, IsNew] = FilledFromProjection.try_emplace(Uniform.Declaration.token());
  if (IsNew && Uniform.Declaration)
    if (const std::vector<Node> Filled = Linked.hostValuesOf(Uniform.Declaration); !Filled.empty())
      Known->second = llvm::any_of(Filled, [&](Node Given) { return readsProjection(Code, Given, 2); });
  return Known->second;
}

/// The coefficients of a quotient may be a projection's terms under any name.
void Evidence::fromQuotient(TermId Id) {
  std::set<TermId> Coefficients;
  for (const Carrier &Each : factorsOf(Values, Values.operand(Id, 1)))
    if (const Source &From = sourceOf(Each.Lane);
        From.Kind == SourceKind::Uniform && !From.AdaptingLanes && !From.Hints &&
        !namesNearPlane(From.Name) && !namesFarPlane(From.Name) &&
        mentions(From.Name, {"z", "depth", "linear", "transform", "clip"}))
      Coefficients.insert(Each.Lane);
  for (const TermId Lane : Coefficients)
    if (Source &From = sourceOf(Lane);
        Values.unitOf(Lane).isShader() && isFilledFromProjection(From) == true) {
      From.AdaptingLanes = 15;
      From.Trust = Fix::Exact;
    }
}

void Evidence::fromProjectionTerms() {
  for (Source &From : llvm::drop_begin(Values.Sources)) {
    if ((From.Kind != SourceKind::Uniform && From.Kind != SourceKind::Parameter) || !isLive(From))
      continue;
    if (From.Hints & (Projects | Unprojects)) {
      From.AdaptingLanes = depthTermsOf(From.Name);
      // A whole column of an inverse projection scales depth.
      From.AdaptingLanes |= (From.Hints & Unprojects) && From.Name.ends_with("[2]") ? 15 : 0;
      From.Trust = Fix::Exact;
    } else if (isOneOf(From.Name, {"_ZBufferParams"}) || mentions(From.Name, {"devicez"})) {
      From.AdaptingLanes = 15;
      From.Trust = Fix::Exact;
    } else if (mentions(From.Name, {"proj"}) && !namesNearPlane(From.Name) && !namesFarPlane(From.Name) &&
               From.Name != "_ProjectionParams") {
      const std::optional<bool> Filled = isFilledFromProjection(From);
      From.AdaptingLanes = Filled.value_or(true) ? 15 : 0;
      From.Trust = !Filled && !(matrixHintsOf(From.Name) & Inverted) ? Fix::Review : Fix::Exact;
    }
  }
}

/// Depth that meets a projection's own terms is being linearized or unprojected by hand.
void Evidence::fromCoefficients(TermId Id) {
  const auto Adapts = [&](TermId Operand) {
    const TermId Lane = Values.strip(Operand);
    return Values[Lane].Kind == TermKind::Lane &&
           ((Values.sourceOf(Lane).AdaptingLanes >> Values[Lane].Lane) & 1);
  };
  for (size_t Side = 0; Side < 2; ++Side) {
    const TermId Own = Values.operand(Id, Side), Other = Values.strip(Values.operand(Id, 1 - Side));
    if (Adapts(Other) && Values[Own].Carries)
      for (const Carrier &Each : carriersOf(Values, Own))
        if (const Fix Trust = Values.sourceOf(Other).Trust;
            mayBeDepth(Each.Lane) && (Trust == Fix::Exact || namesRawDepth(sourceOf(Each.Lane).Name)))
          markDepth(Each.Lane, Trust, Values[Id].Origin, "it meets the depth terms of a projection");

    // M * (x, y, 0, 1) + d * M[2] is one unprojection in two steps, and its 0 is no depth.
    if (Values[Id].Kind == TermKind::Add && Values[Other].Kind == TermKind::Mul &&
        llvm::any_of(Values.operands(Other), Adapts))
      for (const Carrier &Each : carriersOf(Values, Own))
        if (Source &Matrix = sourceOf(Each.Lane);
            Matrix.TakesDepth && Values.constant(Matrix.Operands[Matrix.depthOperand()]) == 0.0) {
          Matrix.TakesDepth = false;
          Matrix.AdaptingLanes = 15;
        }
  }
}

} // namespace revz
