#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace grundy::detail::kernel {

/// The vector kernels hold values in 16 bits.
using Value = std::uint16_t;

/// Splits that are filtered at once, and heaps whose planes are written at once.
inline constexpr int strip = 32;
/// Heaps whose planes are read at once.
inline constexpr int block = 256;

/// The same heaps in three arrays. A filter reads a value's low 11 bits from two bytes:
///
///     value  . . . . . c c c b b b b a a a a        outer  0 c c c a a a a
///                                                   inner  0 0 0 0 b b b b
struct ValueLanes {
    const Value* values = nullptr;
    const std::uint8_t* outer = nullptr;
    const std::uint8_t* inner = nullptr;
};

[[nodiscard]] constexpr std::uint8_t outer_byte(unsigned value) {
    return (value & 15) | (value >> 4 & 0x70);
}
[[nodiscard]] constexpr std::uint8_t inner_byte(unsigned value) {
    return value >> 4 & 15;
}

/// The splits of one number: the parts of split `a` are at `small[-a]` and `large[-a]`.
struct SplitLanes {
    ValueLanes small;
    ValueLanes large;
};

/// Passes a value where `a[aaaa] & b[bbbb] & c[ccc]` is not 0. Each of the 8 bits stands for one
/// group of 16 values, and `a` says which values of the group are wanted.
struct alignas(16) Filter {
    std::array<std::uint8_t, 16> a{};
    std::array<std::uint8_t, 16> b{};
    std::array<std::uint8_t, 16> c{};
};

/// The most strips that `mark_filtered` takes at once.
inline constexpr std::size_t max_filtered_strips = 256;

/// A move as seen from every heap n at once: it gives the code of heap `n - distance`, xor `code`.
struct Probe {
    std::int32_t distance = 0;
    std::uint32_t row = 0;  ///< code / 8
};

/// Probes by their code % 8.
using ProbeSet = std::array<std::vector<Probe>, 8>;

/// The inner loops, compiled for the best instruction set of this CPU. planes.hpp explains rows.
struct VectorOps {
    /// Sets `seen[x] = 1` for the xor x of each split from `start` to `start + 31`, for each of the
    /// `starts`, that `filter` passes, and for some more of those splits.
    void (*mark_filtered)(const SplitLanes& splits, std::span<const std::int32_t> starts,
                          const Filter& filter, std::uint8_t* seen);

    /// The least i below `count` with `small[-i] ^ large[-i] == wanted`, or `count`.
    std::ptrdiff_t (*find_xor)(const Value* small, const Value* large, std::ptrdiff_t count, Value wanted);

    /// `to[-i] = from[i]` for i below `count`.
    void (*copy_reversed)(const Value* from, Value* to, std::ptrdiff_t count);

    /// For a block of values: code = (value without the bit `dropped`) ^ `offset`; `rows` gets
    /// code / 8 and `bits` gets 1 << code % 8.
    void (*encode)(const Value* values, Value dropped, Value offset, std::uint8_t* rows, std::uint8_t* bits);

    /// Writes a strip of heaps into each of `row_count` rows: its `bits` where `rows` names the row, else 0.
    void (*write_rows)(const std::uint8_t* rows, const std::uint8_t* bits, unsigned row_count,
                       std::uint8_t* out, std::ptrdiff_t stride);

    /// The same for a block, but or-ed into rows that are a block apart.
    void (*merge_rows)(const std::uint8_t* rows, const std::uint8_t* bits, unsigned row_count,
                       std::uint8_t* out);

    /// Ors into `out` the codes in `row` that the probes give to a block, or to a strip, of heaps.
    /// `planes` points at the first of those heaps in row 0.
    using Gather = void (*)(const std::uint8_t* planes, std::ptrdiff_t stride, const ProbeSet& probes,
                            unsigned row, std::uint8_t* out);
    Gather gather_block;
    Gather gather_strip;

    /// For a strip of heaps, how many of the first `row_count` rows, a block apart, are full without a gap.
    void (*count_full_rows)(const std::uint8_t* marks, unsigned row_count, std::uint8_t* out);

    /// For a block of heaps, each of which needs `full` whole rows and then the bits `partial`: sets the
    /// bits of `row` that are not needed.
    void (*mark_unneeded)(const std::uint8_t* full, const std::uint8_t* partial, unsigned row,
                          std::uint8_t* marks);

    /// The first heap of a block, from `lane` on, whose byte is not full, or `block`. Reads up to a
    /// strip past the block, which must be zero.
    int (*next_gap)(const std::uint8_t* marks, int lane);
};

[[nodiscard]] const VectorOps& vector_ops();

}  // namespace grundy::detail::kernel
