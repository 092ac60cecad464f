// Wythoff's game: take any amount from one of two heaps, or the same amount from both.
//
// The lost positions are (floor(d phi), floor(d phi) + d). They are found here without rounding: the
// smaller heap's Zeckendorf form ends in an even number of zeros, and one zero more gives the larger.
#include <algorithm>
#include <limits>

#include "core/fibonacci.hpp"
#include "game/layout.hpp"
#include "games/classical/outcome_theorem.hpp"
#include "games/classical/wythoff_values.hpp"
#include "games/move_listing.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

constexpr Theorem wythoff_theorem = {
    .credit = "Wythoff's theorem",
    .rule = "(a, b) -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, b)",
    .losing_if = "min(a, b) == beatty(abs(a - b), 1, 5, 2)"};

// The heap that makes a lost position with `heap`.
std::uint64_t wythoff_partner(std::int64_t heap) {
    const auto places = zeckendorf(heap);
    std::uint64_t partner = 0;
    for (const auto place : places) partner += fibonacci[places.back() % 2 == 0 ? place + 1 : place - 1];
    return partner;
}

// floor(difference * phi): the smaller heap of the lost position whose heaps differ by so much.
std::uint64_t wythoff_smaller_heap(std::int64_t difference) {
    if (difference == 0) return 0;
    std::uint64_t heap = 1;
    for (const auto place : zeckendorf(difference - 1)) heap += fibonacci[place + 1];
    return heap;
}

// A pair is a queen's distances from the bottom and from the left edge.
class QueenLayout final : public Layout {
public:
    using Layout::Layout;

    void paint(const Position& pair, std::int64_t /*offset*/, std::span<LayoutCell> cells) const override {
        cells[cell_of(pair)].mark = CellMark::queen;
    }

    [[nodiscard]] std::vector<Gesture> gestures(const Position& /*from*/, std::int64_t /*offset*/,
                                                const Option& to) const override {
        return {{{cell_of(to[0])}, to}};
    }

private:
    [[nodiscard]] int cell_of(const Position& pair) const {
        return (plan().rows - 1 - as_cell(pair[0])) * plan().columns + as_cell(pair[1]);
    }
};

std::unique_ptr<Layout> lay_out_queen(const Position& pair) {
    if (std::max(pair[0], pair[1]) >= longest_board_side) return nullptr;
    return board_layout<QueenLayout>("plane",
                                     "The queen's row and column are the two heaps. Pick a cell straight to "
                                     "her left, straight below her, or on her diagonal down to the left.",
                                     pair[0] + 1, pair[1] + 1);
}

class Wythoff final : public OutcomeTheorem<> {
public:
    std::string name() const override { return "wythoff"; }
    Traits describe() const override {
        return {.shape = {Shape::Kind::tuple, 2, "3,5"},
                .theorem = wythoff_theorem,
                // Gurvich and Ho: the game is miserable.
                .swap_positions = {{0, 0}, {0, 1}, {1, 0}, {1, 2}, {2, 1}, {2, 2}},
                .layout = lay_out_queen};
    }

    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return "Wythoff's theorem: the lost positions are (floor(d phi), floor(d phi) + d) for d >= 0, where "
               "phi is the golden ratio. Values other than 0 come from a table, or from the period of a row.";
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        const std::int64_t a = position[0];
        const std::int64_t b = position[1];
        for (std::int64_t take = std::max(a, b); take > 0; --take) {
            budget.tick();
            if (take <= a) visit({{a - take, b}});
            if (take <= b) visit({{a, b - take}});
            if (take <= a && take <= b) visit({{a - take, b - take}});
        }
    }

    bool has_value(const Position& position) override {
        const auto [a, b] = std::minmax(position[0], position[1]);
        return a <= last_quick_row || is_lost_pair(position) ||
               WythoffTable::steps(static_cast<double>(a) + 1, static_cast<double>(b) + 1) <
                   usual_table_steps / 100;
    }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        const auto [a, b] = std::minmax(position[0], position[1]);
        if (a == 0) return {static_cast<Nimber>(b), Basis::theorem};
        if (table_.holds(a, b) ? table_.at(a, b) == 0 : is_lost_pair(position)) return {0, Basis::theorem};
        if (!table_.holds(a, b) && is_by_period(a, b, budget)) return {rows_.at(a, b), Basis::period};
        table_.cover(a, b, budget);
        return {table_.at(a, b), Basis::computed};
    }

    std::optional<Period> period_along(const Position& origin, std::size_t axis,
                                       std::optional<std::int64_t> limit, Budget& budget) override {
        const std::int64_t a = origin[1 - axis];
        if (!rows_.prove(a, limit.value_or(std::numeric_limits<std::int64_t>::max()), budget))
            return std::nullopt;
        return rows_.period(a, budget);
    }

private:
    /// The periods of the rows up to here are proven in a moment.
    static constexpr std::int64_t last_quick_row = 60;

    bool is_by_period(std::int64_t a, std::int64_t b, Budget& budget) {
        constexpr std::int64_t columns_without_period = 1 << 16;
        return b > columns_without_period && rows_.prove(a, b / 2, budget);
    }

    // By Landman's bounds, only columns near the target can have that value.
    MoveList moves_in_far_row(const Position& position, Nimber target, std::size_t limit) const {
        const auto [a, b] = std::minmax(position[0], position[1]);
        std::vector<Option> options;
        const auto offer = [&, is_turned = position[0] > position[1]](std::int64_t row, std::int64_t column) {
            if (rows_.at(row, column) == target)
                options.push_back({is_turned ? Position{column, row} : Position{row, column}});
        };
        for (std::int64_t take = 1; take <= a; ++take) {
            offer(a - take, b);
            offer(a - take, b - take);
        }
        const __int128 last = std::min<__int128>(b - 1, __int128{target} + (__int128{2} * a));
        for (auto column = std::max<__int128>(0, __int128{target} - a); column <= last; ++column)
            offer(a, static_cast<std::int64_t>(column));
        return first_moves(std::move(options), limit);
    }

    static bool is_lost_pair(const Position& position) {
        return wythoff_partner(position[0]) == static_cast<std::uint64_t>(position[1]);
    }

    bool is_lost(const Position& position, Budget& /*budget*/) override { return is_lost_pair(position); }

    MoveList moves_to_value(const Position& position, Nimber target, std::size_t limit,
                            Budget& budget) override {
        const auto [small, large] = std::minmax(position[0], position[1]);
        if (small > 0) {
            if (is_by_period(small, large, budget)) return moves_in_far_row(position, target, limit);
            table_.cover(small, large, budget);
            return OutcomeTheorem::moves_to_value(position, target, limit, budget);
        }
        if (target >= static_cast<Nimber>(large)) return {};
        const auto heap = static_cast<std::int64_t>(target);
        return first_moves({Option{position[0] == 0 ? Position{0, heap} : Position{heap, 0}}}, limit);
    }

    // Each row, column and diagonal holds one lost position.
    MoveList winning_moves(const Position& position, std::size_t limit, Budget& /*budget*/) override {
        const std::int64_t a = position[0];
        const std::int64_t b = position[1];
        std::vector<Option> options;
        if (const auto heap = wythoff_partner(b); heap < static_cast<std::uint64_t>(a))
            options.push_back({{static_cast<std::int64_t>(heap), b}});
        if (const auto heap = wythoff_partner(a); heap < static_cast<std::uint64_t>(b))
            options.push_back({{a, static_cast<std::int64_t>(heap)}});
        const auto [small, large] = std::minmax(a, b);
        if (const auto heap = wythoff_smaller_heap(large - small); heap < static_cast<std::uint64_t>(small)) {
            const std::int64_t take = small - static_cast<std::int64_t>(heap);
            options.push_back({{a - take, b - take}});
        }
        return first_moves(std::move(options), limit);
    }

    WythoffTable table_;
    WythoffRows rows_;
};

}  // namespace

void list_wythoff(GameList& games) {
    games.push_back({.info = {.name = "wythoff",
                              .rules = "Take any amount from one of two heaps, or the same amount from both",
                              .example = "wythoff 3,5"},
                     .make = construct<Wythoff>,
                     .samples = {"wythoff 7,9", "wythoff 2,3 4,1"},
                     .absurd = {"wythoff 1e17,1e18", "wythoff 2500,2600 2,3", "wythoff 1,5e6 2,3"}});
}

}  // namespace grundy::detail
