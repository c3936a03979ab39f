// Luau's parser, with a bound on the depth of the tree.
#include "parse.h"

#include "flags.h"

#include "Luau/Frontend.h"
#include "Luau/Parser.h"

#include <algorithm>

namespace conductor
{
namespace
{

// The same as the parser's limit on its own recursion.
constexpr int maxDepth = 1000;

// The parser builds chains such as `a.b.c` and `1 + 2 + 3` in a loop, so its limit misses them.
struct DepthLimit : Luau::AstVisitor
{
    Luau::AstNode* entered = nullptr;
    Luau::AstNode* tooDeep = nullptr;
    int depth = 0;

    // A visitor is not told when it leaves a node, so each is entered again from within its visit.
    bool visit(Luau::AstNode* node) override
    {
        if (node == entered)
            return true;
        if (tooDeep)
            return false;
        if (depth == maxDepth)
        {
            tooDeep = node;
            return false;
        }
        entered = node;
        ++depth;
        node->visit(this);
        --depth;
        return false;
    }

    bool visit(Luau::AstType* node) override { return visit(static_cast<Luau::AstNode*>(node)); }
    bool visit(Luau::AstTypePack* node) override { return visit(static_cast<Luau::AstNode*>(node)); }
};

Luau::Location locationOfByte(std::string_view source, size_t offset)
{
    std::string_view before = source.substr(0, offset);
    // Without a line break, `npos + 1` is the start of the text.
    size_t column = offset - (before.rfind('\n') + 1);
    return {Luau::Position(unsigned(std::count(before.begin(), before.end(), '\n')), unsigned(column)), 1};
}

} // namespace

bool parse(Text source, const Luau::ParseOptions& options, Luau::SourceModule& module, const Reporter& reporter)
{
    setFlags();
    Luau::ParseResult result = Luau::Parser::parse(source.data, source.size, *module.names, *module.allocator, options);
    if (!result.errors.empty())
    {
        const Luau::ParseError& error = result.errors.front();
        bool tooDeep = Luau::startsWith(error.getMessage(), "Exceeded allowed");
        reporter.report(tooDeep ? "TooDeep" : "Mistake", error.getLocation(), error.getMessage());
        return false;
    }

    // Luau takes a zero byte for the end of the file, and would leave the rest unread.
    if (size_t zero = view(source).find('\0'); zero != std::string_view::npos)
    {
        reporter.report("Mistake", locationOfByte(view(source), zero), "Unexpected zero byte");
        return false;
    }

    DepthLimit limit;
    result.root->visit(&limit);
    if (limit.tooDeep)
    {
        reporter.report("TooDeep", limit.tooDeep->location, "Code is nested or chained more than " + std::to_string(maxDepth) + " levels deep");
        return false;
    }

    module.root = result.root;
    module.mode = Luau::parseMode(result.hotcomments);
    module.hotcomments = std::move(result.hotcomments);
    return true;
}

extern "C" void conductor_syntax_error(Text source, Reporter reporter) noexcept
{
    guarded(
        reporter,
        [&]
        {
            Luau::SourceModule module;
            parse(source, {}, module, reporter);
        }
    );
}

} // namespace conductor
