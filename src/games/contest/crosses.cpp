// Crosses and Crosses. A cross within two cells of another lets the opponent make three in a row,
// so until then play is on the runs of safe cells, and a run of L cells is heap L + 2 of 0.007.
//
// If three in a row can be made at once, only such a move wins, since the opponent could use the same cell.
// Otherwise a cross on cell i of a run of L leaves runs of i - 3 and L - i - 2, or none where that is
// negative. As heaps, the move takes 3 from L + 2 and leaves i - 1 and L - i, and heaps up to 2 have no move.
#include <algorithm>
#include <limits>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "game/layout.hpp"
#include "game/sequence.hpp"
#include "games/move_listing.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

constexpr std::int64_t longest_strip = std::numeric_limits<std::int64_t>::max() - 3;

// A position is the length and then the cell of each cross, counted from 1, left to right. The cells
// are negated so that positions compare as their drawings do.
class Strip {
public:
    explicit Strip(const Position& position) : length_(position[0]) {
        for (std::size_t i = 1; i < position.size(); ++i) crosses_.push_back(-position[i]);
    }

    [[nodiscard]] std::int64_t length() const { return length_; }
    [[nodiscard]] bool has_cross(std::int64_t cell) const {
        return std::binary_search(crosses_.begin(), crosses_.end(), cell);
    }
    [[nodiscard]] bool is_drawn() const { return length_ < 3; }
    [[nodiscard]] bool is_over() const {
        return std::any_of(crosses_.begin(), crosses_.end(),
                           [&](std::int64_t cell) { return has_cross(cell + 1) && has_cross(cell + 2); });
    }

    /// The cells that make three in a row at once, ascending.
    [[nodiscard]] std::vector<std::int64_t> finishing_cells() const {
        std::vector<std::int64_t> cells;
        for (const std::int64_t cell : crosses_) {
            if (has_cross(cell + 1)) cells.insert(cells.end(), {cell - 1, cell + 2});
            if (has_cross(cell + 2)) cells.push_back(cell + 1);
        }
        std::erase_if(cells, [&](std::int64_t cell) { return cell < 1 || cell > length_; });
        std::sort(cells.begin(), cells.end());
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

    /// The runs of cells that are at least three away from every cross.
    [[nodiscard]] std::vector<Range> safe_runs() const {
        std::vector<Range> runs;
        std::int64_t first = 1;
        for (const std::int64_t cell : crosses_) {
            if (first <= cell - 3) runs.push_back({first, cell - 3});
            first = cell + 3;
        }
        if (first <= length_) runs.push_back({first, length_});
        return runs;
    }

private:
    std::int64_t length_;
    std::vector<std::int64_t> crosses_;
};

std::int64_t heap_of(const Range& run) {
    return run.last - run.first + 3;
}

Option with_cross(Position position, std::int64_t cell) {
    position.insert(std::upper_bound(position.begin() + 1, position.end(), -cell, std::greater()), -cell);
    return {std::move(position)};
}

class CrossesLayout final : public Layout {
public:
    using Layout::Layout;

    void paint(const Position& strip, std::int64_t /*offset*/, std::span<LayoutCell> cells) const override {
        for (std::size_t i = 1; i < strip.size(); ++i) cells[as_cell(-strip[i] - 1)].mark = CellMark::cross;
    }
};

class Crosses final : public Ruleset {
public:
    explicit Crosses(const GameSource& source) : heaps_(make_ruleset("0.007", {}, source.budget)) {}

    std::string name() const override { return "crosses"; }
    Traits describe() const override {
        return {.shape = {Shape::Kind::other, 0, "7 or '..X....'"},
                .is_board = true,
                .why_alone =
                    "crosses is played on one strip and ends at three in a row, so it has no sums and no "
                    "other convention; for those use 0.007, where an empty strip of n cells is heap n+2",
                .layout = [](const Position& strip) {
                    return row_layout<CrossesLayout>("track", "Pick a cell for your cross.", strip[0]);
                }};
    }

    Position parse(std::string_view text, Budget& /*budget*/) override {
        if (text.empty() || (text[0] >= '0' && text[0] <= '9') || text[0] == '-') {
            const std::int64_t length = parse_natural(text, "the length of a strip");
            if (length > longest_strip) fail_input("a strip has at most 2^63-4 cells");
            return {length};
        }
        Position position = {static_cast<std::int64_t>(text.size())};
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == 'X' || text[i] == 'x' || text[i] == '#')
                position.push_back(-static_cast<std::int64_t>(i + 1));
            else if (text[i] != '.')
                fail_input(
                    "the strip {} has {} in row 1, column {}: draw one row, with . for a free cell and X for "
                    "a cross",
                    quote(text), quote(text.substr(i, 1)), i + 1);
        }
        return position;
    }

    std::string format(const Position& position) const override {
        if (position.size() == 1) return std::to_string(position[0]);
        std::string drawing(position[0], '.');
        for (std::size_t i = 1; i < position.size(); ++i) drawing[-position[i] - 1] = 'X';
        return drawing;
    }

    std::string label(const Position& from, const Option& to) const override {
        return fmt::format("cell {}", -*std::mismatch(from.begin(), from.end(), to[0].begin()).second);
    }

    std::string explain(const Position& position, Budget& budget) override {
        const Strip strip(position);
        if (strip.is_drawn())
            return "Three in a row cannot be made on fewer than three cells: the game is a draw.";
        if (strip.is_over())
            return "The strip already has three in a row: the player who moved last has won.";
        if (!has_value(position))
            return "Three in a row can be made at once, and any other move lets the opponent make it.";
        std::vector<std::string> runs;
        for (const auto& run : strip.safe_runs())
            runs.push_back(fmt::format("cells {} to {} have the value {}", run.first, run.last,
                                       heaps_->evaluate({heap_of(run)}, budget).value));
        return fmt::format(
            "A cross within two cells of another lets the opponent make three in a row. So only the other "
            "cells count, each run of them is a game of its own, and the strip's value is the xor of theirs: "
            "{}.",
            runs.empty() ? "there is none" : join(runs, ", "));
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        const Strip strip(position);
        if (strip.is_over()) return;
        for (std::int64_t cell = 1; cell <= strip.length(); ++cell) {
            budget.tick(position.size());
            if (!strip.has_cross(cell)) visit(with_cross(position, cell));
        }
    }

    bool has_value(const Position& position) override {
        const Strip strip(position);
        return !strip.is_drawn() && (strip.is_over() || strip.finishing_cells().empty());
    }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        if (!has_value(position))
            fail_limit("the strip {} has a winner, but no value", quote(format(position)));
        const Strip strip(position);
        Evaluation total{.basis = Basis::theorem};
        if (strip.is_over()) return total;
        for (const auto& run : strip.safe_runs()) {
            const Evaluation found = heaps_->evaluate({heap_of(run)}, budget);
            total = {total.value ^ found.value, std::max(total.basis, found.basis)};
        }
        return total;
    }

    Outcome outcome(const Position& position, Nimber beside, Budget& budget) override {
        if (has_value(position)) return Ruleset::outcome(position, beside, budget);
        return {Strip(position).is_drawn() ? Winner::draw : Winner::first, Basis::theorem};
    }

    MoveList moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) override {
        const Strip strip(position);
        if (strip.is_drawn() || strip.is_over()) return {};
        auto cells = has_value(position) ? safe_cells_to(position, target, budget) : strip.finishing_cells();
        std::reverse(cells.begin(), cells.end());
        MoveListing moves(limit, position.size() + strip.length() / 8, budget);
        for (const auto cell : cells) moves.add([&] { return with_cross(position, cell); });
        return moves.finish();
    }

private:
    std::vector<std::int64_t> safe_cells_to(const Position& position, Nimber target, Budget& budget) {
        const Nimber change = evaluate(position, budget).value ^ target;
        std::vector<std::int64_t> cells;
        for (const auto& run : Strip(position).safe_runs()) {
            const Holding held(budget, static_cast<double>(heap_of(run)) * sizeof(Nimber),
                               "finding the winning cells");
            std::vector<Nimber> values(heap_of(run) + 1);
            heaps_->sequence()->read(0, values, budget);
            budget.tick(values.size());
            for (std::int64_t cell = run.first; cell <= run.last; ++cell)
                if ((values[cell - run.first] ^ values[run.last - cell]) == (values.back() ^ change))
                    cells.push_back(cell);
        }
        return cells;
    }

    std::shared_ptr<Ruleset> heaps_;
};

}  // namespace

void list_crosses(GameList& games) {
    games.push_back(
        {.info = {.name = "crosses",
                  .aliases = {"treblecross", "poj3537"},
                  .rules = "Both players put an X on a free cell; who completes any three side by side wins",
                  .example = "crosses '..X....X'"},
         .make = construct<Crosses>,
         .samples = {"crosses 3 4 5 6 7 8 9 11"},
         .absurd = {"crosses 1e18", "crosses 5e6", "crosses {.......X*50001}"}});
}

}  // namespace grundy::detail
