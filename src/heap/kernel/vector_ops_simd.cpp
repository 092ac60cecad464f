// Highway compiles this file once for each instruction set. Vectors are at most a strip of 32 bytes.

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

#if HWY_TARGET == HWY_SCALAR
using NibbleTable = std::array<std::uint8_t, 16>;
HWY_INLINE NibbleTable load_table(const std::uint8_t* from) {
    NibbleTable table;
    std::memcpy(table.data(), from, table.size());
    return table;
}
HWY_INLINE Bytes look_up(const NibbleTable& table, Bytes index) {
    return hn::Set(bytes, table[hn::GetLane(index) & 15]);
}
HWY_INLINE Bytes look_up_or_zero(const NibbleTable& table, Bytes index) {
    return hn::GetLane(index) == elsewhere ? hn::Zero(bytes) : look_up(table, index);
}
#else
using NibbleTable = Bytes;
HWY_INLINE NibbleTable load_table(const std::uint8_t* from) {
    return hn::LoadDup128(bytes, from);
}
// By the low nibble of an index below 128. x86 ignores the other bits by itself.
HWY_INLINE Bytes look_up(NibbleTable table, Bytes index) {
    constexpr bool ignores_high_bits = HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_EMU128;
    return hn::TableLookupBytes(table, ignores_high_bits ? index : hn::And(index, hn::Set(bytes, 15)));
}
HWY_INLINE Bytes look_up_or_zero(NibbleTable table, Bytes index) {
    return hn::TableLookupBytesOr0(table, index);
}
#endif

HWY_INLINE Bytes load_bytes(const std::uint8_t* at) {
    return hn::LoadU(bytes, at);
}

// GCC would otherwise repeat an unaligned load for each use, and copy each sum at each turn of a loop.
HWY_INLINE Bytes in_register(Bytes vector) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    asm("" : "+x"(vector.raw));
#endif
    return vector;
}

template <typename Tag>
HWY_INLINE std::uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> stored;
    hn::StoreMaskBits(tag, mask, stored.data());
    std::uint32_t bits = 0;
    std::memcpy(&bits, stored.data(), (hn::MaxLanes(tag) + 7) / 8);
    return bits;
}

void encode(const Value* values, Value dropped, Value offset, std::uint8_t* planes, std::uint8_t* columns) {
    constexpr hn::RebindToSigned<decltype(words)> signed_words;
    constexpr hn::Rebind<std::uint8_t, decltype(words)> narrow;
    const auto below = hn::Set(words, static_cast<Value>(dropped - 1));
    for (std::ptrdiff_t i = 0; i < block; i += word_lanes) {
        const auto value = hn::LoadU(words, values + i);
        const auto code = hn::Or(hn::And(below, value), hn::AndNot(below, hn::ShiftRight<1>(value)));
        const auto moved = hn::BitCast(signed_words, hn::Xor(code, hn::Set(words, offset)));
        hn::StoreU(hn::DemoteTo(narrow, moved), narrow, planes + i);
    }
    for (std::ptrdiff_t i = 0; i < block; i += byte_lanes) {
        const Bytes code = load_bytes(planes + i);
        hn::StoreU(hn::And(code, hn::Set(bytes, 15)), bytes, columns + i);
        hn::StoreU(hn::ShiftRight<4>(code), bytes, planes + i);
    }
}

HWY_INLINE Bytes in_plane(unsigned plane, Bytes planes, Bytes columns) {
    return hn::IfThenElse(hn::Eq(planes, hn::Set(bytes, static_cast<std::uint8_t>(plane))), columns,
                          hn::Set(bytes, elsewhere));
}

void write_planes(const std::uint8_t* planes, const std::uint8_t* columns, unsigned plane_count,
                  std::uint8_t* out, std::ptrdiff_t stride) {
    for (unsigned plane = 0; plane < plane_count; ++plane, out += stride)
        for (std::ptrdiff_t i = 0; i < strip; i += byte_lanes)
            hn::StoreU(in_plane(plane, load_bytes(planes + i), load_bytes(columns + i)), bytes, out + i);
}

// At column_scale * x + 16 * row + c: the mark that column c ^ x has in that row, or 0.
alignas(64) constexpr auto column_marks = [] {
    std::array<std::uint8_t, std::size_t{16} * column_scale> tables{};
    for (unsigned x = 0; x < 16; ++x)
        for (unsigned column = 0; column < 16; ++column)
            tables[column_scale * x + (column ^ x) / 8 * 16 + column] = 1 << (column ^ x) % 8;
    return tables;
}();

HWY_INLINE void merge_into(std::uint8_t* marks, Bytes more) {
    hn::StoreU(hn::Or(more, load_bytes(marks)), bytes, marks);
}

void mark_codes(const std::uint8_t* planes, const std::uint8_t* columns, unsigned plane_count,
                std::uint8_t* marks) {
    for (std::ptrdiff_t i = 0; i < block; i += byte_lanes) {
        const Bytes first = look_up(load_table(column_marks.data()), load_bytes(columns + i));
        const Bytes second = look_up(load_table(&column_marks[16]), load_bytes(columns + i));
        Bytes to_go = load_bytes(planes + i);
        for (std::size_t plane = 0; plane < plane_count; ++plane, to_go = hn::Sub(to_go, hn::Set(bytes, 1))) {
            const auto here = hn::Eq(to_go, hn::Zero(bytes));
            merge_into(marks + plane * marks_per_plane + i, hn::IfThenElseZero(here, first));
            merge_into(marks + plane * marks_per_plane + block + i, hn::IfThenElseZero(here, second));
        }
    }
}

// For 32 heaps and 16 codes a probe costs one unaligned load, two shuffles and two ors, which is
// what a core with AVX2 can do in one cycle.
template <int Heaps>
void gather(const std::uint8_t* origin, std::span<const Probe> probes, std::uint8_t* marks) {
    constexpr std::ptrdiff_t count = HWY_MIN(4, Heaps / byte_lanes);
    for (std::ptrdiff_t lane = 0; lane < Heaps; lane += count * byte_lanes) {
        // On Arm, g++ cannot inline a vector's constructor into that of a std::array.
        Bytes first[count];   // NOLINT(modernize-avoid-c-arrays)
        Bytes second[count];  // NOLINT(modernize-avoid-c-arrays)
        HWY_UNROLL(4)
        for (std::ptrdiff_t i = 0; i < count; ++i) first[i] = second[i] = hn::Zero(bytes);
        const std::uint8_t* const heaps = origin + lane;
        for (const Probe& probe : probes) {
            const NibbleTable first_bit = load_table(&column_marks[probe.column]);
            const NibbleTable second_bit = load_table(&column_marks[probe.column] + 16);
            const std::uint8_t* at = heaps + probe.offset;
            HWY_UNROLL(4)
            for (std::ptrdiff_t i = 0; i < count; ++i) {
                const Bytes columns = in_register(load_bytes(at + i * byte_lanes));
                first[i] = hn::Or(first[i], look_up_or_zero(first_bit, columns));
                second[i] = hn::Or(second[i], look_up_or_zero(second_bit, columns));
            }
        }
        HWY_UNROLL(4)
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            merge_into(marks + lane + i * byte_lanes, in_register(first[i]));
            merge_into(marks + block + lane + i * byte_lanes, in_register(second[i]));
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

void find_gaps(const std::uint8_t* marks, Gaps& gaps) {
    HWY_UNROLL(8)
    for (std::uint32_t& gap : gaps) {
        std::uint32_t full = 0;
        for (std::ptrdiff_t lane = 0; lane < strip; lane += byte_lanes, marks += byte_lanes)
            full |= bits_of(bytes, hn::Eq(hn::And(load_bytes(marks), load_bytes(marks + block)),
                                          hn::Set(bytes, 255)))
                    << lane;
        gap = ~full;
    }
}

}  // namespace

const VectorOps* ops_of_target() {
    static constexpr VectorOps ops = {encode,        write_planes,    mark_codes,    gather<block>,
                                      gather<strip>, count_full_rows, mark_unneeded, find_gaps};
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
