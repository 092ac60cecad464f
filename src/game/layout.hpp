#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "game/sum.hpp"

// How positions are laid out as cells, and which cells are picked to make a move. A layout knows
// geometry alone: what is legal always comes from the ruleset's options.
namespace grundy::detail {

/// The most cells that a layout has in a single row, and along a side of a board.
inline constexpr std::int64_t longest_row = 100;
inline constexpr std::int64_t longest_board_side = 24;

enum class CellMark { absent, empty, token, blocked, cross, queen, poison };

struct LayoutCell {
    CellMark mark = CellMark::empty;
    std::int64_t beans = 0;  ///< in a bottle
    int turn = -1;           ///< the move that changed it last, if any
};

/// One way to make a move. All gestures on a layout have the same number of cells.
struct Gesture {
    std::vector<int> cells;             ///< in the order in which they are picked
    Option to;                          ///< in the order in which they lie
    std::vector<std::int64_t> offsets;  ///< of each of those on the layout; 0 where missing
};

struct LayoutPlan {
    std::string style;  ///< heap, strip, track, board; or, counting from 0, axis, plane, bottles, stairs
    std::string instructions;  ///< one sentence on how to move
    int rows = 1;
    int columns = 1;

    [[nodiscard]] std::vector<LayoutCell> empty_cells() const {
        return std::vector<LayoutCell>(static_cast<std::size_t>(rows) * columns);
    }
};

/// The place of one typed position, and of all that it splits into. Cells are numbered by rows.
class Layout {
public:
    explicit Layout(LayoutPlan plan) : plan_(std::move(plan)) {}
    virtual ~Layout() = default;

    [[nodiscard]] const LayoutPlan& plan() const { return plan_; }

    /// Marks the cells of a position that lies `offset` cells from the start.
    virtual void paint(const Position& position, std::int64_t offset, std::span<LayoutCell> cells) const = 0;
    /// Every way to pick the move from that position to `to`. By default it is the first cell that changes.
    [[nodiscard]] virtual std::vector<Gesture> gestures(const Position& from, std::int64_t offset,
                                                        const Option& to) const;

protected:
    /// The cells that a move which leaves one position marks anew, ascending.
    [[nodiscard]] std::vector<int> changed_cells(const Position& from, const Option& to) const;

private:
    LayoutPlan plan_;
};

/// For an index that is known to lie on a layout.
[[nodiscard]] inline int as_cell(std::int64_t index) {
    return static_cast<int>(index);
}

/// A layout of one row, and one of a board. Null where it would be empty or too large.
template <typename Kind>
[[nodiscard]] std::unique_ptr<Layout> row_layout(const char* style, const char* instructions,
                                                 std::int64_t length) {
    if (length < 1 || length > longest_row) return nullptr;
    return std::make_unique<Kind>(LayoutPlan{style, instructions, 1, as_cell(length)});
}
template <typename Kind>
[[nodiscard]] std::unique_ptr<Layout> board_layout(const char* style, const char* instructions,
                                                   std::int64_t rows, std::int64_t columns) {
    if (std::min(rows, columns) < 1 || std::max(rows, columns) > longest_board_side) return nullptr;
    return std::make_unique<Kind>(LayoutPlan{style, instructions, as_cell(rows), as_cell(columns)});
}

/// Null where the game has no layout, or the position is too large for one.
[[nodiscard]] std::unique_ptr<Layout> make_layout(const Part& start);

}  // namespace grundy::detail
