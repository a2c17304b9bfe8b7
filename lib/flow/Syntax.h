// Questions about nodes and type spellings that need no name resolution.
#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// The arguments of a Call, or the elements of a List.
std::vector<Node> argumentsOf(Node Call);
/// The expression after the Designator Field in a List or braced Call, or null.
Node designated(Node List, std::string_view Field);
/// Where an argument or element stands among argumentsOf its parent. None for a call's receiver.
std::optional<size_t> positionOf(Node Argument);
/// The values that a Function or Lambda returns.
std::vector<Node> returnsOf(Node Function);
/// The nearest Function or Lambda around a node.
Node functionAround(Node Inner);
/// The Record that declares this Var, looking out of unnamed unions. Null if it is no field.
Node recordAround(Node Field);
/// The fields that a List fills, in order.
std::vector<Node> fieldsOf(Node Record);
/// Whether this is a Param, or a Var inside a function.
bool isLocal(Node Declaration);
/// The value that `=` stores in this very expression, or null.
Node assignedTo(Node Target);
/// Looks through casts and `std::move`.
Node withoutCasts(Node Expression);

/// `vk::Array<a::B,2>[3]` gives `Array`.
std::string_view baseName(std::string_view Type);
/// `vk::Array<a::B,2>[3]` gives `vk`.
std::string_view qualifierOf(std::string_view Type);
/// `vk::Array<a::B,2>[3]` gives `a::B` and `2`.
std::vector<std::string_view> templateArguments(std::string_view Type);
/// What an array or container holds. Empty for any other type.
std::string elementType(std::string_view Type);
bool isNumberType(std::string_view Type);

} // namespace revz
