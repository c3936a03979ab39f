#include "publish.h"

#include "Luau/Instantiation.h"
#include "Luau/TypePack.h"

namespace conductor
{
namespace
{

// Keeps its own stack, as the classes refer to each other in chains too long to recurse over.
class Publisher
{
public:
    void publish(Luau::TypeId& root)
    {
        add(root);
        while (!pending.empty())
        {
            Luau::Type* type = pending.back();
            pending.pop_back();
            visit(*type);
        }
    }

    void publish(Luau::TypeFun& alias)
    {
        for (Luau::GenericTypeDefinition& parameter : alias.typeParams)
        {
            add(parameter.ty);
            add(parameter.defaultValue);
        }
        for (Luau::GenericTypePackDefinition& parameter : alias.typePackParams)
        {
            add(parameter.tp);
            add(parameter.defaultValue);
        }
        publish(alias.type);
    }

private:
    std::vector<Luau::Type*> pending;

    void visit(Luau::Type& type)
    {
        if (auto* function = Luau::get_if<Luau::FunctionType>(&type.ty))
            visitFunction(&type, *function);
        else if (auto* table = Luau::get_if<Luau::TableType>(&type.ty))
        {
            table->level = {};
            table->scope = nullptr;
            addMembers(table->props, table->indexer);
            add(table->instantiatedTypeParams);
            add(table->instantiatedTypePackParams);
        }
        else if (auto* declared = Luau::get_if<Luau::ExternType>(&type.ty))
        {
            addMembers(declared->props, declared->indexer);
            add(declared->parent);
            add(declared->metatable);
        }
        else if (auto* either = Luau::get_if<Luau::UnionType>(&type.ty))
            add(either->options);
        else if (auto* both = Luau::get_if<Luau::IntersectionType>(&type.ty))
            add(both->parts);
        else if (auto* object = Luau::get_if<Luau::MetatableType>(&type.ty))
        {
            add(object->table);
            add(object->metatable);
        }
        else if (auto* call = Luau::get_if<Luau::TypeFunctionInstanceType>(&type.ty))
        {
            add(call->typeArguments);
            add(call->packArguments);
        }
        else if (auto* generic = Luau::get_if<Luau::GenericType>(&type.ty))
            generic->scope = nullptr;
    }

    void visitFunction(Luau::TypeId id, Luau::FunctionType& function)
    {
        function.level = {};
        add(function.generics);
        add(function.genericPacks);
        add(function.argTypes);
        add(function.retTypes);
        if (function.generics.empty() && function.genericPacks.empty())
        {
            Luau::GenericTypeFinder finder;
            finder.traverse(id);
            function.hasNoFreeOrGenericTypes = !finder.found;
        }
    }

    void addMembers(Luau::TableType::Props& members, std::optional<Luau::TableIndexer>& indexer)
    {
        for (auto& [name, member] : members)
        {
            add(member.readTy);
            add(member.writeTy);
        }
        if (indexer)
        {
            add(indexer->indexType);
            add(indexer->indexResultType);
        }
    }

    void add(Luau::TypeId& type)
    {
        type = Luau::follow(type);
        if (type->persistent)
            return;
        Luau::asMutable(type)->persistent = true;
        pending.push_back(Luau::asMutable(type));
    }

    void add(Luau::TypePackId& pack)
    {
        pack = Luau::follow(pack);
        if (pack->persistent)
            return;
        Luau::asMutable(pack)->persistent = true;
        if (auto* list = Luau::getMutable<Luau::TypePack>(pack))
        {
            add(list->head);
            add(list->tail);
        }
        else if (auto* variadic = Luau::getMutable<Luau::VariadicTypePack>(pack))
            add(variadic->ty);
        else if (auto* generic = Luau::getMutable<Luau::GenericTypePack>(pack))
            generic->scope = nullptr;
    }

    template<typename T>
    void add(std::optional<T>& item)
    {
        if (item)
            add(*item);
    }

    template<typename T>
    void add(std::vector<T>& items)
    {
        for (T& item : items)
            add(item);
    }
};

} // namespace

void publish(Luau::TypeId& type)
{
    Publisher().publish(type);
}

void publish(Luau::TypeFun& alias)
{
    Publisher().publish(alias);
}

} // namespace conductor
