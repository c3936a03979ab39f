// Orders and hashes Luau's types by when they were made, not by their addresses.
//
// Luau keeps types in standard sets and maps, and walks them to build unions and to name recursive
// types. Addresses differ between runs, so its messages would, and now and then its verdicts.
// This header is forced into every file, so the specializations come before any use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace Luau
{

struct Type;
struct TypePackVar;

// Numbers the blocks of types that one piece of work allocates, whichever thread it runs on.
// Types that can meet must come from series with different owners.
struct BlockSeries
{
    explicit BlockSeries(uint32_t owner);

    uint64_t next;
};

// While one lives, the blocks that its thread allocates belong to `series`.
class UsingSeries
{
public:
    explicit UsingSeries(BlockSeries& series);
    ~UsingSeries();

    UsingSeries(const UsingSeries&) = delete;
    UsingSeries& operator=(const UsingSeries&) = delete;

private:
    BlockSeries* outer;
};

// The block's number and the place in it. Anything outside a numbered block is ranked by address.
uint64_t rankOf(const void* type) noexcept;

struct LessByRank
{
    bool operator()(const void* left, const void* right) const noexcept { return rankOf(left) < rankOf(right); }
};

struct HashByRank
{
    size_t operator()(const void* type) const noexcept { return size_t(rankOf(type)); }
};

} // namespace Luau

namespace std
{

template<> struct less<const Luau::Type*> : Luau::LessByRank {};
template<> struct less<const Luau::TypePackVar*> : Luau::LessByRank {};
template<> struct hash<const Luau::Type*> : Luau::HashByRank {};
template<> struct hash<const Luau::TypePackVar*> : Luau::HashByRank {};

} // namespace std
