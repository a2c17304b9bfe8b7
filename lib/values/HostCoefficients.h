// Constants that the host computes for a shader's formula.
#pragma once

#include "lib/source/SourceFile.h"
#include "lib/values/Flow.h"

namespace revz {

/// The one host expression that fills this lane of a uniform, or null.
Node hostCoefficient(const Flow &Values, const Links &Linked, TermId Lane);

/// Its value for a sample camera, if it is made of nothing but numbers and a near and a far plane.
std::optional<double> sampleOnHost(const Program &Code, Sources &Files, Node Coefficient);

/// Whether no shader uses this lane of the uniform, under its name, outside Where.
bool isUsedOnlyWithin(const Flow &Values, const std::vector<bool> &Live, TermId Lane, const Span &Where);

} // namespace revz
