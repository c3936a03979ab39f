#include "magic.h"

#include "Luau/ConstraintSolver.h"
#include "Luau/TypeInfer.h"

namespace conductor
{
namespace
{

using OldResult = Luau::WithPredicate<Luau::TypePackId>;

std::optional<std::string> firstLiteral(const Luau::AstExprCall& call)
{
    auto* literal = call.args.size > 0 ? call.args.data[0]->as<Luau::AstExprConstantString>() : nullptr;
    if (!literal)
        return std::nullopt;
    return std::string(literal->value.data, literal->value.size);
}

std::optional<Luau::TypeId> withoutParameters(const std::optional<Luau::TypeFun>& alias)
{
    if (!alias || !alias->typeParams.empty() || !alias->typePackParams.empty())
        return std::nullopt;
    return Luau::follow(alias->type);
}

struct Returning final : Luau::MagicFunction
{
    ResultRule rule;

    explicit Returning(ResultRule rule)
        : rule(std::move(rule))
    {
    }

    std::optional<OldResult> handleOldSolver(Luau::TypeChecker& checker, const Luau::ScopePtr&, const Luau::AstExprCall& call, OldResult) override
    {
        Luau::Module& module = *checker.currentModule;
        const Luau::AstExpr* subject = call.args.size > 0 ? call.args.data[0] : nullptr;
        if (call.self)
            subject = call.func->as<Luau::AstExprIndexName>()->expr;
        const Luau::TypeId* subjectType = subject ? module.astTypes.find(subject) : nullptr;

        std::optional<Luau::TypeId> result = rule({
            call, *checker.globalScope, module.internalTypes, checker.builtinTypes,
            subjectType ? std::optional(*subjectType) : std::nullopt,
            [&](Luau::TypeError error) { checker.reportError(error); },
        });
        if (!result)
            return std::nullopt;
        return OldResult{module.internalTypes.addTypePack({*result})};
    }

    bool infer(const Luau::MagicFunctionCallContext& context) override
    {
        Luau::ConstraintSolver& solver = *context.solver;
        std::optional<Luau::TypeId> result = rule({
            *context.callSite, *solver.rootScope, *solver.arena, solver.builtinTypes, Luau::first(context.arguments),
            [&](Luau::TypeError error) { solver.reportError(std::move(error)); },
        });
        if (result)
            Luau::asMutable(context.result)->ty.emplace<Luau::BoundTypePack>(solver.arena->addTypePack({*result}));
        return result.has_value();
    }
};

struct Narrowing final : Luau::MagicFunction
{
    std::optional<std::string> prefix;

    explicit Narrowing(std::optional<std::string> prefix)
        : prefix(std::move(prefix))
    {
    }

    static std::optional<std::string> testedName(const Luau::AstExprCall& call)
    {
        return call.args.size == 1 && call.func->is<Luau::AstExprIndexName>() ? firstLiteral(call) : std::nullopt;
    }

    static Luau::TypeError unknown(const Luau::AstExprCall& call, const std::string& name)
    {
        return {call.args.data[0]->location, Luau::UnknownSymbol{name, Luau::UnknownSymbol::Type}};
    }

    std::optional<Luau::TypeId> find(const Luau::Scope& scope, const std::string& name) const
    {
        return withoutParameters(prefix ? scope.lookupImportedType(*prefix, name) : scope.lookupType(name));
    }

    std::optional<OldResult> handleOldSolver(Luau::TypeChecker& checker, const Luau::ScopePtr&, const Luau::AstExprCall& call, OldResult) override
    {
        std::optional<std::string> name = testedName(call);
        std::optional<Luau::LValue> tested = name ? Luau::tryGetLValue(*call.func->as<Luau::AstExprIndexName>()->expr) : std::nullopt;
        if (!tested)
            return std::nullopt;

        std::optional<Luau::TypeId> type = find(*checker.globalScope, *name);
        if (!type)
        {
            checker.reportError(unknown(call, *name));
            return std::nullopt;
        }
        Luau::TypePackId result = checker.currentModule->internalTypes.addTypePack({checker.booleanType});
        return OldResult{result, {Luau::IsAPredicate{std::move(*tested), call.location, *type}}};
    }

    bool infer(const Luau::MagicFunctionCallContext& context) override
    {
        if (std::optional<std::string> name = testedName(*context.callSite); name && !find(*context.solver->rootScope, *name))
            context.solver->reportError(unknown(*context.callSite, *name));
        return false;
    }

    void refine(const Luau::MagicRefinementContext& context) override
    {
        std::optional<std::string> name = testedName(*context.callSite);
        if (!name || context.discriminantTypes.empty() || !context.discriminantTypes[0])
            return;
        if (std::optional<Luau::TypeId> type = find(*context.scope, *name))
            Luau::asMutable(*context.discriminantTypes[0])->ty.emplace<Luau::BoundType>(*type);
    }
};

} // namespace

std::optional<std::string> Call::literal() const
{
    return firstLiteral(syntax);
}

void Call::reject(Luau::TypeErrorData error) const
{
    report({syntax.args.data[0]->location, std::move(error)});
}

std::optional<Luau::TypeId> Call::classNamed(const std::string& name) const
{
    std::optional<Luau::TypeId> type = withoutParameters(scope.lookupType(name));
    if (!type)
        reject(Luau::UnknownSymbol{name, Luau::UnknownSymbol::Type});
    return type;
}

std::shared_ptr<Luau::MagicFunction> returning(ResultRule rule)
{
    return std::make_shared<Returning>(std::move(rule));
}

std::shared_ptr<Luau::MagicFunction> narrowing(std::optional<std::string> prefix)
{
    return std::make_shared<Narrowing>(std::move(prefix));
}

} // namespace conductor
