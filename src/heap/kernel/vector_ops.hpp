#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace grundy::detail::kernel {

/// The planes, and the sieve while it can, hold values in 16 bits.
using Value = std::uint16_t;

/// Heaps whose planes are written at once.
inline constexpr int strip = 32;
/// Heaps whose planes are read at once.
inline constexpr int block = 256;

/// A move as seen from every heap at once, for one plane of the codes that it can give.
struct Probe {
    std::int32_t offset = 0;   ///< from a heap's byte in plane 0 to the byte of the part that moves with it
    std::uint32_t column = 0;  ///< of the other part, times `column_scale`
};
/// Makes a probe's column the offset of its shuffle tables.
inline constexpr unsigned column_scale = 32;

/// In a plane, a heap whose code is not in it.
inline constexpr std::uint8_t elsewhere = 0x80;
/// The marks of 16 codes for a block of heaps: a row of bytes for the first 8 codes, and one for the others.
inline constexpr std::size_t marks_per_plane = std::size_t{2} * block;

/// A bit for each heap of a block that lacks a mark in one plane.
using Gaps = std::array<std::uint32_t, block / strip>;

/// The inner loops of the planes, compiled for the best instruction set of this CPU. See planes.hpp.
struct VectorOps {
    /// For a block of values: code = (value without the bit `dropped`) ^ `offset`; `planes` gets
    /// code / 16 and `columns` gets code % 16.
    void (*encode)(const Value* values, Value dropped, Value offset, std::uint8_t* planes,
                   std::uint8_t* columns);

    /// Writes a strip of codes into the first `plane_count` planes.
    void (*write_planes)(const std::uint8_t* planes, const std::uint8_t* columns, unsigned plane_count,
                         std::uint8_t* out, std::ptrdiff_t stride);

    /// Marks one code for each heap of a block.
    void (*mark_codes)(const std::uint8_t* planes, const std::uint8_t* columns, unsigned plane_count,
                       std::uint8_t* marks);

    /// Marks, in one plane, the codes that the probes give to a block, or to a strip, of heaps.
    /// `origin` is the byte of the first of those heaps in plane 0.
    using Gather = void (*)(const std::uint8_t* origin, std::span<const Probe> probes, std::uint8_t* marks);
    Gather gather_block;
    Gather gather_strip;

    /// For a strip of heaps, how many of the first `row_count` rows of marks are full without a gap.
    void (*count_full_rows)(const std::uint8_t* marks, unsigned row_count, std::uint8_t* out);

    /// For a block of heaps, each of which needs `full` whole rows and then the bits `partial`: sets the
    /// bits of `row` that are not needed.
    void (*mark_unneeded)(const std::uint8_t* full, const std::uint8_t* partial, unsigned row,
                          std::uint8_t* marks);

    void (*find_gaps)(const std::uint8_t* marks, Gaps& gaps);
};

[[nodiscard]] const VectorOps& vector_ops();

}  // namespace grundy::detail::kernel
