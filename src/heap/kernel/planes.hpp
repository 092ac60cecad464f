#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "heap/kernel/round.hpp"
#include "heap/kernel/zeroed_array.hpp"

namespace grundy::detail::kernel {

/// The codes (see `Classes`) of the recent common heaps: a plane for every 16 codes, and in it a byte
/// for every heap. A heap with code c has its column c % 16 in plane c / 16, and `elsewhere` in the
/// others. A rare heap is elsewhere in all.
///
///                heap n   n+1   n+2   n+3
///     plane 0         2    15     .     .        codes 2, 15 and 19, then a rare heap
///     plane 1         .     .     3     .
///
/// Fix a move's take and one part: its other part moves along with the heap. So one load from plane
/// p ^ (that part's plane) tells 32 heaps which code of plane p the move gives them, if any, and
/// two byte shuffles turn that into their 16 bits of marks. Nothing is stored for a single move.
class Planes {
public:
    static constexpr unsigned max_bound = 512;  ///< codes fit a byte
    static constexpr unsigned max_count = max_bound / 32;

    /// A block of codes, each as its plane and its column.
    struct Codes {
        alignas(strip) std::array<std::uint8_t, block> planes;
        alignas(strip) std::array<std::uint8_t, block> columns;
    };

    /// Probes may look `window` heaps back, a multiple of a block, and a round may be as long.
    Planes(unsigned count, std::int64_t window);

    /// The move to a heap `distance` back and a part with this code, for the codes in `plane`.
    /// None if it would read a plane past the last, where no heap has its code.
    [[nodiscard]] std::optional<Probe> probe(std::int64_t distance, unsigned code, unsigned plane) const {
        const std::int64_t source = code / 16 ^ plane;
        if (source >= count_) return std::nullopt;
        return Probe{static_cast<std::int32_t>(source * stride_ - distance), code % 16 * column_scale};
    }

    /// Brings the planes up to the store's end, and makes room for the round.
    void begin_round(const Round& round);

    /// The codes, xor `offset`, of the block of heaps from `first`. Heaps that are rare or below 1 are in no
    /// plane, and those from `known` on in any.
    static void encode(const Round& round, std::int64_t first, std::int64_t known, unsigned offset,
                       Codes& codes);

    [[nodiscard]] unsigned count() const { return count_; }
    [[nodiscard]] std::int64_t window() const { return window_; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    /// The byte of `heap` in plane 0.
    [[nodiscard]] std::uint8_t* at(std::int64_t heap) const { return bytes_.data() + (heap - origin_); }

    /// Says that the guesses below heap `end` were right, so that their bytes can stay.
    void keep(std::int64_t end) { written_ = end; }

private:
    unsigned count_;
    std::int64_t window_;
    std::ptrdiff_t stride_;
    std::int64_t origin_;
    std::int64_t written_;
    ZeroedArray<std::uint8_t> bytes_;
};

}  // namespace grundy::detail::kernel
