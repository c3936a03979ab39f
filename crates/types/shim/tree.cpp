#include "tree.h"

#include "magic.h"
#include "roblox.h"

#include "Luau/BuiltinDefinitions.h"

namespace conductor
{
namespace
{

bool searchesDescendants(const Luau::AstExprCall& call)
{
    auto* recursive = call.args.size >= 2 ? call.args.data[1]->as<Luau::AstExprConstantBool>() : nullptr;
    return recursive && recursive->value;
}

} // namespace

TreeTypes::TreeTypes(Luau::GlobalTypes& globals, Slice<Instance> instances)
    : globals(globals)
    , instances(instances)
{
    if (!findClass(*globals.globalScope, "Instance"))
        return;
    instanceClass = globals.globalScope->lookupType("Instance");
    if (view(at(0).className) != "DataModel")
        return;

    Luau::UsingSeries numbering(series);
    // A service is the only instance of its class, so the class itself can list its children.
    extendClass("DataModel", 0);
    for (uint32_t service = at(0).firstChild; service != Instance::none; service = at(service).nextSibling)
        if (view(at(service).name) == view(at(service).className))
            extendClass(std::string(view(at(service).className)), service);
    extendPlayer();
}

// Roblox fills each player's containers from the Starter ones.
void TreeTypes::extendPlayer()
{
    extendClass("PlayerGui", childNamed(0, "StarterGui"));
    extendClass("StarterGear", childNamed(0, "StarterPack"));
    extendClass("PlayerScripts", childNamed(childNamed(0, "StarterPlayer"), "StarterPlayerScripts"));

    if (Luau::ExternType* player = findClass(*globals.globalScope, "Player"))
        for (const char* container : {"Backpack", "PlayerGui", "PlayerScripts", "StarterGear"})
            if (std::optional<Luau::TypeFun> type = globals.globalScope->lookupType(container))
                player->props[container] = Luau::Property::rw(type->type);
}

void TreeTypes::extendClass(const std::string& className, uint32_t instance)
{
    if (instance != Instance::none && findClass(*globals.globalScope, className))
        addChildren(globals.globalScope->lookupType(className)->type, instance);
}

Luau::TypeId TreeTypes::typeOf(uint32_t instance)
{
    if (!instanceClass)
        return globals.builtinTypes->anyType;

    std::lock_guard lock(mutex);
    if (auto known = types.find(instance); known != types.end())
        return known->second;

    // Otherwise these would use up numbers of whichever module happened to ask first.
    Luau::UsingSeries numbering(series);
    std::string className(view(at(instance).className));
    Luau::TypeId base = findClass(*globals.globalScope, className) ? globals.globalScope->lookupType(className)->type : instanceClass->type;
    const auto& root = *Luau::get<Luau::ExternType>(instanceClass->type);
    Luau::TypeId type = arena.addType(
        Luau::ExternType{Luau::get<Luau::ExternType>(base)->name, {}, base, root.metatable, {}, {}, root.definitionModuleName, root.definitionLocation}
    );
    Luau::asMutable(type)->persistent = true;

    Luau::ExternType::Props& members = Luau::getMutable<Luau::ExternType>(type)->props;
    if (uint32_t parent = at(instance).parent; parent != Instance::none)
    {
        // Only the new solver can say that any instance may be assigned to it.
        Luau::TypeId read = lazyTypeOf(parent);
        members["Parent"] = Luau::Property::rw(read, globals.mode == Luau::SolverMode::New ? instanceClass->type : read);
    }
    addChildren(type, instance);

    Luau::TypeId maybeInstance = Luau::makeOption(globals.builtinTypes, arena, instanceClass->type);
    members["FindFirstAncestor"] = method(
        Luau::makeFunction(arena, type, {globals.builtinTypes->stringType}, {"name"}, {maybeInstance}),
        returning(
            [this, instance](const Call& call) -> std::optional<Luau::TypeId>
            {
                std::optional<std::string> name = call.literal();
                uint32_t found = name ? ancestorNamed(instance, *name) : Instance::none;
                return found == Instance::none ? std::nullopt : std::optional(typeOf(found));
            }
        )
    );
    return types[instance] = type;
}

void TreeTypes::addChildren(Luau::TypeId type, uint32_t instance)
{
    Luau::ExternType::Props& members = Luau::getMutable<Luau::ExternType>(type)->props;
    auto children = std::make_shared<Children>();
    for (uint32_t child = at(instance).firstChild; child != Instance::none; child = at(child).nextSibling)
        if (children->emplace(view(at(child).name), child).second)
            members[std::string(view(at(child).name))] = Luau::Property::rw(lazyTypeOf(child));

    auto child = [this, children](const Call& call) -> std::optional<Luau::TypeId>
    {
        std::optional<std::string> name = call.literal();
        auto found = name ? children->find(*name) : children->end();
        return found == children->end() ? std::nullopt : std::optional(typeOf(found->second));
    };
    auto childOrDescendant = [this, instance, child](const Call& call) -> std::optional<Luau::TypeId>
    {
        std::optional<std::string> name = call.literal();
        if (!name || !searchesDescendants(call.syntax))
            return child(call);
        uint32_t found = descendantNamed(instance, *name);
        return found == Instance::none ? std::nullopt : std::optional(typeOf(found));
    };

    const Luau::BuiltinTypes& builtins = *globals.builtinTypes;
    Luau::TypeId text = builtins.stringType;
    Luau::TypeId surely = instanceClass->type;
    Luau::TypeId maybe = Luau::makeOption(globals.builtinTypes, arena, surely);
    Luau::TypeId recursive = Luau::makeOption(globals.builtinTypes, arena, builtins.booleanType);
    members["FindFirstChild"] = method(Luau::makeFunction(arena, type, {text, recursive}, {"name", "recursive"}, {maybe}), returning(childOrDescendant));

    if (globals.mode == Luau::SolverMode::Old)
    {
        Luau::TypeId forever = method(Luau::makeFunction(arena, type, {text}, {"name"}, {surely}), returning(child));
        Luau::TypeId timed = method(Luau::makeFunction(arena, type, {text, builtins.numberType}, {"name", "timeout"}, {maybe}), returning(child));
        members["WaitForChild"] = Luau::makeIntersection(arena, {forever, timed});
        return;
    }

    // The new solver runs no magic on an overloaded function, so one function covers both forms.
    auto childOrTimeout = [child, maybe](const Call& call)
    {
        std::optional<Luau::TypeId> found = child(call);
        return !found && call.literal() && call.syntax.args.size >= 2 ? maybe : found;
    };
    members["WaitForChild"] =
        method(Luau::makeFunction(arena, type, {text, builtins.optionalNumberType}, {"name", "timeout"}, {surely}), returning(childOrTimeout));
}

Luau::TypeId TreeTypes::lazyTypeOf(uint32_t instance)
{
    Luau::TypeId type = arena.addType(Luau::LazyType([this, instance](Luau::LazyType& lazy) { lazy.unwrapped = typeOf(instance); }));
    Luau::asMutable(type)->persistent = true;
    return type;
}

Luau::TypeId TreeTypes::method(Luau::TypeId function, std::shared_ptr<Luau::MagicFunction> magic)
{
    Luau::attachMagicFunction(function, std::move(magic));
    Luau::persist(function);
    return function;
}

uint32_t TreeTypes::childNamed(uint32_t parent, std::string_view name) const
{
    uint32_t child = parent == Instance::none ? parent : at(parent).firstChild;
    while (child != Instance::none && view(at(child).name) != name)
        child = at(child).nextSibling;
    return child;
}

// The shallowest match wins.
uint32_t TreeTypes::descendantNamed(uint32_t ancestor, std::string_view name) const
{
    std::vector<uint32_t> queue{ancestor};
    for (size_t next = 0; next < queue.size(); ++next)
        for (uint32_t child = at(queue[next]).firstChild; child != Instance::none; child = at(child).nextSibling)
        {
            if (view(at(child).name) == name)
                return child;
            queue.push_back(child);
        }
    return Instance::none;
}

uint32_t TreeTypes::ancestorNamed(uint32_t descendant, std::string_view name) const
{
    uint32_t ancestor = at(descendant).parent;
    while (ancestor != Instance::none && view(at(ancestor).name) != name)
        ancestor = at(ancestor).parent;
    return ancestor;
}

} // namespace conductor
