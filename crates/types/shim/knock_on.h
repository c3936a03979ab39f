#pragma once

#include "requires.h"

namespace conductor
{

// Whether an error follows only from a required module being unknown.
bool isKnockOn(const Luau::TypeError& error, const Requires& required);

} // namespace conductor
