// Highway compiles this file once for each instruction set. Vectors are at most a strip of 32 bytes.

#include <bit>
#include <cstring>

#include "heap/kernel/vector_ops.hpp"

// These loops keep arrays of vectors, which vectors of unknown size do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heap/kernel/vector_ops_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::detail::kernel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint8_t, strip> bytes;
constexpr hn::CappedTag<Value, strip / 2> words;
constexpr std::ptrdiff_t byte_lanes = hn::MaxLanes(bytes);
constexpr std::ptrdiff_t word_lanes = hn::MaxLanes(words);
using Bytes = hn::Vec<decltype(bytes)>;
using NibbleArray = std::array<std::uint8_t, 16>;

#if HWY_TARGET == HWY_SCALAR
using NibbleTable = NibbleArray;
HWY_INLINE NibbleTable load_table(const NibbleArray& table) {
    return table;
}
HWY_INLINE Bytes look_up(const NibbleTable& table, Bytes index) {
    return hn::Set(bytes, table[hn::GetLane(index) & 15]);
}
#else
using NibbleTable = Bytes;
HWY_INLINE NibbleTable load_table(const NibbleArray& table) {
    return hn::LoadDup128(bytes, table.data());
}
// By the low nibble of an index below 128. x86 ignores the other bits by itself.
HWY_INLINE Bytes look_up(NibbleTable table, Bytes index) {
    constexpr bool ignores_high_bits = HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_EMU128;
    return hn::TableLookupBytes(table, ignores_high_bits ? index : hn::And(index, hn::Set(bytes, 15)));
}
#endif

HWY_INLINE Bytes load_bytes(const std::uint8_t* at) {
    return hn::LoadU(bytes, at);
}

template <typename Tag>
HWY_INLINE std::uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> stored{};
    hn::StoreMaskBits(tag, mask, stored.data());
    std::uint32_t bits = 0;
    std::memcpy(&bits, stored.data(), sizeof bits);
    return bits;
}

// Two strips share one test, and a hit marks the split in both. Hits wait in a queue, because a
// branch on each would be mispredicted.
void mark_filtered(const SplitLanes& splits, std::span<const std::int32_t> starts, const Filter& filter,
                   std::uint8_t* HWY_RESTRICT seen) {
    const NibbleTable table_a = load_table(filter.a);
    const NibbleTable table_b = load_table(filter.b);
    const NibbleTable table_c = load_table(filter.c);
    const ValueLanes small = splits.small;
    const ValueLanes large = splits.large;
    const auto passed = [&](std::ptrdiff_t at) HWY_ATTR {
        const Bytes outer = hn::Xor(load_bytes(small.outer + at), load_bytes(large.outer + at));
        const Bytes inner = hn::Xor(load_bytes(small.inner + at), load_bytes(large.inner + at));
        return hn::And(hn::And(look_up(table_a, outer), look_up(table_b, inner)),
                       look_up(table_c, hn::ShiftRight<4>(outer)));
    };

    struct Hits {
        std::uint32_t lanes;
        std::uint32_t pair;
    };
    std::array<Hits, max_filtered_strips / 2 * strip + 1> queue;
    Hits* end = queue.data();
    // Strip i goes with strip i + other. Of an odd number, the middle one is scanned twice.
    const std::size_t other = starts.size() / 2;
    for (std::size_t pair = 0; pair < starts.size() - other; ++pair) {
        const std::ptrdiff_t first = 1 - strip - std::ptrdiff_t{starts[pair]};
        const std::ptrdiff_t second = 1 - strip - std::ptrdiff_t{starts[pair + other]};
        std::uint32_t idle = 0;
        for (std::ptrdiff_t lane = 0; lane < strip; lane += byte_lanes) {
            const Bytes either = hn::Or(passed(first + lane), passed(second + lane));
            idle |= bits_of(bytes, hn::Eq(either, hn::Zero(bytes))) << lane;
        }
        *end = {~idle, static_cast<std::uint32_t>(pair)};
        end += ~idle != 0 ? 1 : 0;
    }
    for (const Hits* next = queue.data(); next != end; ++next) {
        const Hits hits = *next;
        const std::ptrdiff_t lane = std::countr_zero(hits.lanes) + 1 - strip;
        const std::ptrdiff_t first = lane - starts[hits.pair];
        const std::ptrdiff_t second = lane - starts[hits.pair + other];
        const unsigned first_xor = small.values[first] ^ large.values[first];
        const unsigned second_xor = small.values[second] ^ large.values[second];
        const std::uint32_t rest = hits.lanes & (hits.lanes - 1);
        *end = {rest, hits.pair};
        end += rest != 0 ? 1 : 0;
        seen[first_xor] = 1;
        seen[second_xor] = 1;
    }
}

std::ptrdiff_t find_xor(const Value* small, const Value* large, std::ptrdiff_t count, Value wanted) {
    const auto target = hn::Set(words, wanted);
    const auto matches = [&](std::ptrdiff_t i) HWY_ATTR {
        const std::ptrdiff_t at = 1 - word_lanes - i;
        return hn::Eq(hn::Xor(hn::LoadU(words, small + at), hn::LoadU(words, large + at)), target);
    };
    std::ptrdiff_t i = 0;
    for (; i + 4 * word_lanes <= count; i += 4 * word_lanes) {
        const std::array found = {matches(i), matches(i + word_lanes), matches(i + 2 * word_lanes),
                                  matches(i + 3 * word_lanes)};
        if (hn::AllFalse(words, hn::Or(hn::Or(found[0], found[1]), hn::Or(found[2], found[3])))) continue;
        std::uint64_t bits = 0;
        HWY_UNROLL(4)
        for (const auto mask : found) bits = bits << word_lanes | bits_of(words, mask);
        return i + 4 * word_lanes - static_cast<std::ptrdiff_t>(std::bit_width(bits));
    }
    while (i < count && (small[-i] ^ large[-i]) != wanted) ++i;
    return i;
}

void copy_reversed(const Value* from, Value* to, std::ptrdiff_t count) {
    std::ptrdiff_t i = 0;
    for (; i + word_lanes <= count; i += word_lanes)
        hn::StoreU(hn::Reverse(words, hn::LoadU(words, from + i)), words, to + (1 - word_lanes - i));
    for (; i < count; ++i) to[-i] = from[i];
}

void encode(const Value* values, Value dropped, Value offset, std::uint8_t* rows, std::uint8_t* bits) {
    constexpr hn::RebindToSigned<decltype(words)> signed_words;
    constexpr hn::Rebind<std::uint8_t, decltype(words)> narrow;
    const auto below = hn::Set(words, static_cast<Value>(dropped - 1));
    for (std::ptrdiff_t i = 0; i < block; i += word_lanes) {
        const auto value = hn::LoadU(words, values + i);
        const auto code = hn::Or(hn::And(below, value), hn::AndNot(below, hn::ShiftRight<1>(value)));
        const auto moved = hn::BitCast(signed_words, hn::Xor(code, hn::Set(words, offset)));
        hn::StoreU(hn::DemoteTo(narrow, moved), narrow, rows + i);
    }
    alignas(16) static constexpr NibbleArray powers = {1, 2, 4, 8, 16, 32, 64, 128};
    const NibbleTable power = load_table(powers);
    for (std::ptrdiff_t i = 0; i < block; i += byte_lanes) {
        const Bytes code = load_bytes(rows + i);
        hn::StoreU(look_up(power, hn::And(code, hn::Set(bytes, 7))), bytes, bits + i);
        hn::StoreU(hn::ShiftRight<3>(code), bytes, rows + i);
    }
}

template <int Heaps, bool Merge>
HWY_INLINE void spread(const std::uint8_t* rows, const std::uint8_t* bits, unsigned row_count,
                       std::uint8_t* out, std::ptrdiff_t stride) {
    for (std::ptrdiff_t i = 0; i < Heaps; i += byte_lanes) {
        const Bytes bit = load_bytes(bits + i);
        Bytes rows_to_go = load_bytes(rows + i);
        for (std::ptrdiff_t row = 0; row < static_cast<std::ptrdiff_t>(row_count); ++row) {
            std::uint8_t* at = out + row * stride + i;
            const Bytes here = hn::IfThenElseZero(hn::Eq(rows_to_go, hn::Zero(bytes)), bit);
            hn::StoreU(Merge ? hn::Or(here, load_bytes(at)) : here, bytes, at);
            rows_to_go = hn::Sub(rows_to_go, hn::Set(bytes, 1));
        }
    }
}

void write_rows(const std::uint8_t* rows, const std::uint8_t* bits, unsigned row_count, std::uint8_t* out,
                std::ptrdiff_t stride) {
    spread<strip, false>(rows, bits, row_count, out, stride);
}

void merge_rows(const std::uint8_t* rows, const std::uint8_t* bits, unsigned row_count, std::uint8_t* out) {
    spread<block, true>(rows, bits, row_count, out, block);
}

// bit_moves[x] moves bit i of a byte to bit i ^ x, by one look-up for each nibble.
alignas(16) constexpr auto bit_moves = [] {
    std::array<std::array<NibbleArray, 2>, 8> tables{};
    for (unsigned x = 0; x < 8; ++x)
        for (unsigned nibble = 0; nibble < 16; ++nibble)
            for (unsigned bit = 0; bit < 8; ++bit)
                tables[x][bit / 4][nibble] |= (nibble >> bit % 4 & 1) << (bit ^ x);
    return tables;
}();

template <std::size_t Count>
HWY_INLINE void move_bits(std::array<Bytes, Count>& sums, unsigned x) {
    const NibbleTable low = load_table(bit_moves[x][0]);
    const NibbleTable high = load_table(bit_moves[x][1]);
    HWY_UNROLL(8)
    for (Bytes& sum : sums)
        sum = hn::Or(look_up(low, hn::And(sum, hn::Set(bytes, 15))), look_up(high, hn::ShiftRight<4>(sum)));
}

// A probe costs one load and one or for each vector. The xor with the low bits of its code is a
// permutation within bytes, which the sums undergo once for each list, as in Horner's rule.
template <int Heaps>
void gather(const std::uint8_t* planes, std::ptrdiff_t stride, const ProbeSet& probes, unsigned row,
            std::uint8_t* out) {
    constexpr std::ptrdiff_t count = HWY_MIN(8, Heaps / byte_lanes);
    for (std::ptrdiff_t first = 0; first < Heaps; first += count * byte_lanes) {
        std::array<Bytes, count> sums;
        HWY_UNROLL(8)
        for (Bytes& sum : sums) sum = hn::Zero(bytes);
        unsigned moved_by = 0;
        for (unsigned low_bits = 8; low_bits-- > 0;) {
            if (probes[low_bits].empty()) continue;
            if (moved_by != 0) move_bits(sums, moved_by ^ low_bits);
            moved_by = low_bits;
            for (const Probe probe : probes[low_bits]) {
                const std::uint8_t* at =
                    planes + (first + static_cast<std::ptrdiff_t>(probe.row ^ row) * stride - probe.distance);
                HWY_UNROLL(8)
                for (std::ptrdiff_t i = 0; i < count; ++i)
                    sums[i] = hn::Or(sums[i], load_bytes(at + i * byte_lanes));
            }
        }
        if (moved_by != 0) move_bits(sums, moved_by);
        HWY_UNROLL(8)
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            std::uint8_t* at = out + first + i * byte_lanes;
            hn::StoreU(hn::Or(sums[i], load_bytes(at)), bytes, at);
        }
    }
}

void count_full_rows(const std::uint8_t* marks, unsigned row_count, std::uint8_t* out) {
    const Bytes full = hn::Set(bytes, 255);
    for (std::ptrdiff_t i = 0; i < strip; i += byte_lanes) {
        Bytes so_far = full;
        Bytes count = hn::Zero(bytes);
        for (std::size_t row = 0; row < row_count; ++row) {
            so_far = hn::And(so_far, load_bytes(marks + row * block + i));
            count = hn::Sub(count, hn::VecFromMask(bytes, hn::Eq(so_far, full)));
        }
        hn::StoreU(count, bytes, out + i);
    }
}

void mark_unneeded(const std::uint8_t* full, const std::uint8_t* partial, unsigned row, std::uint8_t* marks) {
    const Bytes here = hn::Set(bytes, static_cast<std::uint8_t>(row));
    for (std::ptrdiff_t i = 0; i < block; i += byte_lanes) {
        const Bytes rows = load_bytes(full + i);
        const Bytes needed = hn::Or(hn::VecFromMask(bytes, hn::Lt(here, rows)),
                                    hn::IfThenElseZero(hn::Eq(here, rows), load_bytes(partial + i)));
        hn::StoreU(hn::Not(needed), bytes, marks + i);
    }
}

int next_gap(const std::uint8_t* marks, int lane) {
    for (;; lane += byte_lanes) {
        const std::uint32_t full = bits_of(bytes, hn::Eq(load_bytes(marks + lane), hn::Set(bytes, 255)));
        if (const int run = std::countr_one(full); run < byte_lanes) return lane + run;
    }
}

}  // namespace

const VectorOps* ops_of_target() {
    static constexpr VectorOps ops = {mark_filtered,   find_xor,      copy_reversed, encode,
                                      write_rows,      merge_rows,    gather<block>, gather<strip>,
                                      count_full_rows, mark_unneeded, next_gap};
    return &ops;
}

}  // namespace grundy::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::detail::kernel {

HWY_EXPORT(ops_of_target);

const VectorOps& vector_ops() {
    return *HWY_DYNAMIC_DISPATCH(ops_of_target)();
}

}  // namespace grundy::detail::kernel
#endif
