// Parses and checks one module. Rust decides the order, and hands each check its dependencies.
#include "crash.h"
#include "environment.h"
#include "knock_on.h"
#include "owner.h"
#include "parse.h"
#include "problems.h"
#include "requires.h"

#include "Luau/TimeTrace.h"
#include "Luau/TypeInfer.h"

namespace conductor
{

struct Parsed
{
    Luau::SourceModule source;
    Requires required;
};

// What a checked module offers to those that require it.
struct Interface
{
    Luau::ModulePtr module;
};

struct Settings
{
    // One of `Luau::Mode`. A comment such as `--!strict` overrides it.
    uint32_t mode;
    uint32_t instance;
    bool inPackage;
    double timeLimitSeconds;
    Slice<Text> globals;
    // By the numbers that `Paths::require` gave. A null one is `any`.
    Slice<const Interface*> dependencies;
};

namespace
{

struct Dependencies final : Luau::ModuleResolver
{
    const Requires& required;
    Slice<const Interface*> interfaces;

    Dependencies(const Requires& required, Slice<const Interface*> interfaces)
        : required(required)
        , interfaces(interfaces)
    {
    }

    const Interface* find(const Luau::AstExpr* require) const
    {
        auto found = required.modules.find(require);
        return found == required.modules.end() ? nullptr : interfaces.data[found->second];
    }

    // Without an answer, Luau keeps the declared result of `require`, which is `any`.
    std::optional<Luau::ModuleInfo> resolveModuleInfo(const Luau::ModuleName&, const Luau::AstExpr& require) override
    {
        if (!find(&require))
            return std::nullopt;
        return Luau::ModuleInfo{std::to_string(required.modules.at(&require))};
    }

    const Luau::ModulePtr getModule(const Luau::ModuleName& number) const override { return interfaces.data[std::stoul(number)]->module; }
    bool moduleExists(const Luau::ModuleName&) const override { return true; }
    std::string getHumanReadableModuleName(const Luau::ModuleName& number) const override { return getModule(number)->humanReadableName; }
};

Luau::ModulePtr solve(Environment& environment, const Luau::SourceModule& source, const Settings& settings, Dependencies& dependencies)
{
    Luau::Frontend& frontend = environment.frontend;
    const Luau::Binding any{frontend.builtinTypes->anyType};
    Luau::InternalErrorReporter ice;
    double deadline = Luau::TimeTrace::getClock() + settings.timeLimitSeconds;

    auto globals = std::make_shared<Luau::Scope>(frontend.globals.globalScope);
    for (Text global : settings.globals)
        if (Luau::AstName name = source.names->get(std::string(view(global)).c_str()); name.value)
            globals->bindings[name] = any;

    if (frontend.getLuauSolverMode() == Luau::SolverMode::Old)
    {
        Luau::TypeChecker checker(frontend.globals.globalScope, &dependencies, frontend.builtinTypes, &ice);
        checker.finishTime = deadline;
        // The old solver cannot cast an instance's own type to another class, so luau-lsp does the same.
        checker.prepareModuleScope = [&](const Luau::ModuleName&, const Luau::ScopePtr& scope)
        {
            for (const char* name : {"game", "script", "workspace"})
                scope->bindings[Luau::AstName(name)] = any;
        };
        return checker.check(source, *source.mode, globals);
    }

    auto bindScript = [&](const Luau::ModuleName&, const Luau::ScopePtr& scope)
    {
        scope->bindings[Luau::AstName("script")] = Luau::Binding{environment.tree->typeOf(settings.instance)};
    };
    Luau::TypeCheckLimits limits;
    limits.finishTime = deadline;
    Luau::Frontend::Stats stats;
    return Luau::check(
        source, *source.mode, {}, frontend.builtinTypes, Luau::NotNull{&ice}, Luau::NotNull<Luau::ModuleResolver>{&dependencies},
        Luau::NotNull<Luau::FileResolver>{&environment.files}, globals, frontend.globals.globalTypeFunctionScope, bindScript, {}, limits,
        /* recordJsonLog */ false, stats, {}
    );
}

// Frees all but the types that other modules can reach.
void keepOnlyInterface(Luau::Module& module)
{
    module.errors = {};
    module.scopes.clear();
    module.internalTypes.clear();
    module.defArena.allocator.clear();
    module.keyArena.allocator.clear();
    auto release = [](auto&... maps) { ((maps = std::decay_t<decltype(maps)>{nullptr}), ...); };
    release(
        module.astTypes, module.astTypePacks, module.astExpectedTypes, module.astOriginalCallTypes, module.astOverloadResolvedTypes,
        module.astForInNextTypes, module.astResolvedTypes, module.astResolvedTypePacks, module.astCompoundAssignResultTypes,
        module.astScopes, module.upperBoundContributors
    );
    // The new solver's types can point into the syntax, as a type function is compiled where it is used.
    if (!module.checkedInNewSolver)
    {
        module.root = nullptr;
        module.names.reset();
        module.allocator.reset();
    }
}

Interface* checkModule(Environment& environment, Parsed& parsed, const Settings& settings, const Reporter& reporter)
{
    Luau::BlockSeries series(Owner::firstModule + settings.instance);
    Luau::UsingSeries numbering(series);

    Luau::SourceModule& source = parsed.source;
    source.mode = source.mode.value_or(Luau::Mode(settings.mode));
    Dependencies dependencies(parsed.required, settings.dependencies);
    eraseUnknownImports(source, [&](const Luau::AstExpr* require) { return dependencies.find(require) != nullptr; });

    Luau::ModulePtr module = solve(environment, source, settings, dependencies);
    // What was found before the time ran out differs from run to run.
    if (module->timeout)
    {
        reporter.report("Timeout", {}, {});
        return nullptr;
    }
    if (source.mode != Luau::Mode::NoCheck)
        for (const Luau::TypeError& error : module->errors)
            if (!isKnockOn(error, parsed.required))
                reportError(reporter, error);
    // The old solver gives up on code that is too complex without building an interface.
    if (!module->returnType)
        return nullptr;

    // A package manager's link passes on a package's value, but not the types that it exports.
    if (const Luau::AstExpr* require = settings.inPackage ? forwardedRequire(*source.root) : nullptr)
    {
        const Interface* package = dependencies.find(require);
        if (!package)
            return nullptr;
        module->exportedTypeBindings.insert(package->module->exportedTypeBindings.begin(), package->module->exportedTypeBindings.end());
    }
    keepOnlyInterface(*module);
    return new Interface{std::move(module)};
}

} // namespace

// Returns null after reporting a syntax error. `name` is what messages call the module.
extern "C" Parsed* conductor_module_parse(Text name, Text source, Paths paths, Reporter reporter) noexcept
{
    WorkingOn working(name);
    return guarded(
        reporter,
        [&]() -> Parsed*
        {
            auto parsed = std::make_unique<Parsed>();
            Luau::ParseOptions options;
            // Without comments there is no `--!strict`.
            options.captureComments = true;
            if (!parse(source, options, parsed->source, reporter))
                return nullptr;
            parsed->source.name = parsed->source.humanReadableName = view(name);
            parsed->source.type = Luau::SourceCode::Module;
            parsed->required = traceRequires(parsed->source.root, paths);
            return parsed.release();
        }
    );
}

// Returns null when those that require the module should see `any`. The result refers to the
// environment and to the dependencies, but may be freed after them.
extern "C" Interface* conductor_module_check(Environment* environment, Parsed* parsed, Settings settings, Reporter reporter) noexcept
{
    WorkingOn working(borrow(parsed->source.name));
    return guarded(reporter, [&] { return checkModule(*environment, *parsed, settings, reporter); });
}

extern "C" void conductor_parsed_free(Parsed* parsed) noexcept
{
    delete parsed;
}

extern "C" void conductor_interface_free(Interface* checked) noexcept
{
    delete checked;
}

} // namespace conductor
