#pragma once

#include <array>
#include <cstdint>

#include "heap/kernel/round.hpp"
#include "heap/kernel/zeroed_array.hpp"

namespace grundy::detail::kernel {

/// The codes (see `Classes`) of the recent common heaps, as bit planes: a row for every 8 codes, and
/// in it a byte for every heap. A heap with code c has bit c % 8 set in row c / 8; a rare heap has none.
///
///                heap n    n+1       n+2
///     row 0    00000100  00000000  00000000         codes 2, 15 and 8
///     row 1    00000000  10000000  00000001
///
/// Fix a move's take and one part: its other part moves along with the heap. So one load from row
/// r ^ (that part's row), at any distance, tells 32 heaps which codes of row r the move gives them.
class Planes {
public:
    static constexpr unsigned max_bound = 512;  ///< codes fit a byte
    static constexpr unsigned max_rows = max_bound / 16;

    /// A block of codes, each as its row and its bit.
    struct Codes {
        alignas(strip) std::array<std::uint8_t, block> rows;
        alignas(strip) std::array<std::uint8_t, block> bits;
    };

    /// Probes may look `window` heaps back, a multiple of a block, and a round may be as long.
    Planes(unsigned bound, std::int64_t window);

    /// Brings the planes up to the store's end, and makes room for the round.
    void begin_round(const Round& round);

    /// The codes, xor `offset`, of the block of heaps from `first`. Heaps that are rare or below 1 get no
    /// bit, and those from `known` on get any.
    static void encode(const Round& round, std::int64_t first, std::int64_t known, unsigned offset,
                       Codes& codes);

    [[nodiscard]] unsigned row_count() const { return row_count_; }
    [[nodiscard]] std::int64_t window() const { return window_; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    /// The byte of `heap` in row 0.
    [[nodiscard]] std::uint8_t* at(std::int64_t heap) const { return bytes_.data() + (heap - origin_); }

    /// Says that the guesses below heap `end` were right, so that their bytes can stay.
    void keep(std::int64_t end) { written_ = end; }

private:
    unsigned row_count_;
    std::int64_t window_;
    std::ptrdiff_t stride_;
    std::int64_t origin_;
    std::int64_t written_ = 0;
    ZeroedArray<std::uint8_t> bytes_;
};

}  // namespace grundy::detail::kernel
