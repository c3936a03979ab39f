// Who each series of types belongs to. `ordering.h` in the analyzer's crate says what that is for.
#pragma once

#include "ordering.h"

namespace conductor::Owner
{

constexpr uint32_t globals = 0;
constexpr uint32_t tree = 1;
// Each module adds the index of its instance.
constexpr uint32_t firstModule = 2;

} // namespace conductor::Owner
