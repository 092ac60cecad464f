// Cram on a bitboard (see cram_reductions.hpp), as rules for the search.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "games/board/cram_reductions.hpp"
#include "games/board/piece.hpp"

namespace grundy::detail {

/// For regions at most `width` cells wide. A position is one region in canonical form: the least of
/// its mirror images and turns that fit that width, each shifted until its first cell is bit 0.
template <typename Word>
class CramRules {
public:
    using Position = Word;

    /// Whether a rectangle fits in a word, if its shorter side is the width.
    static bool fits(std::size_t width, std::size_t height) {
        return ((width + 1) * height) - 1 <= bits::width<Word>;
    }

    explicit CramRules(unsigned width)
        : stride_(width + 1), mirrored_(sizeof(Word)), transposed_(sizeof(Word)) {
        for (unsigned cell = 0; cell < bits::width<Word>; ++cell) {
            const unsigned row = cell / stride_;
            const unsigned column = cell % stride_;
            row_[cell] = static_cast<std::uint8_t>(row);
            if (column == width) guard_ |= Word{1} << cell;
            if (column == width || !fits(width, row + 1)) continue;
            add_image(mirrored_, cell, (row * stride_) + width - 1 - column);
            if (row >= width) continue;
            square_ |= Word{1} << cell;
            add_image(transposed_, cell, (column * stride_) + row);
        }
    }

    [[nodiscard]] unsigned stride() const { return stride_; }

    [[nodiscard]] std::uint64_t hash(Word region) const {
        if constexpr (sizeof(Word) > sizeof(bits::Narrow))
            return bits::low_half(region) + (bits::high_half(region) * 0xD6E8FEB86659FD93);
        else
            return region;
    }

    /// The weights were fitted to the positions searched on boards of 30 to 36 cells.
    [[nodiscard]] std::uint32_t difficulty(Word region) const {
        const CramDegrees<Word> degrees(region, stride_);
        const Word across = region & (region >> 1);
        const unsigned dominoes = bits::count(across) + bits::count(region & (region >> stride_));
        const unsigned squares = bits::count(across & (across >> stride_));
        const unsigned rows = row_[bits::highest(region)];
        return base_difficulty + (31 * dominoes) + (26 * bits::count(degrees.at_least_three)) +
               (39 * bits::count(degrees.four)) - (60 * squares) - (13 * bits::count(degrees.one)) -
               (14 * rows);
    }

    /// Dominoes between well-connected cells come first: they most often leave regions of known value.
    void options(Word region, OptionList<Word>& list) const {
        while ((region & guard_) != 0) region <<= 1;
        const CramDegrees<Word> degrees(region, stride_);
        const Word hubs = degrees.at_least_three;
        const Word inner = hubs & ~cram_neighbours(degrees.one, stride_);
        for (const int tier : {0, 1, 2}) {
            for (const unsigned step : {1U, stride_}) {
                const Word best = inner & (inner >> step);
                const Word good = hubs | (hubs >> step);
                const Word wanted = tier == 0 ? best : tier == 1 ? good & ~best : ~good;
                if (!add_dominoes(region, region & (region >> step) & wanted, step, list)) return;
            }
        }
    }

    /// Adds the board whose free cells are `cells`.
    bool add_option(Word cells, OptionList<Word>& list) const {
        for_each_cram_region(cells, stride_, [&](Word region) {
            const Word shifted = normalised(region);
            const Word turned = half_turn(region);
            if (shifted == turned && !has_centre(shifted)) return;
            list.add_part(std::min({shifted, turned, least_reflection(region)}));
        });
        return list.end_option();
    }

    /// Empty for a piece that does not fit.
    [[nodiscard]] Splitter<Word> splitter(const Piece& piece) const {
        if (piece.columns == 0) return {};
        const std::vector<BoardCell> cells = cells_of(piece);
        const CellBox box = box_around(cells);
        const bool is_turned = box.columns > box.rows;
        if (std::min(box.rows, box.columns) >= stride_ || !fits(stride_ - 1, std::max(box.rows, box.columns)))
            return {};
        std::vector<Word> bit_of;
        bit_of.reserve(cells.size());
        Word all = 0;
        for (const BoardCell cell : cells) {
            std::size_t row = cell.row - box.corner.row;
            std::size_t column = cell.column - box.corner.column;
            if (is_turned) std::swap(row, column);
            all |= bit_of.emplace_back(Word{1} << ((row * stride_) + column));
        }
        return
            [this, bit_of = std::move(bit_of), all](std::span<const Vertex> removed, OptionList<Word>& list) {
                Word rest = all;
                for (const Vertex vertex : removed) rest ^= bit_of[vertex];
                add_option(rest, list);
            };
    }

private:
    static constexpr unsigned base_difficulty = 200;

    /// For each byte of a word and each value of that byte, the image of its cells.
    using ImageTable = std::vector<std::array<Word, 256>>;

    bool add_dominoes(Word region, Word firsts, unsigned step, OptionList<Word>& list) const {
        for (; firsts != 0; firsts &= firsts - 1) {
            const Word first = firsts & -firsts;
            if (!add_option(region ^ first ^ (first << step), list)) return false;
        }
        return true;
    }

    static void add_image(ImageTable& table, unsigned cell, unsigned image) {
        for (unsigned byte = 0; byte < 256; ++byte)
            if (((byte >> (cell % 8)) & 1) != 0) table[cell / 8][byte] |= Word{1} << image;
    }

    static Word image_of(const ImageTable& table, Word cells) {
        Word image = 0;
#pragma GCC unroll 16
        for (unsigned byte = 0; byte < sizeof(Word); ++byte)
            image |= table[byte][static_cast<std::uint8_t>(cells >> (8 * byte))];
        return image;
    }

    static Word normalised(Word cells) { return cells >> bits::lowest(cells); }
    static Word half_turn(Word cells) { return normalised(bits::reversed(cells)); }
    static Word least_turn(Word cells) { return std::min(normalised(cells), half_turn(cells)); }

    [[nodiscard]] Word least_reflection(Word region) const {
        region >>= row_[bits::lowest(region)] * stride_;
        const Word mirrored = image_of(mirrored_, region);
        if ((region & ~square_) != 0) return least_turn(mirrored);
        return std::min({least_turn(mirrored), least_turn(image_of(transposed_, region)),
                         least_turn(image_of(transposed_, mirrored))});
    }

    // Of a region that a half turn maps to itself: whether a cell or a domino is its own image.
    // If none is, the second player answers each move with its image, and the value is 0.
    [[nodiscard]] bool has_centre(Word region) const {
        const unsigned last = bits::highest(region);
        const bool is_upright = last >= stride_ && (last - stride_) % 2 == 0;
        return ((region >> (last / 2)) & 1) != 0 ||
               (is_upright && ((region >> ((last - stride_) / 2)) & 1) != 0);
    }

    unsigned stride_;
    Word guard_ = 0;                                     ///< the column of zeros
    Word square_ = 0;                                    ///< the top rows, which can be transposed
    std::array<std::uint8_t, bits::width<Word>> row_{};  ///< of each bit
    ImageTable mirrored_;
    ImageTable transposed_;
};

}  // namespace grundy::detail
