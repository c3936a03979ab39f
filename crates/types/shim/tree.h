#pragma once

#include "bridge.h"
#include "owner.h"

#include "Luau/GlobalTypes.h"

#include <mutex>
#include <unordered_map>

namespace conductor
{

// One instance. Links are indices into the list of all instances, whose first is the root.
struct Instance
{
    static constexpr uint32_t none = UINT32_MAX;

    Text name;
    Text className;
    uint32_t parent;
    uint32_t firstChild;
    uint32_t nextSibling;
};

// Gives each instance a type of its own: a subclass of its class that knows its parent and its
// children. Model files hold many instances that no script names, so types are made on first use.
class TreeTypes
{
public:
    // Also teaches the services and a player's containers about their children.
    TreeTypes(Luau::GlobalTypes& globals, Slice<Instance> instances);

    // Safe to call from several threads.
    Luau::TypeId typeOf(uint32_t instance);

private:
    using Children = std::unordered_map<std::string_view, uint32_t>;

    Luau::GlobalTypes& globals;
    Slice<Instance> instances;
    std::optional<Luau::TypeFun> instanceClass;

    std::mutex mutex;
    Luau::BlockSeries series{Owner::tree};
    Luau::TypeArena arena;
    std::unordered_map<uint32_t, Luau::TypeId> types;

    const Instance& at(uint32_t instance) const { return instances.data[instance]; }
    uint32_t childNamed(uint32_t parent, std::string_view name) const;
    uint32_t descendantNamed(uint32_t ancestor, std::string_view name) const;
    uint32_t ancestorNamed(uint32_t descendant, std::string_view name) const;

    void extendPlayer();
    void extendClass(const std::string& className, uint32_t instance);
    void addChildren(Luau::TypeId type, uint32_t instance);
    Luau::TypeId lazyTypeOf(uint32_t instance);
    Luau::TypeId method(Luau::TypeId function, std::shared_ptr<Luau::MagicFunction> magic);
};

} // namespace conductor
