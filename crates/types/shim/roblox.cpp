#include "roblox.h"

#include "magic.h"

#include "Luau/BuiltinDefinitions.h"
#include "Luau/StringUtils.h"

#include <algorithm>
#include <cctype>
#include <unordered_set>

namespace conductor
{
namespace
{

using Result = std::optional<Luau::TypeId>;

Result sameAsSubject(const Call& call)
{
    return call.subject;
}

Result optionalClass(const Call& call)
{
    std::optional<std::string> name = call.literal();
    Result type = name ? call.classNamed(*name) : std::nullopt;
    return type ? Result(Luau::makeOption(call.builtins, call.arena, *type)) : std::nullopt;
}

Result checkPropertyName(const Call& call)
{
    std::optional<std::string> name = call.literal();
    auto* owner = call.subject ? Luau::get<Luau::ExternType>(Luau::follow(*call.subject)) : nullptr;
    if (name && owner && !Luau::lookupExternTypeProp(owner, *name))
        call.reject(Luau::UnknownProperty{*call.subject, *name});
    return std::nullopt;
}

ResultRule classAmong(Slice<Text> allowed, std::string complaint)
{
    std::unordered_set<std::string> names;
    for (Text name : allowed)
        names.emplace(view(name));

    return [names = std::move(names), complaint = std::move(complaint)](const Call& call) -> Result
    {
        std::optional<std::string> name = call.literal();
        if (!name || names.empty())
            return std::nullopt;
        if (names.count(*name))
            return call.classNamed(*name);
        call.reject(Luau::GenericError{complaint + " '" + *name + "'"});
        return std::nullopt;
    };
}

// The classes that a selector ends on: "Model > Part.Lit, Folder >> Decal" gives Part and Decal.
std::vector<std::string> selectedClasses(const std::string& selector)
{
    std::vector<std::string> classes;
    size_t lastStep = 0;
    int depth = 0;
    for (size_t at = 0; at <= selector.size(); ++at)
    {
        char letter = at < selector.size() ? selector[at] : ',';
        depth += (letter == '(') - (letter == ')');
        if (depth != 0 || (letter != ',' && letter != '>'))
            continue;

        size_t start = std::min(selector.find_first_not_of(" \t", lastStep), at);
        size_t end = start;
        while (end < at && std::isalnum(static_cast<unsigned char>(selector[end])))
            ++end;
        if (letter == ',' && end > start && std::isupper(static_cast<unsigned char>(selector[start])))
            classes.push_back(selector.substr(start, end - start));
        lastStep = at + 1;
    }
    return classes;
}

Result listOfSelected(const Call& call)
{
    std::vector<Luau::TypeId> types;
    for (const std::string& name : selectedClasses(call.literal().value_or("")))
    {
        Result type = call.classNamed(name);
        if (!type)
            return std::nullopt;
        types.push_back(*type);
    }
    if (types.empty())
        return std::nullopt;

    Luau::TypeId item = types.size() == 1 ? types[0] : Luau::makeUnion(call.arena, std::move(types));
    Luau::TableIndexer items{call.builtins->numberType, item};
    return call.arena.addType(Luau::TableType{{}, items, Luau::TypeLevel{}, Luau::TableState::Sealed});
}

// A game's own definitions may lack the member, or declare it as something else.
template<typename Owner>
void attach(const Owner* owner, const char* name, std::shared_ptr<Luau::MagicFunction> magic)
{
    if (!owner)
        return;
    auto member = owner->props.find(name);
    if (member == owner->props.end() || !member->second.readTy)
        return;
    if (auto* function = Luau::getMutable<Luau::FunctionType>(Luau::follow(*member->second.readTy)))
        function->magic = std::move(magic);
}

} // namespace

Luau::ExternType* findClass(const Luau::Scope& globals, const std::string& name)
{
    std::optional<Luau::TypeFun> alias = globals.lookupType(name);
    return alias ? Luau::getMutable<Luau::ExternType>(Luau::follow(alias->type)) : nullptr;
}

void typeMethods(Luau::Scope& globals, const ClassNames& names)
{
    Luau::ExternType* instance = findClass(globals, "Instance");
    if (instance)
        instance->tags.push_back(Luau::kTypeofRootTag);

    // Older definitions have no `Object`, and declare its members on `Instance`.
    for (const Luau::ExternType* owner : {findClass(globals, "Object"), instance})
    {
        attach(owner, "IsA", narrowing(std::nullopt));
        attach(owner, "GetPropertyChangedSignal", returning(checkPropertyName));
    }
    for (const char* name : {"FindFirstAncestorOfClass", "FindFirstAncestorWhichIsA", "FindFirstChildOfClass", "FindFirstChildWhichIsA"})
        attach(instance, name, returning(optionalClass));
    for (const char* name : {"IsPropertyModified", "ResetPropertyToDefault"})
        attach(instance, name, returning(checkPropertyName));
    attach(instance, "Clone", returning(sameAsSubject));
    attach(instance, "QueryDescendants", returning(listOfSelected));
    attach(findClass(globals, "EnumItem"), "IsA", narrowing("Enum"));
    attach(findClass(globals, "ServiceProvider"), "GetService", returning(classAmong(names.services, "Invalid service name")));

    if (std::optional<Luau::TypeId> library = globals.lookup(Luau::AstName("Instance")))
    {
        auto* constructors = Luau::get<Luau::TableType>(Luau::follow(*library));
        attach(constructors, "new", returning(classAmong(names.creatable, "Invalid class name")));
        attach(constructors, "fromExisting", returning(sameAsSubject));
    }
}

void gatherEnums(Luau::Scope& globals)
{
    // `EnumFoo` is the type of the items, and `EnumFoo_INTERNAL` that of the table that lists them.
    constexpr std::string_view prefix = "Enum";
    constexpr std::string_view listSuffix = "_INTERNAL";

    auto& enums = globals.importedTypeBindings["Enum"];
    auto& types = globals.exportedTypeBindings;
    for (auto entry = types.begin(); entry != types.end();)
    {
        auto current = entry++;
        auto* type = Luau::getMutable<Luau::ExternType>(current->second.type);
        if (!type || current->first != type->name || !Luau::startsWith(type->name, prefix))
            continue;

        // Without metatables, items of different enums can be compared.
        type->metatable = std::nullopt;
        std::string name = type->name.substr(prefix.size());
        if (name.empty() || name == "s" || name == "Item")
            continue;

        if (size_t suffix = name.rfind(listSuffix); suffix != std::string::npos)
            name.erase(suffix);
        else
            enums[name] = current->second;
        type->name = "Enum." + name;
        types.erase(current);
    }
}

void makeInstancesComparable(Luau::Scope& globals)
{
    const Luau::ExternType* instance = findClass(globals, "Instance");
    if (!instance)
        return;
    for (auto& [name, alias] : globals.exportedTypeBindings)
        if (auto* type = Luau::getMutable<Luau::ExternType>(alias.type); type && Luau::isSubclass(type, instance))
            type->metatable = instance->metatable;
}

} // namespace conductor
