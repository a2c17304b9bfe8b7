// What stands before a declaration's type and after its name, read into tags and flags.
#pragma once

#include "lib/shader/Outline.h"
#include "lib/shader/ShaderView.h"

namespace revz {

/// Reads attributes, layouts, template heads and qualifiers. Returns the index after them.
uint32_t readQualifiers(const ShaderView &Tokens, uint32_t At, Declaration &Into);

/// Reads semantics, registers, Godot's hints, annotations and effect state. Returns the index after them.
uint32_t readSuffixes(const ShaderView &Tokens, uint32_t At, Declaration &Into);

/// Gives each `Key = Value;` of an effect's state block or technique a tag.
void readEffectState(const ShaderView &Tokens, TokenRange Block, Declaration &Into);

} // namespace revz
