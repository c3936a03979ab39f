#include "requires.h"

#include "Luau/RequireTracer.h"

#include <algorithm>
#include <iterator>
#include <map>

namespace conductor
{
namespace
{

const Luau::AstExprCall* asRequire(const Luau::AstExpr* expression)
{
    auto* call = expression->as<Luau::AstExprCall>();
    auto* callee = call ? call->func->as<Luau::AstExprGlobal>() : nullptr;
    return callee && callee->name == "require" && call->args.size == 1 ? call : nullptr;
}

std::optional<std::string_view> stringIn(const Luau::AstExpr* expression)
{
    auto* literal = expression->as<Luau::AstExprConstantString>();
    return literal ? std::optional(std::string_view(literal->value.data, literal->value.size)) : std::nullopt;
}

using NamedMove = std::optional<std::pair<Move, std::string_view>>;

NamedMove startOfPath(const Luau::AstExpr* expression)
{
    if (std::optional<std::string_view> path = stringIn(expression))
        return {{Move::String, *path}};
    auto* global = expression->as<Luau::AstExprGlobal>();
    if (global && global->name == "game")
        return {{Move::Game, {}}};
    if (global && global->name == "workspace")
        return {{Move::Workspace, {}}};
    if (global && global->name == "script")
        return {{Move::Script, {}}};
    return std::nullopt;
}

NamedMove stepOfPath(const Luau::AstExpr* expression)
{
    std::optional<std::string_view> name;
    if (auto* dotted = expression->as<Luau::AstExprIndexName>())
        name = dotted->index.value;
    else if (auto* bracketed = expression->as<Luau::AstExprIndexExpr>())
        name = stringIn(bracketed->index);
    if (name)
        return {{*name == "Parent" ? Move::Parent : Move::Index, *name}};

    auto* call = expression->as<Luau::AstExprCall>();
    name = call && call->self && call->args.size >= 1 ? stringIn(call->args.data[0]) : std::nullopt;
    if (!name)
        return std::nullopt;
    Luau::AstName method = call->func->as<Luau::AstExprIndexName>()->index;
    if (method == "GetService")
        return {{Move::Service, *name}};
    // A second argument to `FindFirstChild` may search all descendants.
    if (method == "WaitForChild" || (method == "FindFirstChild" && call->args.size == 1))
        return {{Move::Child, *name}};
    if (method == "FindFirstAncestor")
        return {{Move::Ancestor, *name}};
    return std::nullopt;
}

// Luau's tracer follows paths through locals and asks this about each step. It passes the answers
// around as module names, which here are the numbers of places.
struct PathResolver final : Luau::FileResolver
{
    const Paths& paths;
    std::vector<Luau::Location> stepsOutside;

    explicit PathResolver(const Paths& paths)
        : paths(paths)
    {
    }

    std::optional<Luau::SourceCode> readSource(const Luau::ModuleName&) override { return std::nullopt; }

    std::optional<Luau::ModuleInfo> resolveModule(const Luau::ModuleInfo* from, Luau::AstExpr* expression, const Luau::TypeCheckLimits&) override
    {
        if (NamedMove start = startOfPath(expression))
            return Luau::ModuleInfo{std::to_string(paths.move(paths.context, start->first, 0, borrow(start->second)))};

        NamedMove step = stepOfPath(expression);
        if (!step || !from || from->name.empty())
            return std::nullopt;
        uint32_t place = paths.move(paths.context, step->first, uint32_t(std::stoul(from->name)), borrow(step->second));
        if (!paths.exists(paths.context, place))
            stepsOutside.push_back(expression->location);
        return Luau::ModuleInfo{std::to_string(place)};
    }
};

struct UnknownImportEraser final : Luau::AstVisitor
{
    const std::function<bool(const Luau::AstExpr*)>& known;
    Luau::AstName any;
    // The locals in scope that hold a required module, innermost last, and whether each is known.
    std::vector<std::pair<Luau::AstName, bool>> imports;

    UnknownImportEraser(const std::function<bool(const Luau::AstExpr*)>& known, Luau::AstName any)
        : known(known)
        , any(any)
    {
    }

    bool visit(Luau::AstStatBlock* block) override
    {
        size_t outer = imports.size();
        for (Luau::AstStat* statement : block->body)
        {
            statement->visit(this);
            if (auto* local = statement->as<Luau::AstStatLocal>())
                for (size_t i = 0; i < local->vars.size && i < local->values.size; ++i)
                    if (const Luau::AstExprCall* call = asRequire(local->values.data[i]))
                        imports.emplace_back(local->vars.data[i]->name, known(call));
        }
        imports.resize(outer);
        return false;
    }

    bool visit(Luau::AstTypeReference* type) override
    {
        if (!type->prefix)
            return true;
        auto import = std::find_if(imports.rbegin(), imports.rend(), [&](const auto& entry) { return entry.first == *type->prefix; });
        if (import != imports.rend() && !import->second)
        {
            type->prefix.reset();
            type->prefixLocation.reset();
            type->name = any;
            type->hasParameterList = false;
            type->parameters = {};
        }
        return true;
    }

    bool visit(Luau::AstType*) override { return true; }
    bool visit(Luau::AstTypePack*) override { return true; }
};

} // namespace

Requires traceRequires(Luau::AstStatBlock* root, const Paths& paths)
{
    PathResolver resolver(paths);
    Luau::RequireTraceResult trace = Luau::traceRequires(&resolver, root, "", {});

    // In source order, so that modules are numbered the same way on every run.
    std::map<Luau::Position, std::pair<const Luau::AstExprCall*, uint32_t>> calls;
    for (const auto& [node, place] : trace.exprs)
        if (auto* call = node->as<Luau::AstExprCall>(); call && asRequire(call) && !place.name.empty())
            calls.emplace(call->location.begin, std::pair(call, uint32_t(std::stoul(place.name))));

    Requires found{{}, std::move(resolver.stepsOutside)};
    for (const auto& [position, entry] : calls)
        if (uint32_t module = paths.require(paths.context, entry.second); module != Paths::noModule)
            found.modules[entry.first] = found.modules[entry.first->args.data[0]] = module;
    return found;
}

const Luau::AstExpr* forwardedRequire(const Luau::AstStatBlock& root)
{
    std::vector<Luau::AstStat*> code;
    std::copy_if(root.body.begin(), root.body.end(), std::back_inserter(code), [](Luau::AstStat* s) { return !s->is<Luau::AstStatTypeAlias>(); });
    auto* result = code.empty() ? nullptr : code.back()->as<Luau::AstStatReturn>();
    if (!result || result->list.size != 1 || code.size() > 2)
        return nullptr;
    if (code.size() == 1)
        return asRequire(result->list.data[0]);

    auto* local = code[0]->as<Luau::AstStatLocal>();
    auto* returned = result->list.data[0]->as<Luau::AstExprLocal>();
    if (!local || !returned || local->values.size != 1 || returned->local != local->vars.data[0])
        return nullptr;
    return asRequire(local->values.data[0]);
}

void eraseUnknownImports(Luau::SourceModule& module, const std::function<bool(const Luau::AstExpr*)>& known)
{
    UnknownImportEraser eraser(known, module.names->getOrAdd("any"));
    module.root->visit(&eraser);
}

} // namespace conductor
