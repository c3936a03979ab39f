#pragma once

#include "bridge.h"

#include "Luau/Module.h"

#include <functional>
#include <unordered_map>

namespace conductor
{

enum class Move : uint32_t
{
    // These start a path.
    Game,
    Workspace,
    Script,
    String,
    // These continue one.
    Parent,
    Index,
    Child,
    Ancestor,
    Service,
};

// Rust's resolver. It numbers the places that paths lead to, and the modules that are required.
struct Paths
{
    static constexpr uint32_t noModule = UINT32_MAX;

    void* context;
    uint32_t (*move)(void* context, Move move, uint32_t from, Text name);
    bool (*exists)(void* context, uint32_t place);
    uint32_t (*require)(void* context, uint32_t place);
};

// What a module's `require` calls lead to.
struct Requires
{
    // Holds each call that leads to a module, and also its argument, as Luau asks about both.
    std::unordered_map<const Luau::AstExpr*, uint32_t> modules;
    // The steps by which paths to required modules leave the tree.
    std::vector<Luau::Location> stepsOutside;
};

Requires traceRequires(Luau::AstStatBlock* root, const Paths& paths);

// The `require` call in a module that only passes on what another returns, or null.
const Luau::AstExpr* forwardedRequire(const Luau::AstStatBlock& root);

// Rewrites `Module.Type<...>` to `any` wherever `Module` comes from a `require` that is not `known`.
void eraseUnknownImports(Luau::SourceModule& module, const std::function<bool(const Luau::AstExpr*)>& known);

} // namespace conductor
