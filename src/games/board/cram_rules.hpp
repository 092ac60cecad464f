// Cram on a bitboard (see cram_reductions.hpp), as rules for the search.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "games/board/cram_difficulty.hpp"
#include "games/board/cram_lanes.hpp"
#include "games/board/cram_reductions.hpp"
#include "games/board/cram_twins.hpp"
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
        : stride_(width + 1),
          mirrored_(sizeof(Word)),
          transposed_(sizeof(Word)),
          twins_(std::make_unique<CramTwins>(stride_)) {
        for (unsigned cell = 0; cell < bits::width<Word>; ++cell) {
            const unsigned row = cell / stride_;
            const unsigned column = cell % stride_;
            row_[cell] = static_cast<std::uint8_t>(row);
            if (column == width) guard_ |= Word{1} << cell;
            if (column == width || !fits(width, row + 1)) continue;
            add_image(mirrored_, cell, (row * stride_) + width - 1 - column);
            if (is_narrow && column == 0) frame_.first_column |= bits::Narrow{1} << cell;
            if (row >= width) continue;
            if (is_narrow && column >= row) frame_.diagonal[column - row] |= bits::Narrow{1} << cell;
            square_ |= Word{1} << cell;
            add_image(transposed_, cell, (column * stride_) + row);
        }
        frame_.width = width;
        frame_.square = static_cast<bits::Narrow>(square_);
    }

    [[nodiscard]] unsigned stride() const { return stride_; }
    [[nodiscard]] const CramFrame& frame() const { return frame_; }

    [[nodiscard]] CramTwins& twins() const
        requires std::is_same_v<Word, bits::Narrow>
    {
        return *twins_;
    }

    [[nodiscard]] std::uint64_t hash(Word region) const {
        if constexpr (sizeof(Word) > sizeof(bits::Narrow))
            return bits::low_half(region) + (bits::high_half(region) * 0xD6E8FEB86659FD93);
        else
            return region;
    }

    [[nodiscard]] std::uint32_t difficulty(Word region) const {
        if constexpr (is_narrow)
            if (lanes_ != nullptr) return lanes_->difficulty(framed(region), stride_);
        return cram_difficulty(framed(region), stride_);
    }

    /// Dominoes between well-connected cells come first: they most often leave regions of known value.
    void options(Word region, OptionList<Word>& list) const {
        region = framed(region);
        const CramDegrees<Word> degrees(region, stride_);
        const Word hubs = degrees.at_least_three;
        const Word inner = hubs & ~cram_neighbours(degrees.one, stride_);
        std::array<Word, 2 * bits::width<Word>> boards;
        std::size_t count = 0;
        for (const int tier : {0, 1, 2}) {
            for (const unsigned step : {1U, stride_}) {
                const Word best = inner & (inner >> step);
                const Word good = hubs | (hubs >> step);
                const Word wanted = tier == 0 ? best : tier == 1 ? good & ~best : ~good;
                for (Word firsts = region & (region >> step) & wanted; firsts != 0; firsts &= firsts - 1) {
                    const Word first = firsts & -firsts;
                    boards[count++] = region ^ first ^ (first << step);
                }
            }
        }
        add_options({boards.data(), count}, list);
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
    static constexpr bool is_narrow = std::is_same_v<Word, bits::Narrow>;

    /// For each byte of a word and each value of that byte, the image of its cells.
    using ImageTable = std::vector<std::array<Word, 256>>;

    void add_options(std::span<const Word> boards, OptionList<Word>& list) const {
        if constexpr (is_narrow) {
            CramSums sums;
            while (lanes_ != nullptr && !boards.empty()) {
                const std::size_t count = std::min(boards.size(), CramSums::most_boards);
                lanes_->split(frame_, boards.first(count), sums);
                if (!list.add_options(sums.regions.data(), {sums.ends.data(), count},
                                      [&](std::size_t board) { return (sums.odd_heaps >> board) & 1; }))
                    return;
                boards = boards.subspan(count);
            }
        }
        for (const Word board : boards)
            if (!add_option(board, list)) return;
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

    [[nodiscard]] Word framed(Word region) const {
        while ((region & guard_) != 0) region <<= 1;
        return region;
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
    std::unique_ptr<CramTwins> twins_;
    CramFrame frame_;
    const CramLanes* lanes_ = cram_lanes();
};

}  // namespace grundy::detail
