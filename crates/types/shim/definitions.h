#pragma once

#include "bridge.h"

#include "Luau/Frontend.h"

namespace conductor
{

// Adds what a definitions file declares to the global scope, and returns the module that owns the
// types. Returns null after reporting what is wrong with the file.
Luau::ModulePtr loadDefinitions(Luau::Frontend& frontend, Text source, const std::string& name, const Reporter& reporter);

} // namespace conductor
