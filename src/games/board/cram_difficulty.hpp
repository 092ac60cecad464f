#pragma once

#include <algorithm>
#include <cstdint>

#include "games/board/cram_reductions.hpp"

namespace grundy::detail {

/// Grows by about 100 each time that the search of a region doubles. Its rows must keep off the column of
/// zeros. The weights were fitted to the options searched on random boards of 30 to 35 cells.
template <typename Word>
[[nodiscard]] inline std::uint32_t cram_difficulty(Word region, unsigned stride) {
    const auto count = [](Word cells) { return static_cast<int>(bits::count(cells)); };
    const CramDegrees<Word> degrees(region, stride);
    const Word links = region & ~(degrees.one | degrees.at_least_three);
    const Word across = region & (region >> 1);
    const Word down = region & (region >> stride);
    const int upright = count(down);
    int total = 600 + (32 * count(across)) + (39 * upright) + (36 * count(degrees.at_least_three)) +
                (53 * count(degrees.four)) - (73 * count(across & (across >> stride))) -
                (12 * count(degrees.one)) + (25 * count(links & cram_neighbours(degrees.one, stride))) +
                (15 * (count(links & (links >> 1)) + count(links & (links >> stride))));

    // A neck that one or two dominoes cross will soon be cut, which gains most near the middle.
    int beside_one = 0;
    int beside_two = 0;
    int above = 0;
    for (Word rest = down; rest != 0; rest >>= stride) {
        const int crossing = count(rest & ((Word{1} << stride) - 1));
        const int smaller_side = std::min(above, upright - above - crossing);
        beside_one = std::max(beside_one, crossing == 1 ? smaller_side : 0);
        beside_two = std::max(beside_two, crossing <= 2 ? smaller_side : 0);
        above += crossing;
        total -= 5;
    }
    return static_cast<std::uint32_t>(total - (11 * beside_one) - (7 * beside_two));
}

}  // namespace grundy::detail
