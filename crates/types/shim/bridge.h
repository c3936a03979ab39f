// The plain data that crosses to and from Rust. `src/shim/` mirrors each layout.
#pragma once

#include "Luau/Location.h"

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace conductor
{

template<typename T>
struct Slice
{
    const T* data;
    size_t size;

    const T* begin() const { return data; }
    const T* end() const { return data + size; }
};

using Text = Slice<char>;

inline std::string_view view(Text text)
{
    return {text.data, text.size};
}

inline Text borrow(std::string_view text)
{
    // An empty view may be null, which Rust's slices may not.
    return {text.empty() ? "" : text.data(), text.size()};
}

// Lines and byte columns, both counted from zero.
struct Range
{
    uint32_t startLine, startColumn, endLine, endColumn;
};

struct Reporter
{
    void* context;
    void (*callback)(void* context, Text kind, Range range, Text message);

    void report(std::string_view kind, const Luau::Location& at, std::string_view message) const
    {
        callback(context, borrow(kind), {at.begin.line, at.begin.column, at.end.line, at.end.column}, borrow(message));
    }
};

// Runs `work` so that no exception reaches Rust: one becomes a "Crash" report and an empty result.
template<typename Work>
auto guarded(const Reporter& reporter, Work work) noexcept -> decltype(work())
{
    try
    {
        return work();
    }
    catch (const std::exception& error)
    {
        reporter.report("Crash", {}, error.what());
    }
    catch (...)
    {
        reporter.report("Crash", {}, "an unknown exception");
    }
    return decltype(work())();
}

} // namespace conductor
