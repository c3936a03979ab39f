// Sends `new` and `delete` to mimalloc, as the analyzer spends much of its time in them.
//
// With MinGW and on macOS the C++ library is a shared one that may keep its own `new`, and memory
// would pass from one allocator to the other, so those targets keep the system's.
#if defined(__linux__) || defined(_MSC_VER)

#include <cstddef>
#include <new>

extern "C" void* mi_malloc(size_t size) noexcept;
extern "C" void mi_free(void* memory) noexcept;

// The standard defines the array and `nothrow` forms in terms of these.
void* operator new(size_t size)
{
    if (void* memory = mi_malloc(size))
        return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
    mi_free(memory);
}

void operator delete(void* memory, size_t) noexcept
{
    mi_free(memory);
}

#endif
