// Cram on a bitboard: the reductions that keep the game tree, and the split into regions.
//
// Bit r * stride + c is set if cell (r, c) is free. The stride is more than the width, so a column
// of zeros keeps the rows apart, and the neighbours of bit i are i - 1, i + 1, i - stride, i + stride.
//
// A leaf is a cell with one neighbour, which is its stem. Options count as a set, so:
//
//   1. A stem needs only one leaf: a domino on either of two leaves strands the other.
//   2. A cell whose neighbours are all stems of other leaves can go. A domino on it does what one
//      on that stem's own leaf does, by induction.
//   3. Where a and d have no neighbours but b and c,    a b    they act as one leaf on b and one on c.
//      So a region may be cut between its two columns.  c d
#pragma once

#include "games/board/bits.hpp"

namespace grundy::detail {

template <typename Word>
[[nodiscard]] inline Word cram_neighbours(Word cells, unsigned stride) {
    return (cells << 1) | (cells >> 1) | (cells << stride) | (cells >> stride);
}

/// The cells by their number of neighbours.
template <typename Word>
struct CramDegrees {
    CramDegrees(Word cells, unsigned stride) {
        const Word left = cells << 1;
        const Word right = cells >> 1;
        const Word above = cells << stride;
        const Word below = cells >> stride;
        one = cells & (left ^ right ^ above ^ below) & ~((left | right) & (above | below));
        at_least_three = cells & ((left & right & (above | below)) | (above & below & (left | right)));
        four = cells & left & right & above & below;
    }

    Word one;
    Word at_least_three;
    Word four;
};

/// Applies rules 1 and 2, which also drop the cells that have no neighbour.
template <typename Word>
[[nodiscard]] inline Word without_spare_cells(Word cells, unsigned stride) {
    const Word leaves = CramDegrees<Word>(cells, stride).one;

    // Each stem keeps the first leaf that it finds: above, left, right, below.
    Word stems = cells & (leaves << stride);
    Word kept = stems >> stride;
    Word found = cells & (leaves << 1) & ~stems;
    kept |= found >> 1;
    stems |= found;
    found = cells & (leaves >> 1) & ~stems;
    kept |= found << 1;
    stems |= found;
    found = cells & (leaves >> stride) & ~stems;
    kept |= found << stride;
    stems |= found;

    const Word others = cells & ~(stems | kept);
    return stems | kept | (others & cram_neighbours(others, stride));
}

/// The left cells of the horizontal pairs that rule 3 cuts.
template <typename Word>
[[nodiscard]] inline Word cram_cuts(Word cells, unsigned stride) {
    // A cell and its right neighbour, with a wall to the left of the first or to the right of the second.
    const Word pairs = cells & (cells >> 1);
    const Word walled_left = pairs & ~(cells << 1);
    const Word walled_right = pairs & ~(cells >> 2);
    const Word above = cells << stride;
    const Word below = cells >> stride;
    const Word falling = walled_left & ~above & ((walled_right & ~(below >> 1)) >> stride);
    const Word rising = walled_right & ~(above >> 1) & ((walled_left & ~below) >> stride);
    const Word upper = falling | rising;
    return upper | (upper << stride);
}

/// Visits regions whose sum has the same game tree as `cells`. Each is connected and has a move.
template <typename Word, typename Visit>
inline void for_each_cram_region(Word cells, unsigned stride, const Visit& visit) {
    cells = without_spare_cells(cells, stride);
    const Word cuts = cram_cuts(cells, stride);
    const Word joined = cells & (cells >> 1) & ~cuts;
    for (Word rest = cells; rest != 0;) {
        Word region = rest & -rest;
        for (Word before = 0; region != before && region != rest;) {
            before = region;
            // The carry of an addition runs to the right end of each run of joined cells.
            region |= ((region & joined) + joined) ^ joined;
            region |= (region >> 1) & joined;
            region |= (region << stride) & rest;
            region |= (region >> stride) & rest;
        }
        rest ^= region;
        // A cut makes leaves, which may allow more reductions.
        if (cuts != 0 && (cram_neighbours(region, stride) & cells & ~region) != 0)
            for_each_cram_region(region, stride, visit);
        else
            visit(region);
    }
}

}  // namespace grundy::detail
