// Splits Cram boards of 64 bits into regions, with one board in each lane of a vector. Its plain twin is
// `CramRules::add_option`, which gives a region the same form.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "games/board/bits.hpp"
#include "grundy/types.hpp"

namespace grundy::detail {

/// The masks of one width of board.
struct CramFrame {
    static constexpr unsigned most_width = 7;

    unsigned width = 0;
    bits::Narrow first_column = 0;
    bits::Narrow square = 0;                          ///< the top rows, which can be transposed
    std::array<bits::Narrow, most_width> diagonal{};  ///< the cells (r, r + k) of those
};

/// Some boards, each as a sum of regions and a Nim heap.
struct CramSums {
    static constexpr std::size_t most_boards = 16;
    static constexpr std::size_t most_regions = most_boards * 32;

    std::array<bits::Narrow, most_regions> regions;  ///< board by board
    std::array<std::size_t, most_boards> ends;       ///< of each board's regions
    bits::Narrow odd_heaps = 0;                      ///< a bit for each board whose heap is 1, not 0
};

struct CramLanes {
    void (*split)(const CramFrame&, std::span<const bits::Narrow> boards, CramSums&);
    /// `cram_difficulty`, which gains by the processor's POPCNT.
    std::uint32_t (*difficulty)(bits::Narrow region, unsigned stride);
};

/// Null where the processor has no vectors that would gain.
[[nodiscard]] const CramLanes* cram_lanes();

}  // namespace grundy::detail
