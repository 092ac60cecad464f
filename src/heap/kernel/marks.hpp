#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "heap/kernel/vector_ops.hpp"

// Marking splits one by one, at a cycle each. Marks are 32 bits wide, because stores of single bytes
// take twice as long.
namespace grundy::detail::kernel {

[[nodiscard]] inline std::uint64_t load_four(const Value* at) {
    std::uint64_t values = 0;
    std::memcpy(&values, at, sizeof values);
    return values;
}

/// With a stride, each of the four values goes to the marks of another heap.
inline void mark_four(std::uint32_t* marks, std::uint64_t values, std::ptrdiff_t stride = 0) {
    marks[values & 0xFFFF] = 1;
    (marks + stride)[static_cast<std::uint32_t>(values) >> 16] = 1;
    (marks + 2 * stride)[values >> 32 & 0xFFFF] = 1;
    (marks + 3 * stride)[values >> 48] = 1;
}

/// Marks `small[-a] ^ large[-a]` for each a from `first` to `last`.
inline void mark_parts(const Value* small, const Value* large, std::int64_t first, std::int64_t last,
                       std::uint32_t* marks) {
#pragma GCC unroll 2
    for (; first + 3 <= last; first += 4)
        mark_four(marks, load_four(small - first - 3) ^ load_four(large - first - 3));
    for (; first <= last; ++first) marks[small[-first] ^ large[-first]] = 1;
}

}  // namespace grundy::detail::kernel
