#pragma once

#include "Luau/Type.h"

namespace conductor
{

// Leaves types as Luau's copies would: without forwarding links, tied to no scope, and persistent,
// which tells every later check not to change them.
void publish(Luau::TypeId& type);
void publish(Luau::TypeFun& alias);

} // namespace conductor
