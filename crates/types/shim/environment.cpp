#include "environment.h"

#include "crash.h"
#include "definitions.h"
#include "flags.h"
#include "owner.h"
#include "roblox.h"

#include "Luau/BuiltinDefinitions.h"

namespace conductor
{

Environment::Environment(Luau::SolverMode solver)
    : frontend(solver, &files, &configs)
{
    Luau::registerBuiltinGlobals(frontend, frontend.globals);
}

// The first of `definitions` is Roblox's. On failure, `failed` is the index of the one at fault.
// The instances are borrowed for as long as modules are checked.
extern "C" Environment* conductor_environment_new(
    bool newSolver,
    Slice<Text> definitions,
    ClassNames classNames,
    Slice<Instance> instances,
    size_t* failed,
    Reporter reporter
) noexcept
{
    WorkingOn working(borrow("the type definitions"));
    return guarded(
        reporter,
        [&]() -> Environment*
        {
            setFlags();
            Luau::BlockSeries series(Owner::globals);
            Luau::UsingSeries numbering(series);
            auto environment = std::make_unique<Environment>(newSolver ? Luau::SolverMode::New : Luau::SolverMode::Old);
            Luau::Frontend& frontend = environment->frontend;
            Luau::Scope& globals = *frontend.globals.globalScope;
            for (size_t index = 0; index < definitions.size; ++index)
            {
                *failed = index;
                Luau::ModulePtr module = loadDefinitions(frontend, definitions.data[index], index == 0 ? "@roblox" : "@game", reporter);
                if (!module)
                    return nullptr;
                environment->definitions.push_back(std::move(module));
                if (index == 0)
                {
                    typeMethods(globals, classNames);
                    gatherEnums(globals);
                }
            }
            makeInstancesComparable(globals);
            environment->tree.emplace(frontend.globals, instances);
            return environment.release();
        }
    );
}

extern "C" void conductor_environment_free(Environment* environment) noexcept
{
    delete environment;
}

} // namespace conductor
