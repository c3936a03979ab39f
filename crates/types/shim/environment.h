#pragma once

#include "tree.h"

#include "Luau/Frontend.h"

namespace conductor
{

// The global types. Once it is built, any number of threads may check modules against it.
struct Environment
{
    explicit Environment(Luau::SolverMode solver);

    Luau::NullFileResolver files;
    Luau::NullConfigResolver configs;
    // Holds Luau's own types and globals. Its scheduler is not used: that one stops at the first
    // exception, and in a cycle its results depend on which module comes first.
    Luau::Frontend frontend;
    std::vector<Luau::ModulePtr> definitions;
    std::optional<TreeTypes> tree;
};

} // namespace conductor
