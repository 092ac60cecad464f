// Cram: a move places a domino on two free cells. It is Arc Kayles on the graph of those cells.
#include <algorithm>
#include <array>
#include <limits>

#include "core/fail.hpp"
#include "game/layout.hpp"
#include "games/board/cram_reductions.hpp"
#include "games/board/drawing.hpp"
#include "games/board/removal_game.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

// A Cram board as a Position: {rows, columns, words...}. The words hold one bit for each cell, set
// if it is taken, 63 to a word and the first cell highest, so that positions sort as their drawings do.
namespace cram_position {

constexpr std::size_t header = 2;
constexpr std::size_t cells_per_word = 63;

std::size_t rows(const Position& board) {
    return static_cast<std::size_t>(board[0]);
}
std::size_t columns(const Position& board) {
    return static_cast<std::size_t>(board[1]);
}
std::int64_t bit(std::size_t cell) {
    return std::int64_t{1} << (cells_per_word - 1 - (cell % cells_per_word));
}

bool is_free(const Position& board, std::size_t cell) {
    return (board[header + (cell / cells_per_word)] & bit(cell)) == 0;
}
/// Takes a free cell, or frees a taken one.
void toggle(Position& board, std::size_t cell) {
    board[header + (cell / cells_per_word)] ^= bit(cell);
}

Position all_taken(std::size_t height, std::size_t width) {
    const std::size_t cells = height * width;
    Position board(header + ((cells + cells_per_word - 1) / cells_per_word),
                   std::numeric_limits<std::int64_t>::max());
    board[0] = static_cast<std::int64_t>(height);
    board[1] = static_cast<std::int64_t>(width);
    board.back() &= -bit(cells - 1);
    return board;
}

// The cells, cropped and turned to the least of their images that are no higher than wide.
Position least_image(std::span<const BoardCell> cells) {
    const CellBox box = box_around(cells);
    const std::size_t height = std::min(box.rows, box.columns);
    const std::size_t width = std::max(box.rows, box.columns);
    const Position blank = all_taken(height, width);
    Position least = blank;
    Position image;
    for (unsigned symmetry = box.rows > box.columns ? 4 : 0; symmetry < (box.rows < box.columns ? 4 : 8);
         ++symmetry) {
        image = blank;
        for (const BoardCell cell : cells) {
            std::size_t row = cell.row - box.corner.row;
            std::size_t column = cell.column - box.corner.column;
            if ((symmetry & 4) != 0) std::swap(row, column);
            if ((symmetry & 2) != 0) row = height - 1 - row;
            if ((symmetry & 1) != 0) column = width - 1 - column;
            toggle(image, (row * width) + column);
        }
        if (image < least) least.swap(image);
    }
    return least;
}

/// The connected regions that have a move, ascending.
Option regions(Position board) {
    const std::size_t height = rows(board);
    const std::size_t width = columns(board);
    Option parts;
    std::vector<BoardCell> region;
    region.reserve(height * width);
    const auto reach = [&](std::size_t row, std::size_t column) {
        if (row >= height || column >= width || !is_free(board, (row * width) + column)) return;
        toggle(board, (row * width) + column);
        region.push_back({row, column});
    };
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            region.clear();
            reach(row, column);
            for (std::size_t next = 0; next < region.size();) {
                const BoardCell cell = region[next++];
                reach(cell.row - 1, cell.column);
                reach(cell.row + 1, cell.column);
                reach(cell.row, cell.column - 1);
                reach(cell.row, cell.column + 1);
            }
            if (region.size() > 1) parts.push_back(least_image(region));
        }
    }
    std::sort(parts.begin(), parts.end());
    return parts;
}

/// Of a board of one word: bit i is set if cell i is free.
bits::Narrow free_cells(const Position& board) {
    const bits::Narrow all = (bits::Narrow{1} << (rows(board) * columns(board))) - 1;
    return all & ~bits::reversed(static_cast<bits::Narrow>(board[header]) << 1);
}

/// `least_image`, of a region of a bitboard.
Position least_image(bits::Narrow region, unsigned stride) {
    const bits::Narrow whole_row = (bits::Narrow{1} << stride) - 1;
    region >>= bits::lowest(region) / stride * stride;
    std::size_t height = 0;
    bits::Narrow used_columns = 0;
    for (bits::Narrow rest = region; rest != 0; rest >>= stride, ++height) used_columns |= rest & whole_row;
    region >>= bits::lowest(used_columns);
    std::size_t width = bits::count(used_columns);

    // The rows end to end, in both orders. Reversing those gives the other two images.
    const auto images_of = [](bits::Narrow cells, std::size_t step, std::size_t lines, std::size_t length) {
        bits::Narrow down = 0;
        bits::Narrow up = 0;
        for (std::size_t line = 0; line < lines; ++line, cells >>= step) {
            const bits::Narrow bits_of_line = cells & ((bits::Narrow{1} << length) - 1);
            down |= bits_of_line << (line * length);
            up = (up << length) | bits_of_line;
        }
        const std::size_t unused = bits::width<bits::Narrow> - (lines * length);
        return std::max({down, up, bits::reversed(down) >> unused, bits::reversed(up) >> unused});
    };
    bits::Narrow most_free = height <= width ? images_of(region, stride, height, width) : 0;
    if (height >= width) {
        bits::Narrow turned = 0;
        for (std::size_t row = 0; row < height; ++row, region >>= stride)
            for (bits::Narrow rest = region & whole_row; rest != 0; rest &= rest - 1)
                turned |= bits::Narrow{1} << ((bits::lowest(rest) * height) + row);
        std::swap(height, width);
        most_free = std::max(most_free, images_of(turned, width, height, width));
    }
    const std::size_t cells = height * width;
    const bits::Narrow taken = ((bits::Narrow{1} << cells) - 1) ^ most_free;
    return {static_cast<std::int64_t>(height), static_cast<std::int64_t>(width),
            static_cast<std::int64_t>(taken << (cells_per_word - cells))};
}

/// Boards whose sum has the same game tree, of one that fits in a bitboard.
Option regions_of_small_board(const Position& board) {
    const std::size_t width = columns(board);
    const auto stride = static_cast<unsigned>(width + 1);
    const bits::Narrow packed = free_cells(board);
    bits::Narrow cells = 0;
    for (std::size_t row = 0; row < rows(board); ++row)
        cells |= ((packed >> (row * width)) & ((bits::Narrow{1} << width) - 1)) << (row * stride);

    Option parts;
    for_each_cram_region(cells, stride,
                         [&](bits::Narrow region) { parts.push_back(least_image(region, stride)); });
    return parts;
}

Position from_drawing(const Drawing& drawing) {
    Position board = all_taken(drawing.rows, drawing.columns);
    for (std::size_t cell = 0; cell < drawing.cells.size(); ++cell)
        if (drawing.cells[cell] == Drawing::free) toggle(board, cell);
    return board;
}

Drawing to_drawing(const Position& board) {
    Drawing drawing{.rows = rows(board), .columns = columns(board)};
    for (std::size_t cell = 0; cell < drawing.rows * drawing.columns; ++cell)
        drawing.cells += is_free(board, cell) ? Drawing::free : Drawing::taken;
    return drawing;
}

}  // namespace cram_position

class CramLayout final : public Layout {
public:
    using Layout::Layout;

    void paint(const Position& board, std::int64_t /*offset*/, std::span<LayoutCell> cells) const override {
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            if (!cram_position::is_free(board, cell)) cells[cell].mark = CellMark::blocked;
    }

    std::vector<Gesture> gestures(const Position& from, std::int64_t /*offset*/,
                                  const Option& to) const override {
        const std::vector<int> domino = changed_cells(from, to);
        return {{domino, to}, {{domino.at(1), domino[0]}, to}};
    }
};

std::unique_ptr<Layout> lay_out_cram(const Position& board) {
    return board_layout<CramLayout>("board", "Pick the two cells of your domino.", board[0], board[1]);
}

class Cram final : public RemovalGame {
public:
    Cram() : RemovalGame(Kayles::arc) {}

    std::string name() const override { return "cram"; }
    Traits describe() const override {
        return {.shape = {.kind = Shape::Kind::other, .example = "4x5"},
                .is_board = true,
                .layout = lay_out_cram};
    }

    Position parse(std::string_view text, Budget& budget) override {
        return cram_position::from_drawing(
            read_drawing(text, "rows by columns, as in 5x7, or a drawing, as in '..#/...'", budget));
    }

    std::string format(const Position& position) const override {
        const Drawing drawing = cram_position::to_drawing(position);
        if (drawing.cells.find(Drawing::taken) != std::string::npos) return drawing.text('/');
        return fmt::format("{}x{}", drawing.rows, drawing.columns);
    }

    std::string label(const Position& from, const Option& to) const override {
        const Drawing drawing = with_move(from, to);
        return fmt::format("cells {} and {}", drawing.cell_name(drawing.cells.find(Drawing::moved)),
                           drawing.cell_name(drawing.cells.rfind(Drawing::moved)));
    }

    std::string picture(const Position& from, const Option& to) const override {
        return with_move(from, to).text('\n') + "\n";
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        const std::size_t columns = cram_position::columns(position);
        const std::size_t cells = cram_position::rows(position) * columns;
        Option option{position};
        const auto place = [&](std::size_t first, std::size_t second) {
            if (!cram_position::is_free(position, second)) return;
            budget.tick(position.size());
            option[0] = position;
            cram_position::toggle(option[0], first);
            cram_position::toggle(option[0], second);
            visit(option);
        };
        for (std::size_t cell = 0; cell < cells; ++cell) {
            if (!cram_position::is_free(position, cell)) continue;
            if ((cell + 1) % columns != 0) place(cell, cell + 1);
            if (cell + columns < cells) place(cell, cell + columns);
        }
    }

    Option decompose(const Position& position) override {
        const bool is_small = cram_position::rows(position) * (cram_position::columns(position) + 1) <
                              bits::width<bits::Narrow>;
        if (!is_small) return components(position);
        Option parts = cram_position::regions_of_small_board(position);
        std::sort(parts.begin(), parts.end());
        return parts;
    }

    Option components(const Position& position) override { return cram_position::regions(position); }

    // The weights were fitted in misère play, on boards of 35 to 45 cells.
    std::size_t size(const Position& part, Budget& budget) override {
        if (part.size() > cram_position::header + 1) return Ruleset::size(part, budget);
        const std::size_t columns = cram_position::columns(part);
        const bits::Narrow cells = cram_position::free_cells(part);
        bits::Narrow last_column = 0;
        for (std::size_t row = 1; row <= cram_position::rows(part); ++row)
            last_column |= bits::Narrow{1} << ((row * columns) - 1);
        const bits::Narrow across = cells & (cells >> 1) & ~last_column;
        const unsigned squares = bits::count(across & (across >> columns));
        const unsigned dominoes = bits::count(across) + bits::count(cells & (cells >> columns));
        return (32 * dominoes) - (20 * squares);
    }

protected:
    std::vector<Piece> pieces(const Position& position) const override {
        const auto columns = static_cast<Vertex>(cram_position::columns(position));
        const auto cells = static_cast<Vertex>(cram_position::rows(position) * columns);
        std::vector<Edge> edges;
        std::vector<bool> taken(cells);
        for (Vertex cell = 0; cell < cells; ++cell) {
            taken[cell] = !cram_position::is_free(position, cell);
            if ((cell + 1) % columns != 0) edges.push_back({cell, cell + 1});
            if (cell + columns < cells) edges.push_back({cell, cell + columns});
        }
        return pieces_of(Adjacency(cells, edges, Adjacency::Direction::both), taken, columns);
    }

    Position after(Position position, std::span<const Vertex> removed) const override {
        for (const Vertex cell : removed) cram_position::toggle(position, cell);
        return position;
    }

private:
    static Drawing with_move(const Position& from, const Option& to) {
        Drawing drawing = cram_position::to_drawing(from);
        for (std::size_t cell = 0; cell < drawing.cells.size(); ++cell)
            if (cram_position::is_free(from, cell) && !cram_position::is_free(to[0], cell))
                drawing.cells[cell] = Drawing::moved;
        return drawing;
    }
};

}  // namespace

void list_cram(GameList& games) {
    games.push_back({.info = {.name = "cram",
                              .rules = "Place a domino on two free cells of a board",
                              .example = "cram 4x5"},
                     .make = construct<Cram>,
                     .samples = {"cram 1x1 1x7 3x3 2x4 ..#./..../#..."},
                     .absurd = {"cram 255x255", "cram 9x9", "cram 2x30000"}});
}

}  // namespace grundy::detail
