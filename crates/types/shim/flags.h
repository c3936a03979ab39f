#pragma once

#include "Luau/Common.h"
#include "Luau/ExperimentalFlags.h"

#include <string_view>

LUAU_FASTINT(LuauTarjanChildLimit)

namespace conductor
{

// Sets Luau's process-wide flags as luau-lsp does. No flag picks the solver, so checks with
// different solvers can run side by side.
inline void setFlags()
{
    [[maybe_unused]] static const bool done = []
    {
        for (Luau::FValue<bool>* flag = Luau::FValue<bool>::list; flag; flag = flag->next)
            if (std::string_view(flag->name).substr(0, 4) == "Luau" && !Luau::isAnalysisFlagExperimental(flag->name))
                flag->value = true;
        FInt::LuauTarjanChildLimit.value = 15000;
        return true;
    }();
}

} // namespace conductor
