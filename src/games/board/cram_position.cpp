#include "games/board/cram_position.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "games/board/cram_reductions.hpp"

namespace grundy::detail {

Box box_around(std::span<const Cell> cells) {
    Cell first = cells.front();
    Cell last = first;
    for (const Cell cell : cells) {
        first = {std::min(first.row, cell.row), std::min(first.column, cell.column)};
        last = {std::max(last.row, cell.row), std::max(last.column, cell.column)};
    }
    return {first, last.row - first.row + 1, last.column - first.column + 1};
}

namespace cram_position {

namespace {

Position all_taken(std::size_t height, std::size_t width) {
    const std::size_t cells = height * width;
    Position board(header + ((cells + cells_per_word - 1) / cells_per_word),
                   std::numeric_limits<std::int64_t>::max());
    board[0] = static_cast<std::int64_t>(height);
    board[1] = static_cast<std::int64_t>(width);
    board.back() &= -bit(cells - 1);
    return board;
}

// Of the images that are no higher than wide.
Position least_image(std::span<const Cell> cells) {
    const Box box = box_around(cells);
    const std::size_t height = std::min(box.rows, box.columns);
    const std::size_t width = std::max(box.rows, box.columns);
    Position least = all_taken(height, width);
    Position image = least;
    const auto toggle_image = [&](unsigned symmetry) {
        for (const Cell cell : cells) {
            std::size_t row = cell.row - box.corner.row;
            std::size_t column = cell.column - box.corner.column;
            if ((symmetry & 4) != 0) std::swap(row, column);
            if ((symmetry & 2) != 0) row = height - 1 - row;
            if ((symmetry & 1) != 0) column = width - 1 - column;
            toggle(image, (row * width) + column);
        }
    };
    const Position blank = least;
    for (unsigned symmetry = box.rows > box.columns ? 4 : 0; symmetry < (box.rows < box.columns ? 4 : 8);
         ++symmetry) {
        image = blank;
        toggle_image(symmetry);
        if (image < least) least.swap(image);
    }
    return least;
}

Option regions_of_small_board(const Position& board) {
    const std::size_t width = columns(board);
    const auto stride = static_cast<unsigned>(width + 1);
    const bits::Narrow packed = ~bits::reversed(static_cast<bits::Narrow>(board[header]) << 1);
    bits::Narrow cells = 0;
    for (std::size_t row = 0; row < rows(board); ++row)
        cells |= ((packed >> (row * width)) & ((bits::Narrow{1} << width) - 1)) << (row * stride);

    Option parts;
    std::array<Cell, 64> members;
    for_each_cram_region(cells, stride, [&](bits::Narrow region) {
        std::size_t count = 0;
        for (; region != 0; region &= region - 1)
            members[count++] = {bits::lowest(region) / stride, bits::lowest(region) % stride};
        parts.push_back(least_image({members.data(), count}));
    });
    return parts;
}

Option regions_of_large_board(Position board) {
    const std::size_t height = rows(board);
    const std::size_t width = columns(board);
    Option parts;
    std::vector<Cell> members;
    const auto reach = [&](std::size_t row, std::size_t column) {
        // A step off the top or the left wraps round to a large number.
        if (row >= height || column >= width || !is_free(board, (row * width) + column)) return;
        toggle(board, (row * width) + column);
        members.push_back({row, column});
    };
    for (std::size_t start = 0; start < height * width; ++start) {
        members.clear();
        reach(start / width, start % width);
        for (std::size_t next = 0; next < members.size();) {
            const Cell cell = members[next++];
            reach(cell.row - 1, cell.column);
            reach(cell.row + 1, cell.column);
            reach(cell.row, cell.column - 1);
            reach(cell.row, cell.column + 1);
        }
        if (members.size() > 1) parts.push_back(least_image(members));
    }
    return parts;
}

}  // namespace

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

Option regions(const Position& board) {
    const bool is_small = rows(board) * (columns(board) + 1) < bits::width<bits::Narrow>;
    Option parts = is_small ? regions_of_small_board(board) : regions_of_large_board(board);
    std::sort(parts.begin(), parts.end());
    return parts;
}

}  // namespace cram_position

}  // namespace grundy::detail
