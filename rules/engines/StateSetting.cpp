#include "rules/engines/StateSetting.h"

#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {

using llvm::StringRef;

std::optional<double> numberIn(std::string_view Literal) {
  double Value = 0;
  return llvm::to_float(StringRef(Literal).rtrim("fFdD"), Value) ? std::optional(Value) : std::nullopt;
}

static std::string inCaseOf(StringRef Model, StringRef Word) {
  return llvm::isLower(Model[0]) ? Word.lower() : llvm::isUpper(Model[1]) ? Word.upper() : Word.str();
}

static std::optional<Site> comparisonSite(const StateSetting &Setting, bool IsSampler) {
  const StringRef Value = Setting.Value;
  const size_t Less = Value.find_insensitive("less"), Greater = Value.find_insensitive("greater");
  if (Less == Greater)
    return std::nullopt;
  const bool IsForward = Less != StringRef::npos;
  const size_t At = std::min(Less, Greater);
  const std::string Mirrored = Value.take_front(At).str() +
                               inCaseOf(Value.substr(At), IsForward ? "Greater" : "Less") +
                               Value.substr(At + (IsForward ? 4 : 7)).str();
  const std::string What = IsSampler ? "the sampler's comparison " : "the depth test ";
  return Site{.Rule = IsSampler ? "shadow-sampler" : "compare-op",
              .Where = Setting.Where,
              .Direction = IsForward ? Polarity::Forward : Polarity::Reversed,
              .DepthSpace = IsSampler ? Space::Shadow : Space::Scene,
              .Message = What + Value.str() + " passes what is " + (IsForward ? "farther" : "nearer") +
                         " under reverse-Z",
              .Advice = "use " + Mirrored,
              .Confidence = Fix::Exact,
              .Edits = {{Setting.Where, {Mirrored}}}};
}

static std::optional<Site> biasSite(const StateSetting &Setting) {
  const std::optional<double> Number = numberIn(Setting.Value);
  if (Number == 0)
    return std::nullopt;
  Site Found{.Rule = "depth-bias",
             .Where = Setting.Where,
             .Message = std::string(Setting.Key) + " pushes the other way under reverse-Z",
             .Advice = "negate it"};
  if (Number) {
    const std::string Magnitude = StringRef(Setting.Value).ltrim("+-").str();
    Found.Confidence = Fix::Exact;
    Found.Edits = {{Setting.Where, {*Number < 0 ? Magnitude : "-" + Magnitude}}};
  }
  return Found;
}

std::optional<Site> siteOf(const StateSetting &Setting) {
  const std::string Key = StringRef(Setting.Key).lower();
  if (isOneOf(Key, {"depthfunction", "depthfunc", "zfunc", "comparisonfunc"}))
    return comparisonSite(Setting, Key == "comparisonfunc");
  if (isOneOf(Key, {"depthbias", "depthbiasclamp", "slopescaleddepthbias", "slopescaledepthbias"}))
    return biasSite(Setting);
  return std::nullopt;
}

} // namespace revz
