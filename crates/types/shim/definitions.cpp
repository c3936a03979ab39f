// Loads a definitions file.
//
// `Frontend::loadDefinitionFile` copies every type twice, in time that is quadratic in the size of
// the file. Here the solver runs as it does there, and the types are then shared where they are.
#include "definitions.h"

#include "parse.h"
#include "problems.h"

#include "Luau/ConstraintGenerator.h"
#include "Luau/ConstraintSolver.h"
#include "Luau/Instantiation.h"
#include "Luau/TypeChecker2.h"
#include "Luau/TypeInfer.h"

LUAU_FASTINT(LuauTypeInferIterationLimit)
LUAU_FASTINT(LuauTypeInferRecursionLimit)

namespace conductor
{
namespace
{

void solveWithOld(Luau::Frontend& frontend, const Luau::SourceModule& source, const Luau::ModulePtr& module)
{
    Luau::NullModuleResolver resolver;
    Luau::TypeChecker checker(frontend.globals.globalScope, &resolver, frontend.builtinTypes, &frontend.iceHandler);
    checker.currentModule = module;
    checker.normalizer.arena = &module->internalTypes;
    checker.unifierState.counters.recursionLimit = FInt::LuauTypeInferRecursionLimit;
    checker.unifierState.counters.iterationLimit = FInt::LuauTypeInferIterationLimit;

    auto scope = std::make_shared<Luau::Scope>(frontend.globals.globalScope);
    scope->returnType = frontend.builtinTypes->anyTypePack;
    scope->varargPack = frontend.builtinTypes->anyTypePack;
    module->scopes.emplace_back(source.root->location, scope);
    checker.checkBlock(scope, *source.root);
}

void solveWithNew(Luau::Frontend& frontend, const Luau::SourceModule& source, const Luau::ModulePtr& module)
{
    using Luau::NotNull;
    Luau::NullModuleResolver resolver;
    Luau::TypeCheckLimits limits;
    NotNull ice{&frontend.iceHandler};
    Luau::UnifierSharedState unifier{ice};
    unifier.counters.recursionLimit = FInt::LuauTypeInferRecursionLimit;
    unifier.counters.iterationLimit = FInt::LuauTypeInferIterationLimit;
    Luau::Normalizer normalizer{&module->internalTypes, frontend.builtinTypes, NotNull{&unifier}, Luau::SolverMode::New};
    Luau::TypeFunctionRuntime runtime{ice, NotNull{&limits}};
    Luau::DataFlowGraph flow = Luau::DataFlowGraphBuilder::build(source.root, NotNull{&module->defArena}, NotNull{&module->keyArena}, ice);

    module->checkedInNewSolver = true;
    Luau::ConstraintGenerator generator{
        module, NotNull{&normalizer}, NotNull{&runtime}, NotNull<Luau::ModuleResolver>{&resolver}, frontend.builtinTypes, ice,
        frontend.globals.globalScope, frontend.globals.globalTypeFunctionScope, nullptr, nullptr, NotNull{&flow}, {},
    };
    Luau::ConstraintSet constraints = generator.run(source.root);
    module->errors = std::move(constraints.errors);
    module->constraintGenerationDidNotComplete = generator.recursionLimitMet;

    Luau::ConstraintSolver solver{
        NotNull{&normalizer}, NotNull{&runtime}, module, NotNull<Luau::ModuleResolver>{&resolver}, {}, nullptr, NotNull{&flow},
        limits, std::move(constraints),
    };
    solver.run();
    module->errors.insert(module->errors.end(), solver.errors.begin(), solver.errors.end());
    module->scopes = std::move(generator.scopes);
    Luau::check(frontend.builtinTypes, NotNull{&runtime}, NotNull{&unifier}, NotNull{&limits}, nullptr, source, module.get());
}

// Leaves types as Luau's copies would: without forwarding links, tied to no scope, and persistent,
// which tells every later check not to change them.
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

Luau::ModulePtr loadDefinitions(Luau::Frontend& frontend, Text text, const std::string& name, const Reporter& reporter)
{
    Luau::SourceModule source;
    Luau::ParseOptions options;
    options.allowDeclarationSyntax = true;
    if (!parse(text, options, source, reporter))
        return nullptr;

    auto module = std::make_shared<Luau::Module>();
    module->name = module->humanReadableName = source.name = source.humanReadableName = name;
    source.mode = module->mode = Luau::Mode::Definition;
    module->allocator = source.allocator;
    module->names = source.names;
    module->root = source.root;
    if (frontend.getLuauSolverMode() == Luau::SolverMode::New)
        solveWithNew(frontend, source, module);
    else
        solveWithOld(frontend, source, module);

    for (const Luau::TypeError& error : module->errors)
        reportError(reporter, error);
    if (!module->errors.empty())
        return nullptr;

    Publisher publisher;
    Luau::GlobalTypes& globals = frontend.globals;
    for (auto& [global, type] : module->declaredGlobals)
    {
        publisher.publish(type);
        globals.globalScope->bindings[globals.globalNames.names->getOrAdd(global.c_str())] = Luau::Binding{type};
    }
    for (auto& [alias, type] : module->getModuleScope()->exportedTypeBindings)
    {
        publisher.publish(type);
        globals.globalScope->exportedTypeBindings[alias] = type;
    }
    // The old solver's types refer to neither scopes nor syntax, so modules can reuse that memory.
    if (!module->checkedInNewSolver)
    {
        module->scopes.clear();
        module->root = nullptr;
        module->names.reset();
        module->allocator.reset();
    }
    return module;
}

} // namespace conductor
