#pragma once

#include "lib/values/Flow.h"
#include "lib/values/Names.h"
#include "lib/values/Types.h"

#include <memory>

namespace revz {

/// What an expression or variable holds during evaluation: numbers, parts, or only a name. The parts that
/// were never written are made from the name when they are read.
struct Value {
  using PartList = std::vector<std::pair<std::string_view, Value>>;

  Lanes Numbers;
  std::shared_ptr<const PartList> Parts; ///< Fields by name, elements by index, and `*` for any element.
  std::string_view Name;
  std::string_view Type;
  Node Declaration;
  SourceKind Kind = SourceKind::Uniform;
  uint8_t Hints = 0;  ///< MatrixHint bits.
  bool Loose = false; ///< Its type is unknown, so its one number may stand for a vector.

  static Value of(Lanes Numbers) { return {.Numbers = std::move(Numbers)}; }
  bool isMatrix() const { return Numbers.empty() && ((Hints & IsMatrix) || shapeOf(Type).isMatrix()); }

  const Value *part(std::string_view Key) const {
    if (Parts)
      for (const auto &[PartKey, Part] : *Parts)
        if (PartKey == Key)
          return &Part;
    return nullptr;
  }

  Value with(std::string_view Key, Value Part) const {
    auto Changed = Parts ? std::make_shared<PartList>(*Parts) : std::make_shared<PartList>();
    const auto At = std::ranges::find(*Changed, Key, &PartList::value_type::first);
    if (At == Changed->end())
      Changed->emplace_back(Key, std::move(Part));
    else
      At->second = std::move(Part);
    Value Result = *this;
    Result.Parts = std::move(Changed);
    return Result;
  }
};

} // namespace revz
