#include "knock_on.h"

#include <algorithm>

namespace conductor
{
namespace
{

// The place or a missing package may own what such a path names. If not, a rule of ours says so.
bool isAboutRequirePath(const Luau::TypeError& error, const Requires& required)
{
    bool failedLookup = Luau::get<Luau::UnknownProperty>(error) || Luau::get<Luau::UnknownPropButFoundLikeProp>(error) ||
                        Luau::get<Luau::MissingUnionProperty>(error) || Luau::get<Luau::OptionalValueAccess>(error) ||
                        Luau::get<Luau::DynamicPropertyLookupOnExternTypesUnsafe>(error);
    auto holdsError = [&](const Luau::Location& step) { return step.encloses(error.location); };
    return failedLookup && std::any_of(required.stepsOutside.begin(), required.stepsOutside.end(), holdsError);
}

bool includesAny(Luau::TypeId type)
{
    auto* both = Luau::get<Luau::IntersectionType>(Luau::follow(type));
    return both && std::any_of(Luau::begin(both), Luau::end(both), [](Luau::TypeId part) { return Luau::get<Luau::AnyType>(part); });
}

// `Unknown.Base & { extra: T }` may have any key, but the new solver looks only in the table.
bool isAboutUnknownBase(const Luau::TypeError& error)
{
    auto* lookup = Luau::get<Luau::UnknownProperty>(error);
    return lookup && includesAny(lookup->table);
}

} // namespace

bool isKnockOn(const Luau::TypeError& error, const Requires& required)
{
    return isAboutRequirePath(error, required) || isAboutUnknownBase(error);
}

} // namespace conductor
