// The rules for state that host code hands to a graphics API.
#pragma once

namespace revz {

struct Analysis;

void findCompareOps(Analysis &Run);
void findDepthClears(Analysis &Run);
void findDepthBiases(Analysis &Run);
void findSamplerBorders(Analysis &Run);
void findDepthRanges(Analysis &Run);
void findReductionModes(Analysis &Run);
void findDepthConsumers(Analysis &Run);
/// Omitted arguments and fields whose default is forward.
void findDefaultState(Analysis &Run);
/// What the `[[implicit]]` entries of the API tables describe.
void findImplicitState(Analysis &Run);

} // namespace revz
