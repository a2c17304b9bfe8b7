#include "rules/projection/Mirror.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "lib/values/Phrase.h"
#include "rules/Insertion.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz {

namespace {

class Mirror {
public:
  Mirror(Analysis &Run, const HelperCall &Helper, Site &Found)
      : Run(Run), Helper(Helper), Entry(*Helper.Entry), Call(Helper.Call), Found(Found) {}

  void write(const HelperChange &Change);

private:
  bool isDouble() const;
  std::string literal(std::string_view Digits) const { return std::string(Digits) + (isDouble() ? "" : "f"); }
  Piece infinity() const { return literal("1e18") + " /* infinite */"; }
  void lower(Fix Confidence, std::string Advice);
  void swapPlanes(bool MakesFarInfinite);
  void scaleExtents();
  void addPlanes();
  void rename();
  void remap();

  Analysis &Run;
  const HelperCall &Helper;
  const TableEntry &Entry;
  Node Call;
  Site &Found;
};

} // namespace

static bool isFloatLiteral(Node Part) { return Part.is(Op::Number) && mentions(Part.text(), {"."}); }

/// Templates want all their arguments of one type.
bool Mirror::isDouble() const {
  if (mentions(Call.detail(), {"<float>", "<double>"}))
    return mentions(Call.detail(), {"<double>"});
  return llvm::any_of(argumentsOf(Call), [&](Node Argument) {
    const Node Value = Argument.is(Op::Unary, "-") ? Argument[0] : Argument;
    return Value.is(Op::Number) ? isFloatLiteral(Value) && !mentions(Value.text(), {"f"})
                                : mentions(Run.Code.typeOf(Value), {"double"});
  });
}

void Mirror::lower(Fix Confidence, std::string Advice) {
  if (Confidence < Found.Confidence) {
    Found.Confidence = Confidence;
    Found.Advice = std::move(Advice);
  }
}

void Mirror::swapPlanes(bool MakesFarInfinite) {
  const Span Near = Helper.Near.span(), Far = Helper.Far.span();
  Found.Edits.push_back({Near, {MakesFarInfinite ? infinity() : Piece(Far)}});
  // As a span, the near plane would be copied with the infinity that replaces it.
  Found.Edits.push_back({Far, {MakesFarInfinite ? Piece(std::string(Run.Files.text(Near))) : Piece(Near)}});
  if (!Helper.Extents.empty())
    scaleExtents();
}

/// The extents are measured on the first plane, which is now the far one.
void Mirror::scaleExtents() {
  // The planes trade places, so they are copied as text.
  const auto Copy = [&](Node Plane) {
    return Phrase::text(std::string(Run.Files.text(Plane.span())), Phrase::of(Plane).Binds);
  };
  for (const Node Extent : Helper.Extents)
    if (Extent.number() != 0)
      Found.Edits.push_back(
          replaceExpression(Extent, Phrase::binary(Phrase::binary(Phrase::of(Extent), '*', Copy(Helper.Far)),
                                                   '/', Copy(Helper.Near))));
  const auto IsInteger = [&](Node Plane) {
    return !findIn(Plane, isFloatLiteral) &&
           (Plane.is(Op::Number) || mentions(Run.Code.typeOf(Plane), {"int", "long"}));
  };
  const auto HasEffect = [](Node Part) {
    return Part.is(Op::Assign) || Part.is(Op::Unary, "++") || Part.is(Op::Unary, "--");
  };
  if ((IsInteger(Helper.Near) && IsInteger(Helper.Far)) || findIn(Helper.Near, HasEffect) ||
      findIn(Helper.Far, HasEffect))
    lower(Fix::Review, "Swap the planes, and multiply each extent by far / near in floating point.");
}

/// The helper lacks a plane or both, and its twin takes them.
void Mirror::addPlanes() {
  const Span Last = spanWithParentheses(Call[Call.size() - 1], Run.Files);
  if (Helper.Near) {
    Found.Edits.push_back({Last.front(), {infinity(), ", "}});
    return;
  }
  const bool IsSymmetric = Run.Linked.clipRangeOf(Call.unit()) == ClipRange::MinusOneToOne ||
                           Run.Linked.apiOf(Call.unit()) == ApiFamily::Unknown;
  Found.Edits.push_back(
      {Last.back(), {", " + literal("1.0") + ", " + literal(IsSymmetric ? "-1.0" : "0.0")}});
}

void Mirror::rename() {
  std::string Name = Helper.ZeroToOneName;
  if (!Entry.text("include").empty() && !hasWord(Call.text(), {"rh", "lh"}) &&
      isDefinedFor(Run, Call.unit(), "CGLM_FORCE_LEFT_HANDED"))
    Name = fillIn(Name, {{"_rh_", "_lh_"}});
  Found.Edits.push_back({Call.token(), {Name}});
  if (const std::string Header = Entry.text("include"); !Header.empty())
    addInclude(Run, Call, fillIn(Header, {{"{hand}", hasWord(Name, {"lh"}) ? "lh" : "rh"}}), Found.Edits);
}

/// For a library with no helper for 0..1: z becomes (z + w) / 2 in the way that its table gives.
void Mirror::remap() {
  const std::string First(Run.Files.text(Call.argument(0).span()));
  if (const std::string Wrapper = Entry.text("instead"); !Wrapper.empty()) {
    const auto [Open, Close] = llvm::StringRef(Wrapper).split("{call}");
    Found.Edits.push_back({Call.span(), {Open.str(), Call.span(), Close.str()}});
  } else if (!Call.parent().is(Op::Block) || (Entry.text("before").empty() && Entry.text("after").empty())) {
    lower(Fix::None, "Swap the planes, and map the matrix's clip z from -1..1 to 0..1.");
  } else if (!Entry.text("before").empty()) {
    Found.Edits.push_back(insertBefore(Call, Entry.text("before"), Run.Files));
  } else {
    Found.Edits.push_back(insertAfter(Call, fillIn(Entry.text("after"), {{"{0}", First}}), Run.Files));
  }
}

void Mirror::write(const HelperChange &Change) {
  const bool HasPlanes = Helper.Near && Helper.Far;
  const bool NeedsTwin =
      !Helper.ZeroToOneName.empty() && (Change.MovesToZeroToOne || (Change.SwapsPlanes && !HasPlanes));
  if (NeedsTwin && !hasZeroToOneTwin(Run, Helper)) {
    const std::string Correction = Entry.text("otherwise");
    Found.Edits = {replaceExpression(Call, Phrase::binary(Phrase::text(Correction), '*', Phrase::of(Call)))};
    if (Correction.empty() || !Change.SwapsPlanes || isDouble() || Change.MakesFarInfinite)
      lower(Fix::None, "Update the library to a release that has `" + Helper.ZeroToOneName + "`.");
  } else {
    if (Change.SwapsPlanes && HasPlanes)
      swapPlanes(Change.MakesFarInfinite);
    else if (Change.SwapsPlanes && NeedsTwin)
      addPlanes();
    if (NeedsTwin)
      rename();
    else if (Change.MovesToZeroToOne)
      remap();
  }
  if (const std::string Advice = Entry.text("review"); !Advice.empty()) {
    lower(Found.Edits.empty() ? Fix::None : Fix::Review, Advice);
    Found.Advice = Advice;
  }
  if (Call.has(Inexact) || (HasPlanes && Helper.Near.span() == Helper.Far.span()))
    lower(Fix::None,
          "In the macro that makes this call, pass far before near to a helper for clip z in 0..1.");
  if (Found.Confidence == Fix::None)
    Found.Edits.clear();
}

void writeChange(Analysis &Run, const HelperCall &Helper, const HelperChange &Change, Site &Found) {
  Mirror(Run, Helper, Found).write(Change);
}

} // namespace revz
