#pragma once

#include "bridge.h"

#include "Luau/Module.h"
#include "Luau/ParseOptions.h"

namespace conductor
{

// Fills in `module`, or reports the first error, as "Mistake" or "TooDeep", and returns false.
// A tree that it accepts is shallow enough to walk recursively.
bool parse(Text source, const Luau::ParseOptions& options, Luau::SourceModule& module, const Reporter& reporter);

} // namespace conductor
