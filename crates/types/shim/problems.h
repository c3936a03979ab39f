#pragma once

#include "bridge.h"

#include "Luau/Error.h"

namespace conductor
{

// The error's types must still be alive.
void reportError(const Reporter& reporter, const Luau::TypeError& error);

} // namespace conductor
