#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Marking 16-bit values one by one, at a cycle each.
namespace grundy::detail::kernel {

[[nodiscard]] inline std::uint64_t load_four(const std::uint16_t* at) {
    std::uint64_t values = 0;
    std::memcpy(&values, at, sizeof values);
    return values;
}

/// With a stride, each of the four values goes to the marks of another heap.
template <typename Mark>
inline void mark_four(Mark* marks, std::uint64_t values, std::ptrdiff_t stride = 0) {
    marks[values & 0xFFFF] = 1;
    (marks + stride)[static_cast<std::uint32_t>(values) >> 16] = 1;
    (marks + 2 * stride)[values >> 32 & 0xFFFF] = 1;
    (marks + 3 * stride)[values >> 48] = 1;
}

}  // namespace grundy::detail::kernel
