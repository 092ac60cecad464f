#pragma once

#include <algorithm>

#include "core/fail.hpp"
#include "game/layout.hpp"

// Games in which a move takes a pawn to a lower empty cell of a track. A position is the cells, ascending.
namespace grundy::detail {

/// Sorts the pawns' cells, which makes them a position. Throws InputError unless they are distinct cells.
inline void arrange_pawns(Position& cells, std::int64_t first_cell = 1) {
    std::sort(cells.begin(), cells.end());
    if (!cells.empty() && cells[0] < first_cell)
        fail_input("a pawn stands on cell {}, but cells are counted from {}", cells[0], first_cell);
    if (const auto shared = std::adjacent_find(cells.begin(), cells.end()); shared != cells.end())
        fail_input("two pawns stand on cell {}", *shared);
}

template <std::int64_t first_cell>
class PawnGame : public Ruleset {
public:
    Position parse(std::string_view text, Budget& budget) override {
        Position cells = Ruleset::parse(text, budget);
        arrange_pawns(cells, first_cell);
        return cells;
    }

    std::string label(const Position& from, const Option& to) const override {
        return fmt::format("cell {} to cell {}", cell_left(from, to), cell_filled(from, to));
    }

protected:
    static Traits pawn_traits(const char* example, const Theorem& theorem, const char* instructions) {
        return {.shape = {Shape::Kind::tuple, 0, example, first_cell, true},
                .theorem = theorem,
                .layout = [=](const Position& cells) {
                    return row_layout<Track>(first_cell == 0 ? "axis" : "track", instructions,
                                             std::min(cells.back() - first_cell, longest_row) + 1);
                }};
    }

    static Option after_move(Position cells, std::int64_t from, std::int64_t to) {
        std::erase(cells, from);
        cells.insert(std::lower_bound(cells.begin(), cells.end(), to), to);
        return {std::move(cells)};
    }

private:
    static std::int64_t cell_left(const Position& from, const Option& to) {
        return *std::mismatch(from.rbegin(), from.rend(), to[0].rbegin()).first;
    }
    static std::int64_t cell_filled(const Position& from, const Option& to) {
        return *std::mismatch(from.begin(), from.end(), to[0].begin()).second;
    }

    struct Track final : Layout {
        using Layout::Layout;

        void paint(const Position& pawns, std::int64_t /*offset*/,
                   std::span<LayoutCell> cells) const override {
            for (const std::int64_t pawn : pawns) cells[as_cell(pawn - first_cell)].mark = CellMark::token;
        }

        std::vector<Gesture> gestures(const Position& from, std::int64_t /*offset*/,
                                      const Option& to) const override {
            return {{{as_cell(cell_left(from, to) - first_cell), as_cell(cell_filled(from, to) - first_cell)},
                     to}};
        }
    };
};

}  // namespace grundy::detail
