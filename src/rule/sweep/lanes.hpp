#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// Vector loops over columns of 32-bit or 64-bit lanes. They check nothing: sums and products wrap, and the
// plan uses the others only where interval analysis shows that they are defined.
namespace grundy::detail::rule {

enum class LaneOp : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    modulo,
    shift_left,
    shift_right,
    bit_and,
    bit_or,
    bit_xor,
    less,
    less_equal,
    equal,
    not_equal,
    minimum,
    maximum,
    select,  ///< a ? b : c
    gather,  ///< b[a - c[0]], where b is a table
};

/// How far past its last row a loop may read or write a column.
inline constexpr std::size_t lane_padding = 64;

/// `length` rows of a loop that come from one row outside it.
struct Segment {
    std::uint32_t row = 0;
    std::uint32_t length = 0;
};

template <typename Lane>
struct LaneKernels {
    void (*apply)(LaneOp op, std::size_t rows, Lane* out, const Lane* a, const Lane* b, const Lane* c);
    /// Copies the rows whose `keep` is not 0, and counts them.
    std::size_t (*compress)(std::size_t rows, Lane* out, const Lane* in, const Lane* keep);
    /// For each segment, in[row], in[row] + step, ...; the step is 0 or 1.
    void (*spread)(std::span<const Segment> segments, Lane* out, const Lane* in, Lane step);
};

/// For the best instructions of this processor.
void choose_kernels(LaneKernels<std::int32_t>& kernels);
void choose_kernels(LaneKernels<std::int64_t>& kernels);

}  // namespace grundy::detail::rule
