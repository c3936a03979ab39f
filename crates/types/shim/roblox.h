// What Roblox's types need that a definitions file cannot say.
#pragma once

#include "bridge.h"

#include "Luau/Scope.h"

namespace conductor
{

// The names that `game:GetService` and `Instance.new` accept. An empty list checks nothing.
struct ClassNames
{
    Slice<Text> services;
    Slice<Text> creatable;
};

Luau::ExternType* findClass(const Luau::Scope& globals, const std::string& name);

// Types the methods that take a class's or a property's name.
void typeMethods(Luau::Scope& globals, const ClassNames& names);

// Turns each `EnumFoo` into `Enum.Foo`.
void gatherEnums(Luau::Scope& globals);

// Luau compares two values only when they share a metatable, so all instances get the same one.
void makeInstancesComparable(Luau::Scope& globals);

} // namespace conductor
