#include <algorithm>
#include <type_traits>

#include "rule/sweep/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rule/sweep/lanes_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::detail::rule::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The compiler vectorises these loops for each target.
template <typename Lane, typename Function>
HWY_INLINE void each_row(std::size_t rows, Lane* HWY_RESTRICT out, const Lane* HWY_RESTRICT a,
                         const Lane* HWY_RESTRICT b, Function function) {
    for (std::size_t i = 0; i < rows; ++i) out[i] = static_cast<Lane>(function(a[i], b[i]));
}

template <typename Lane>
HWY_INLINE Lane floor_quotient(Lane a, Lane b) {
    // Vectors divide only floating-point numbers. Doubles are exact for 32 bits.
    using Divided = std::conditional_t<sizeof(Lane) == 4, double, Lane>;
    const auto quotient = static_cast<Lane>(static_cast<Divided>(a) / static_cast<Divided>(b));
    const Lane rest = a - quotient * b;
    return quotient - (static_cast<Lane>(rest != 0) & static_cast<Lane>((rest ^ b) < 0));
}

template <typename Lane>
void apply_lanes(LaneOp op, std::size_t rows, Lane* HWY_RESTRICT out, const Lane* HWY_RESTRICT a,
                 const Lane* HWY_RESTRICT b, const Lane* HWY_RESTRICT c) {
    using Bits = std::make_unsigned_t<Lane>;
    static constexpr Lane top_bit = 8 * sizeof(Lane) - 1;
    switch (op) {
        case LaneOp::add:
            return each_row(rows, out, a, b, [](Bits x, Bits y) { return x + y; });
        case LaneOp::subtract:
            return each_row(rows, out, a, b, [](Bits x, Bits y) { return x - y; });
        case LaneOp::multiply:
            return each_row(rows, out, a, b, [](Bits x, Bits y) { return x * y; });
        case LaneOp::divide:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return floor_quotient(x, y); });
        case LaneOp::modulo:
            return each_row(rows, out, a, b, [](Lane x, Lane y) {
                return static_cast<Bits>(x) - static_cast<Bits>(floor_quotient(x, y)) * static_cast<Bits>(y);
            });
        case LaneOp::shift_left:
            return each_row(rows, out, a, b, [](Bits x, Bits y) { return x << (y & top_bit); });
        case LaneOp::shift_right:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x >> (y < top_bit ? y : top_bit); });
        case LaneOp::bit_and:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x & y; });
        case LaneOp::bit_or:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x | y; });
        case LaneOp::bit_xor:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x ^ y; });
        case LaneOp::less:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x < y; });
        case LaneOp::less_equal:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x <= y; });
        case LaneOp::equal:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x == y; });
        case LaneOp::not_equal:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x != y; });
        case LaneOp::minimum:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x < y ? x : y; });
        case LaneOp::maximum:
            return each_row(rows, out, a, b, [](Lane x, Lane y) { return x < y ? y : x; });
        case LaneOp::select:
            for (std::size_t i = 0; i < rows; ++i) out[i] = c[i] ^ ((b[i] ^ c[i]) & -static_cast<Lane>(a[i] != 0));
            return;
        case LaneOp::gather:
            for (std::size_t i = 0; i < rows; ++i) out[i] = b[a[i] - c[0]];
            return;
    }
}

template <typename Lane>
std::size_t compress_lanes(std::size_t rows, Lane* out, const Lane* in, const Lane* keep) {
    const hn::CappedTag<Lane, 16> tag;
    std::size_t count = 0;
    std::size_t row = 0;
    for (; row + hn::Lanes(tag) <= rows; row += hn::Lanes(tag)) {
        const auto kept = hn::Not(hn::Eq(hn::LoadU(tag, keep + row), hn::Zero(tag)));
        count += hn::CompressStore(hn::LoadU(tag, in + row), kept, tag, out + count);
    }
    for (; row < rows; ++row) {
        out[count] = in[row];
        count += keep[row] != 0 ? 1 : 0;
    }
    return count;
}

// Whole vectors are stored, and the next segment overwrites the excess.
template <typename Lane>
void spread_lanes(std::span<const Segment> segments, Lane* out, const Lane* in, Lane step) {
    using Bits = std::make_unsigned_t<Lane>;
    const hn::CappedTag<Bits, 16> tag;
    const auto offsets = step == 0 ? hn::Zero(tag) : hn::Iota(tag, 0);
    const auto stride = hn::Set(tag, static_cast<Bits>(step == 0 ? 0 : hn::Lanes(tag)));
    auto* target = reinterpret_cast<Bits*>(out);
    for (const Segment segment : segments) {
        auto values = hn::Add(hn::Set(tag, static_cast<Bits>(in[segment.row])), offsets);
        for (std::size_t i = 0; i < segment.length; i += hn::Lanes(tag), values = hn::Add(values, stride))
            hn::StoreU(values, tag, target + i);
        target += segment.length;
    }
}

void list_narrow_kernels(LaneKernels<std::int32_t>& kernels) {
    kernels = {apply_lanes<std::int32_t>, compress_lanes<std::int32_t>, spread_lanes<std::int32_t>};
}

void list_wide_kernels(LaneKernels<std::int64_t>& kernels) {
    kernels = {apply_lanes<std::int64_t>, compress_lanes<std::int64_t>, spread_lanes<std::int64_t>};
}

}  // namespace grundy::detail::rule::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::detail::rule {

HWY_EXPORT(list_narrow_kernels);
HWY_EXPORT(list_wide_kernels);

void choose_kernels(LaneKernels<std::int32_t>& kernels) {
    HWY_DYNAMIC_DISPATCH(list_narrow_kernels)(kernels);
}

void choose_kernels(LaneKernels<std::int64_t>& kernels) {
    HWY_DYNAMIC_DISPATCH(list_wide_kernels)(kernels);
}

}  // namespace grundy::detail::rule
#endif
