// Functions whose type depends on what they are called with, written once for both solvers.
#pragma once

#include "Luau/Error.h"
#include "Luau/Scope.h"
#include "Luau/TypeArena.h"

#include <functional>

namespace conductor
{

struct Call
{
    const Luau::AstExprCall& syntax;
    // Where class names are looked up.
    const Luau::Scope& scope;
    Luau::TypeArena& arena;
    Luau::NotNull<Luau::BuiltinTypes> builtins;
    // The type before the colon in a method call, and otherwise that of the first argument.
    std::optional<Luau::TypeId> subject;
    std::function<void(Luau::TypeError)> report;

    // The first argument, when it is a string literal.
    std::optional<std::string> literal() const;
    // Reports an error at the first argument.
    void reject(Luau::TypeErrorData error) const;
    // The class called `name`. Reports an error when there is none.
    std::optional<Luau::TypeId> classNamed(const std::string& name) const;
};

// Gives what a call returns, or nothing to keep the declared type.
using ResultRule = std::function<std::optional<Luau::TypeId>(const Call&)>;
std::shared_ptr<Luau::MagicFunction> returning(ResultRule rule);

// Makes `x:Method("Name")` narrow `x` to the type `Name`, or to `prefix.Name`.
std::shared_ptr<Luau::MagicFunction> narrowing(std::optional<std::string> prefix);

} // namespace conductor
