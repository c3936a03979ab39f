// Loads a definitions file.
//
// `Frontend::loadDefinitionFile` copies every type twice, in time that is quadratic in the size of
// the file. Here the solver runs as it does there, and the types are then shared where they are.
#include "definitions.h"

#include "parse.h"
#include "problems.h"
#include "publish.h"

#include "Luau/ConstraintGenerator.h"
#include "Luau/ConstraintSolver.h"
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

    Luau::GlobalTypes& globals = frontend.globals;
    for (auto& [global, type] : module->declaredGlobals)
    {
        publish(type);
        globals.globalScope->bindings[globals.globalNames.names->getOrAdd(global.c_str())] = Luau::Binding{type};
    }
    for (auto& [alias, type] : module->getModuleScope()->exportedTypeBindings)
    {
        publish(type);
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
