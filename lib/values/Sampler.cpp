#include "lib/values/Sampler.h"

#include "lib/source/Words.h"
#include "lib/values/Names.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace revz {

static double noise(std::string_view Name, uint64_t Seed) {
  const uint64_t Hash = (llvm::xxh3_64bits(Name) + Seed) * 0x9E3779B97F4A7C15ULL;
  return 0.2 + 0.7 * static_cast<double>(((Hash ^ (Hash >> 29)) * 0xBF58476D1CE4E5B9ULL) >> 40) / (1 << 24);
}

double sampleFor(std::string_view Name, uint64_t Seed) {
  return namesNearPlane(Name) ? SampleNear : namesFarPlane(Name) ? SampleFar : noise(Name, Seed);
}

double Sampler::operator()(TermId Id) {
  // Chains of terms are too long for recursion.
  llvm::SmallVector<TermId, 32> Pending{Id};
  while (!Pending.empty()) {
    const TermId Next = Pending.back();
    const size_t Waiting = Pending.size();
    if (!Known.contains(Next)) {
      for (const TermId Operand :
           Values[Next].Kind == TermKind::Lane ? Values.sourceOf(Next).Operands : Values.operands(Next))
        if (!Known.contains(Operand))
          Pending.push_back(Operand);
      if (Pending.size() > Waiting)
        continue;
      const double Result = compute(Next);
      Known[Next] = Result;
    }
    Pending.pop_back();
  }
  return Known[Id];
}

static bool holds(std::string_view Operator, double A, double B) {
  // Values that are equal on paper must stay equal whatever the rounding.
  if (std::abs(A - B) <= 1e-11)
    return Operator.ends_with('=') && Operator != "!=";
  return Operator == "!=" || (Operator != "==" && (Operator[0] == '<') == (A < B));
}

double Sampler::compute(TermId Id) const {
  const Term &Current = Values[Id];
  const llvm::ArrayRef<TermId> Operands = Values.operands(Id);
  const auto At = [&](size_t Index) { return Known.lookup(Operands[Index]); };
  switch (Current.Kind) {
  case TermKind::Constant:
    return Current.Number;
  case TermKind::Lane:
    return lane(Id);
  case TermKind::Add:
    return At(0) + At(1);
  case TermKind::Sub:
    return At(0) - At(1);
  case TermKind::Mul:
    return At(0) * At(1);
  case TermKind::Div:
    return At(0) / At(1);
  case TermKind::Neg:
    return -At(0);
  case TermKind::Min:
  case TermKind::Max: {
    double Extreme = At(0);
    for (size_t Index = 1; Index < Operands.size(); ++Index)
      Extreme = (At(Index) < Extreme) == (Current.Kind == TermKind::Min) || std::isnan(At(Index)) ? At(Index)
                                                                                                  : Extreme;
    return Extreme;
  }
  case TermKind::Clamp:
    return Operands.size() == 1 ? std::clamp(At(0), 0.0, 1.0) : std::min(std::max(At(0), At(1)), At(2));
  case TermKind::Mix:
    return At(0) + (At(1) - At(0)) * At(2);
  case TermKind::Abs:
    return std::abs(At(0));
  case TermKind::Derivative:
    return std::nan("");
  case TermKind::Compare:
    return std::isnan(At(0) + At(1)) ? std::nan("") : holds(Current.Name, At(0), At(1));
  case TermKind::Choice:
    return std::isnan(At(0)) ? At(0) : At(0) != 0 ? At(1) : At(2);
  case TermKind::Function:
    return function(Id);
  default:
    return At(0);
  }
}

double Sampler::function(TermId Id) const {
  const std::string_view Name = Values[Id].Name;
  llvm::SmallVector<double, 8> In;
  double Sum = 0;
  for (const TermId Operand : Values.operands(Id))
    Sum += In.emplace_back(Known.lookup(Operand));
  if (std::isnan(Sum))
    return Sum;
  if (Name == "&&" || Name == "all")
    return !llvm::is_contained(In, 0.0);
  if (Name == "||" || Name == "any")
    return llvm::any_of(In, [](double Each) { return Each != 0; });
  if (Name == "!")
    return Sum == 0;
  if (Name == "int")
    return Sum;
  if (Name == "normalize" && Values[Id].Lane < In.size())
    return In[Values[Id].Lane];
  if (Name.empty() || Name == "case")
    return noise(Name, Seed + static_cast<uint64_t>(In.empty() ? 0 : std::abs(std::fmod(In.back(), 1e6)))) >
           0.55;
  // Any other function is smooth, positive and rising, which is all that the callers need of it.
  return noise(Name, Seed + Values[Id].Lane) + 0.05 * std::atan(Sum);
}

double Sampler::transformed(const Source &From, const Source &Role, unsigned Lane) const {
  llvm::SmallVector<double, 4> In;
  for (const TermId Operand : From.Operands)
    In.push_back(Known.lookup(Operand));
  if (const size_t Z = From.depthOperand(); Mirrored && Role.TakesDepth && Z < In.size())
    In[Z] =
        (Z + 1 < In.size() ? In[Z + 1] : 1) - In[Z] * (Role.OperandRange == ClipRange::MinusOneToOne ? 2 : 1);
  double Sum = 0;
  for (const auto &[Column, Number] : llvm::enumerate(In))
    Sum += Number * noise(From.Name, Seed + 4 * Lane + Column + 100);
  return noise(From.Name, Seed + Lane) + 0.1 * std::atan(Sum) + (Lane == 3);
}

double Sampler::lane(TermId Id) const {
  const Source &From = Values.sourceOf(Id);
  const Source *Other = Roles ? Roles(Values[Id].From) : nullptr;
  const Source &Role = Other ? *Other : From;
  const auto Forward = [&](unsigned Lane) {
    if (Role.IgnoresW && Lane == 3)
      return 1.0;
    if (From.Kind == SourceKind::Transform)
      return transformed(From, Role, Lane);
    if (From.Kind != SourceKind::Fetch)
      return (From.Width == 1 || Lane == 0 ? sampleFor(From.Name, Seed) : noise(From.Name, Seed + Lane)) +
             (Role.IsClip && Lane == 3);
    double Sum = 0;
    for (const TermId Operand : From.Operands)
      Sum += Known.lookup(Operand);
    return noise(From.Name, Seed + Lane) + 0.09 * std::sin(Sum);
  };
  const unsigned Lane = Values[Id].Lane;
  // What follows the projection cannot be told from a name.
  if (Roles && ((Role.AdaptingLanes >> Lane) & 1))
    return std::nan("");
  if (Mirrored && ((Role.DepthLanes >> Lane) & 1))
    return (1 - Forward(Lane)) / (Role.Range == ClipRange::MinusOneToOne ? 2 : 1);
  if (Mirrored && Role.IsClip && Lane == 2)
    return ((From.Width == 4 ? Forward(3) : 1) - Forward(2)) /
           (Role.Range == ClipRange::MinusOneToOne ? 2 : 1);
  return Forward(Lane);
}

} // namespace revz
