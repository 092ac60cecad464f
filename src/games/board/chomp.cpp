// Chomp: a move eats a cell and all cells below it and to its right. The top left cell is poisoned
// and stays. A position is its row lengths, from the top, without empty rows.
#include <algorithm>
#include <numeric>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "game/layout.hpp"
#include "games/board/chomp_checkpoint.hpp"
#include "games/board/chomp_outcomes.hpp"
#include "games/board/drawing.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

constexpr std::string_view chomp_forms =
    "rows by columns, as in 4x7, row lengths, as in 5,5,3, or a drawing, as in '.../..X'";

constexpr double bites_per_step = 20;
/// Enough for 15x15.
constexpr double usual_chomp_steps = 2e9;

Position row_lengths_of(const Drawing& drawing) {
    Position lengths;
    for (std::size_t row = 0; row < drawing.rows; ++row) {
        const auto cells = std::string_view(drawing.cells).substr(row * drawing.columns, drawing.columns);
        const std::size_t length = std::min(cells.find(Drawing::taken), cells.size());
        if (const auto stray = cells.find(Drawing::free, length); stray != std::string_view::npos)
            fail_input(
                "row {}, column {} of the drawing: in Chomp no free cell lies to the right of a taken one",
                row + 1, stray + 1);
        lengths.push_back(static_cast<std::int64_t>(length));
    }
    return lengths;
}

Position checked_staircase(Position lengths) {
    if (lengths[0] == 0)
        fail_input("row 1, column 1 of the board: in Chomp the poisoned cell is never taken");
    for (std::size_t row = 1; row < lengths.size(); ++row)
        if (lengths[row] > lengths[row - 1])
            fail_input("row {}, column {} of the board: in Chomp no row is longer than the one above it",
                       row + 1, lengths[row - 1] + 1);
    std::erase(lengths, 0);
    check_board_size(lengths.size(),
                     static_cast<std::size_t>(std::min<std::int64_t>(lengths[0], max_board_cells + 1)));
    return lengths;
}

Position transposed(const Position& staircase) {
    Position heights(static_cast<std::size_t>(staircase[0]));
    for (const auto length : staircase)
        for (std::size_t column = 0; column < static_cast<std::size_t>(length); ++column) ++heights[column];
    return heights;
}

bool is_rectangle(const Position& staircase) {
    return staircase.front() == staircase.back();
}

/// The top row and the left column alone, which are two Nim heaps.
bool is_hook(const Position& staircase) {
    return staircase.size() == 1 || staircase[1] == 1;
}

double steps_for_values(const Position& staircase) {
    return count_staircases(staircase) * std::accumulate(staircase.begin(), staircase.end(), 0.0) /
           bites_per_step;
}

Position hook(std::int64_t right, std::int64_t down) {
    Position staircase(static_cast<std::size_t>(down) + 1, 1);
    staircase[0] = right + 1;
    return staircase;
}

MoveList hook_moves_to(const Position& staircase, Nimber target, std::size_t limit) {
    const auto right = static_cast<Nimber>(staircase[0] - 1);
    const Nimber down = staircase.size() - 1;
    MoveList moves;
    if ((down ^ target) < right)
        moves.options.push_back(
            {hook(static_cast<std::int64_t>(down ^ target), static_cast<std::int64_t>(down))});
    if ((right ^ target) < down)
        moves.options.push_back(
            {hook(static_cast<std::int64_t>(right), static_cast<std::int64_t>(right ^ target))});
    moves.count = moves.options.size();
    moves.options.resize(std::min(limit, moves.options.size()));
    return moves;
}

class ChompLayout final : public Layout {
public:
    using Layout::Layout;

    void paint(const Position& lengths, std::int64_t /*offset*/, std::span<LayoutCell> cells) const override {
        for (std::size_t row = 0; row < lengths.size(); ++row)
            for (int column = 0; column < lengths[row]; ++column)
                cells[row * plan().columns + column].mark = CellMark::token;
        cells[0].mark = CellMark::poison;
    }
};

std::unique_ptr<Layout> lay_out_chomp(const Position& lengths) {
    return board_layout<ChompLayout>(
        "board", "Pick the top left cell of your bite. Who is left with only the poisoned cell cannot move.",
        std::ssize(lengths), lengths[0]);
}

class Chomp final : public Ruleset {
public:
    std::string name() const override { return "chomp"; }
    Traits describe() const override {
        return {.shape = {.kind = Shape::Kind::other, .example = "4x7"},
                .is_board = true,
                .layout = lay_out_chomp};
    }

    Position parse(std::string_view text, Budget& budget) override {
        if (text.starts_with('@') || text.find(',') == std::string_view::npos ||
            text.find_first_of("/#") != std::string_view::npos)
            return checked_staircase(row_lengths_of(read_drawing(text, chomp_forms, budget)));
        if (text.ends_with(',')) text.remove_suffix(1);
        return checked_staircase(parse_naturals(text, "the length of a row"));
    }

    std::string format(const Position& position) const override {
        return is_rectangle(position) ? fmt::format("{}x{}", position.size(), position[0])
                                      : join(position, ",");
    }

    std::string label(const Position& from, const Option& to) const override {
        const Drawing drawing = with_bite(from, to[0]);
        return "cell " + drawing.cell_name(drawing.cells.find(Drawing::moved));
    }

    std::string picture(const Position& from, const Option& to) const override {
        return with_bite(from, to[0]).text('\n') + "\n";
    }

    std::string explain(const Position& position, Budget& /*budget*/) override {
        if (is_hook(position))
            return "The top row and the left column are two Nim heaps, without the poisoned cell.";
        if (!has_value(position))
            return "Each lost staircase inside the board, smallest first, marked as won those with a bite to "
                   "it.";
        return fmt::format(
            "The values of all {:.0f} staircases inside the board were computed, smallest first.",
            count_staircases(position) - 1);
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        Option option(1);
        for (std::size_t row = 0; row < position.size(); ++row) {
            for (std::int64_t column = row == 0 ? 1 : 0; column < position[row]; ++column) {
                budget.tick(position.size());
                Position& rest = option[0] = position;
                for (std::size_t lower = row; lower < rest.size(); ++lower)
                    rest[lower] = std::min(rest[lower], column);
                if (column == 0) rest.resize(row);
                visit(option);
            }
        }
    }

    Option decompose(const Position& position) override {
        if (position == Position{1}) return {};
        return {std::max(position, transposed(position))};
    }

    // On a long board the value takes hundreds of times the work of the winning bites.
    bool has_value(const Position& position) override {
        constexpr std::int64_t least_ratio_of_sides = 8;
        const auto [height, width] = std::minmax<std::int64_t>({std::ssize(position), position[0]});
        return checkpoint_ || is_hook(position) || width < least_ratio_of_sides * height ||
               steps_for_values(position) < steps_per_second;
    }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        if (is_hook(position))
            return {.value = static_cast<Nimber>(position[0] - 1) ^ (position.size() - 1),
                    .basis = Basis::theorem};
        const Position inside = cover_with_table(position, budget);
        return {.value = table_->value(inside)};
    }

    Outcome outcome(const Position& position, Nimber beside, Budget& budget) override {
        // Strategy stealing: a good reply to the bite of the last cell could have been played at once.
        if (beside == 0 && is_rectangle(position) && !is_hook(position))
            return {Winner::first, Basis::theorem};
        if (beside != 0 || is_hook(position) || prefers_table(position))
            return Ruleset::outcome(position, beside, budget);
        return {is_lost(position, budget) ? Winner::second : Winner::first};
    }

    MoveList moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) override {
        if (is_hook(position)) return hook_moves_to(position, target, limit);
        if (target == 0 && !prefers_table(position)) {
            (void)is_lost(position, budget);
            return select_options(*this, position, limit, budget,
                                  [&](const Option& option) { return is_lost(option[0], budget); });
        }
        cover_with_table(position, budget);
        return Ruleset::moves_to(position, target, limit, budget);
    }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        checkpoint_ = std::make_unique<ChompCheckpoint>(path, budget);
        return true;
    }

    void close_checkpoint() override {
        if (const auto checkpoint = std::move(checkpoint_); checkpoint && table_) checkpoint->save(*table_);
    }

private:
    static Drawing with_bite(const Position& from, Position to) {
        Drawing drawing{.rows = from.size(), .columns = static_cast<std::size_t>(from[0])};
        to.resize(from.size());
        for (std::size_t row = 0; row < from.size(); ++row) {
            drawing.cells.append(static_cast<std::size_t>(to[row]), Drawing::free);
            drawing.cells.append(static_cast<std::size_t>(from[row] - to[row]), Drawing::moved);
            drawing.cells.append(static_cast<std::size_t>(from[0] - from[row]), Drawing::taken);
        }
        return drawing;
    }

    // Only the table of values is saved.
    bool prefers_table(const Position& position) const {
        return checkpoint_ || (table_ && table_->is_filled() &&
                               (table_->covers(position) || table_->covers(transposed(position))));
    }

    bool is_lost(const Position& position, Budget& budget) {
        if (outcomes_ && outcomes_->covers(position)) return outcomes_->is_lost(position);
        const Position turned = transposed(position);
        if (outcomes_ && outcomes_->covers(turned)) return outcomes_->is_lost(turned);
        if (const double count = count_staircases(position); count > budget.patience(usual_chomp_steps))
            fail_limit(Limit::steps, {},
                       "the winning bites of this Chomp board need the winners of {:.3g} smaller boards",
                       count);
        const Position& outline = std::max(position, turned);
        outcomes_.reset();
        return outcomes_.emplace(outline, budget).is_lost(outline);
    }

    // Returns the position or its transpose, whichever the filled table then covers.
    Position cover_with_table(const Position& position, Budget& budget) {
        if (table_ && !table_->join(budget)) table_.reset();
        const bool is_filled = table_ && table_->is_filled();
        if (is_filled && table_->covers(position)) return position;
        Position turned = transposed(position);
        if (is_filled && table_->covers(turned)) return turned;

        require_within_reach(position, budget);
        budget.tick(static_cast<std::uint64_t>(std::min(steps_for_values(position), 1e15)));
        const Position outline = std::max(position, turned);
        if (table_ && checkpoint_) checkpoint_->save(*table_);
        if (checkpoint_ || (table_ && table_->outline() != outline)) table_.reset();
        if (checkpoint_) table_ = checkpoint_->load(outline, std::min(position, turned), budget);
        if (!table_) table_.emplace(outline, budget);
        const bool saves = checkpoint_ && !checkpoint_->outdoes(*table_);
        const auto is_save_due = [&] { return saves && checkpoint_->due(); };
        while (!table_->is_filled()) {
            table_->fill(budget, is_save_due);
            if (is_save_due()) checkpoint_->save(*table_);
        }
        return table_->covers(position) ? position : turned;
    }

    void require_within_reach(const Position& position, const Budget& budget) const {
        if (checkpoint_ || steps_for_values(position) <= budget.patience(usual_chomp_steps)) return;
        std::vector<Advice> advice = {{"checkpoint", "", "lifts this limit"}};
        if (is_rectangle(position)) advice.push_back({"winner_only", "", "needs none"});
        fail_limit(Limit::steps, advice, "the value of this Chomp board needs those of {:.3g} smaller boards",
                   count_staircases(position));
    }

    std::optional<ChompTable> table_;
    std::optional<ChompOutcomes> outcomes_;
    std::unique_ptr<ChompCheckpoint> checkpoint_;
};

}  // namespace

void list_chomp(GameList& games) {
    games.push_back(
        {.info = {.name = "chomp",
                  .rules = "Eat a cell and all below it and to its right; the top left cell is never eaten",
                  .example = "chomp 4x7"},
         .make = construct<Chomp>,
         .samples = {"chomp 1x1 3x4 4,2,2,1,1"},
         .absurd = {"chomp 2x30000", "chomp 255x256", "chomp 13x14"}});
}

}  // namespace grundy::detail
