#pragma once

#include "lib/project/Inventory.h"
#include "lib/project/Wire.h"
#include "lib/reuse/GroupRunner.h"

namespace revz {

/// What the rules found in the last run with the same settings, from which the next one starts.
struct Snapshot {
  /// The results hold only while this is the same. See Links::digest.
  uint64_t Layout = 0;
  std::vector<GroupResult> Groups;
  /// The files that were read besides the sources, such as engine assets and includes with odd names.
  Dependencies Beside;
};

inline auto fieldsOf(Footprint &Value) {
  auto &[Facts] = Value;
  return std::tie(Facts);
}
inline auto fieldsOf(CommonFacts &Value) {
  auto &[CalledUnseen, TestingFolders, DepthReaders, HasUnboundShadowMap, Agreed] = Value;
  return std::tie(CalledUnseen, TestingFolders, DepthReaders, HasUnboundShadowMap, Agreed.Isolated,
                  Agreed.Unpromotable);
}
inline auto fieldsOf(ShaderTies::File &Value) {
  auto &[Effects, Callees, Causes, Evidence, Joined, Partners, Witnesses] = Value;
  return std::tie(Effects, Callees, Causes, Evidence, Joined, Partners, Witnesses);
}
inline auto fieldsOf(ShaderTies &Value) {
  auto &[Sensitive, Reported, Common, Files] = Value;
  return std::tie(Sensitive, Reported, Common, Files);
}
inline auto fieldsOf(Binding &Value) {
  auto &[HoldsDepth, DepthSpace, Why] = Value;
  return std::tie(HoldsDepth, DepthSpace, Why);
}
inline auto fieldsOf(Transcript::Question &Value) {
  auto &[About, UnitIndex, NodeId] = Value;
  return std::tie(About, UnitIndex, NodeId);
}
inline auto fieldsOf(Transcript &Value) {
  auto &[Answers, Bound, Read] = Value;
  return std::tie(Answers, Bound, Read);
}
inline auto fieldsOf(GroupResult &Value) {
  auto &[Sites, Gaps, Cameras, Read, Texts, Ties, Asked] = Value;
  return std::tie(Sites, Gaps, Cameras, Read, Texts, Ties, Asked);
}
inline auto fieldsOf(Snapshot &Value) {
  auto &[Layout, Groups, Beside] = Value;
  return std::tie(Layout, Groups, Beside);
}

} // namespace revz
