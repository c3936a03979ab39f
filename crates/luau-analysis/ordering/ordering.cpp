// Stands in for Luau's `TypedAllocator.cpp`, to record the number of each block of types.
#include "ordering.h"

#include "Luau/TypedAllocator.h"

#include <atomic>
#include <cstdlib>
#include <new>

namespace Luau
{
namespace
{

// Blocks are as long as a slot of the address space, so at most one starts in each slot.
constexpr int slotBits = 15;
constexpr uint64_t slotBytes = uint64_t(1) << slotBits;
constexpr int blocksPerOwnerBits = 22;

// For each slot, `number << slotBits | offset` of the block that starts in it, or zero. The slots
// of a 48-bit address space are split among tables that are made when needed and never freed.
using Entry = std::atomic<uint64_t>;
constexpr int tableBits = 16;
constexpr uint64_t tableSize = uint64_t(1) << tableBits;
constexpr uint64_t tableCount = uint64_t(1) << (48 - slotBits - tableBits);
std::atomic<Entry*> tables[tableCount];

thread_local BlockSeries* currentSeries = nullptr;

std::atomic<Entry*>& tableFor(uint64_t address)
{
    return tables[(address >> (slotBits + tableBits)) % tableCount];
}

Entry* findEntry(uint64_t address)
{
    Entry* table = tableFor(address).load(std::memory_order_acquire);
    return table ? &table[(address >> slotBits) % tableSize] : nullptr;
}

Entry* makeEntry(uint64_t address)
{
    if (!findEntry(address))
    {
        auto* table = static_cast<Entry*>(std::calloc(tableSize, sizeof(Entry)));
        Entry* none = nullptr;
        if (!tableFor(address).compare_exchange_strong(none, table))
            std::free(table);
    }
    return findEntry(address);
}

} // namespace

// No number is zero, which marks an empty slot.
BlockSeries::BlockSeries(uint32_t owner)
    : next((uint64_t(owner) + 1) << blocksPerOwnerBits)
{
}

UsingSeries::UsingSeries(BlockSeries& series)
    : outer(currentSeries)
{
    currentSeries = &series;
}

UsingSeries::~UsingSeries()
{
    currentSeries = outer;
}

uint64_t rankOf(const void* type) noexcept
{
    const uint64_t address = reinterpret_cast<uintptr_t>(type);
    const uint64_t slot = address - address % slotBytes;
    for (uint64_t candidate : {slot, slot - slotBytes})
    {
        const Entry* entry = findEntry(candidate);
        const uint64_t block = entry ? entry->load(std::memory_order_relaxed) : 0;
        const uint64_t place = address - (candidate + block % slotBytes);
        if (block != 0 && place < slotBytes)
            return block - block % slotBytes + place;
    }
    return address | uint64_t(1) << 63;
}

void* pagedAllocate(size_t size)
{
    void* block = ::operator new(size, std::nothrow);
    const uint64_t address = reinterpret_cast<uintptr_t>(block);
    if (block && currentSeries && size == slotBytes)
        if (Entry* entry = makeEntry(address))
            entry->store(currentSeries->next++ << slotBits | address % slotBytes, std::memory_order_relaxed);
    return block;
}

void pagedDeallocate(void* block, size_t size)
{
    if (Entry* entry = size == slotBytes ? findEntry(reinterpret_cast<uintptr_t>(block)) : nullptr)
        entry->store(0, std::memory_order_relaxed);
    ::operator delete(block);
}

// Only a debugging flag, which is never set, calls these.
void pagedFreeze(void*, size_t) {}
void pagedUnfreeze(void*, size_t) {}

} // namespace Luau
