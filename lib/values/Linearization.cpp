#include "lib/values/Linearization.h"

#include "lib/values/Names.h"
#include "lib/values/Sampler.h"

#include <array>
#include <cmath>
#include <llvm/ADT/STLExtras.h>

namespace revz {

static bool isClose(double A, double B) { return std::isfinite(B) && std::abs(A - B) <= 1e-7 * std::abs(B); }

std::optional<DistanceCurve> curveOf(const Flow &Values, TermId Distance, TermId Depth,
                                     llvm::function_ref<std::optional<double>(TermId)> HostValue) {
  std::vector<TermId> Inputs;
  bool NamesNear = false, NamesFar = false, HasUnknown = false;
  size_t Steps = 0;
  const bool IsForeign = Values.dependsOn(Distance, [&](TermId Id) {
    const Term &Current = Values[Id];
    if (Current.Kind == TermKind::Read || Current.Kind == TermKind::Constant) {
      NamesNear |= namesNearPlane(Current.Origin.text());
      NamesFar |= namesFarPlane(Current.Origin.text());
      if (Values.strip(Id) == Depth &&
          (namesNearPlane(Current.Origin.text()) || namesFarPlane(Current.Origin.text())))
        return true;
    }
    if (Current.Kind == TermKind::Constant || (Current.Kind == TermKind::Lane && Id != Depth))
      Inputs.push_back(Id);
    if (Current.Kind != TermKind::Lane || Id == Depth)
      return ++Steps > 400;
    const Source &From = Values.sourceOf(Id);
    HasUnknown |= (From.Kind == SourceKind::Uniform || From.Kind == SourceKind::Parameter) &&
                  (Current.Lane || (!namesNearPlane(From.Name) && !namesFarPlane(From.Name)));
    return false;
  });
  if (IsForeign)
    return std::nullopt;

  // A plane may be copied out of a packed vector into a variable that has its name.
  std::vector<std::pair<TermId, double>> Planes;
  Values.dependsOn(Distance, [&](TermId Id) {
    const std::string_view Name =
        Values[Id].Kind == TermKind::Read ? Values[Id].Origin.text() : std::string_view();
    if ((namesNearPlane(Name) || namesFarPlane(Name)) && Values[Values.strip(Id)].Kind == TermKind::Lane &&
        Values.strip(Id) != Depth)
      Planes.emplace_back(Values.strip(Id), namesNearPlane(Name) ? SampleNear : SampleFar);
    return false;
  });
  for (const TermId Id : HostValue &&HasUnknown ? Inputs : std::vector<TermId>())
    if (const std::optional<double> Known = HostValue(Id))
      Planes.emplace_back(Id, *Known);
  HasUnknown = HasUnknown && llvm::any_of(Inputs, [&](TermId Id) {
                 const SourceKind Kind = Values.sourceOf(Id).Kind;
                 return Values[Id].Kind == TermKind::Lane &&
                        (Kind == SourceKind::Uniform || Kind == SourceKind::Parameter) &&
                        !llvm::is_contained(llvm::make_first_range(Planes), Id);
               });
  const auto At = [&](double Number, TermId Wanted) {
    Sampler Point(Values, 1);
    for (const auto &[Id, Plane] : Planes)
      Point.pin(Id, Plane);
    for (const TermId Id : Inputs)
      if (Values.sourceOf(Id).Kind == SourceKind::Fetch)
        Point.pin(Id, Number);
    Point.pin(Depth, Number);
    return std::abs(Point(Wanted));
  };

  DistanceCurve Curve{.NamesNear = NamesNear, .NamesFar = NamesFar};
  const std::array Ends{At(0, Distance), At(1, Distance)};
  const auto IsInput = [&](double End) {
    return End > 0 && llvm::any_of(Inputs, [&](TermId Id) { return isClose(At(0.5, Id), End); });
  };
  Curve.SpansPlanes =
      !isClose(Ends[0], Ends[1]) && Ends[0] != 1 && Ends[1] != 1 && IsInput(Ends[0]) && IsInput(Ends[1]);
  Curve.IsInfinite =
      !(std::max(Ends[0], Ends[1]) < 1e6 * std::min(Ends[0], Ends[1])) && std::min(Ends[0], Ends[1]) > 0;

  // Perspective depth changes slowly at the near end, and the curve is steep at the far one.
  const double First = std::abs(At(0.3, Distance) - At(0.1, Distance)),
               Last = std::abs(At(0.9, Distance) - At(0.7, Distance));
  const bool IsStraight = isClose(First, Last);
  if (HasUnknown && !Curve.IsInfinite)
    return Curve;
  if (IsStraight && NamesNear && NamesFar)
    Curve.Direction = isClose(Ends[0], SampleNear)   ? Polarity::Forward
                      : isClose(Ends[1], SampleNear) ? Polarity::Reversed
                                                     : Polarity::Unknown;
  else if (Last > 3 * First || First > 3 * Last)
    Curve.Direction = Last > First ? Polarity::Forward : Polarity::Reversed;
  return Curve;
}

} // namespace revz
