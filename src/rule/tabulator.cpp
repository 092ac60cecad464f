#include "rule/tabulator.hpp"

#include <algorithm>
#include <utility>

#include "core/fail.hpp"
#include "core/numbers.hpp"

namespace grundy::detail::rule {

namespace {

/// A search takes some 30 times as long as a table for each position, and a search that has met one cell in
/// so many has cost a sixth of the table. One that stays sparser than this is at most that much faster.
constexpr double cells_per_searched_position = 200;
/// Up to here a table is so quick that a period would save nothing.
constexpr std::int64_t rows_without_period = 1 << 20;
/// The same where moves split a heap, and so a table takes quadratic time.
constexpr std::int64_t split_rows_without_period = 1 << 12;
/// For a search for a period that nobody gave a limit.
constexpr double usual_trial_cells = 1e8;
constexpr double share_of_patience_for_trial = 1.0 / 16;

}  // namespace

Tabulator::Tabulator(const Rule& rule)
    : rule_(rule), may_split_(std::any_of(rule.clauses.begin(), rule.clauses.end(), [](const Clause& clause) {
          return clause.parts.size() > 1;
      })) {}

std::int64_t Tabulator::extent_to_cover(const Position& corner, std::size_t axis) const {
    return std::max(std::min(corner[axis], greatest_integer - 1) + 1,
                    table_ ? table_->box().extents()[axis] : 0);
}

double Tabulator::cells_to_cover(const Position& corner) const {
    double cells = 1;
    for (std::size_t axis = 0; axis < corner.size(); ++axis)
        cells *= static_cast<double>(extent_to_cover(corner, axis));
    return cells - size();
}

bool Tabulator::is_worth_covering(const Position& corner, double positions) const {
    return cells_to_cover(corner) <= cells_per_searched_position * positions;
}

// They come on top of the old table, which is held while the new one is made.
double Tabulator::bytes_to_cover(const Position& corner) const {
    return sizeof(SweptTable::Value) * (cells_to_cover(corner) + size() + PositionBox::extra_cells);
}

bool Tabulator::has_room(const Position& corner, const Budget& budget) const {
    return cells_to_cover(corner) + size() <= PositionBox::most_cells &&
           bytes_to_cover(corner) <= static_cast<double>(budget.memory_left());
}

std::string Tabulator::describe_need(const Position& corner, const Budget& budget) const {
    const std::string bytes = format_bytes(bytes_to_cover(corner));
    if (cells_to_cover(corner) + size() > PositionBox::most_cells)
        return bytes + " of memory, past the limit of 2^30 positions";
    return fmt::format("{} of memory, and {} are left", bytes,
                       format_bytes(static_cast<double>(budget.memory_left())));
}

void Tabulator::require_room(const Position& corner, const Budget& budget) const {
    if (cells_to_cover(corner) > 0 && !has_room(corner, budget))
        fail_limit(cells_to_cover(corner) + size() > PositionBox::most_cells ? Limit::size : Limit::memory,
                   {}, "a table of these values would need {}", describe_need(corner, budget));
}

void Tabulator::cover(const Position& corner, std::vector<std::size_t> order, Budget& budget) {
    if (cells_to_cover(corner) == 0) return;
    require_room(corner, budget);
    // A number that has outgrown the table once is likely to do so again.
    Position roomy = corner;
    for (std::size_t axis = 0; table_ && axis < corner.size(); ++axis)
        if (const auto extent = table_->box().extents()[axis]; corner[axis] >= extent)
            roomy[axis] = std::max(corner[axis], extent + extent / 2);
    // The saved cells are read once, and not again at each growth.
    if (const SavedTable* saved = checkpoint_ ? checkpoint_->table_with(corner) : nullptr)
        roomy = saved->corner();
    const bool restores = checkpoint_ && !(table_ && checkpoint_->is_within(table_->box()));
    Position extents = has_room(roomy, budget) ? roomy : corner;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = extent_to_cover(extents, axis);
    table_ = std::make_unique<SweptTable>(rule_, PositionBox(std::move(extents), std::move(order)),
                                          table_.get(), budget);
    if (restores) checkpoint_->restore(*table_, &budget);
}

void Tabulator::fill(Cell end, double usual_steps, Budget& budget) {
    // Reports are far enough apart for threads to pay in between.
    constexpr std::uint64_t steps_per_report = 1 << 22;
    constexpr Cell most_cells_per_report = 1 << 20;
    Cell cells_per_report = 4096;
    std::uint64_t since = budget.steps();
    Cell done_since = table_->frontier();
    while (table_->frontier() < end) {
        const std::uint64_t before = budget.steps();
        fill_and_save(*table_, std::min(end, table_->frontier() + cells_per_report), checkpoint_.get(),
                      budget);
        const Cell done = table_->frontier();
        if (done >= end) return;
        if (const std::uint64_t steps = budget.steps() - before; steps < steps_per_report)
            cells_per_report = std::min(2 * cells_per_report, most_cells_per_report);
        else if (steps > 4 * steps_per_report)
            cells_per_report = std::max<Cell>(cells_per_report / 2, 4096);
        budget.report("positions", done, table_->box().size());
        const auto spent = static_cast<double>(budget.steps() - since);
        if (spent < steps_per_second) continue;
        const double steps_left = spent / (done - done_since) * (end - done);
        if (steps_left > budget.patience(usual_steps) && !checkpoint_)
            fail_limit(Limit::steps, {Advice{"checkpoint", "", "allows a run of any length"}},
                       "a table of {} positions would take at least {}", end, describe_duration(steps_left));
        since = budget.steps();
        done_since = done;
    }
}

std::optional<Nimber> Tabulator::find(const Position& position, Budget& budget) {
    if (period_for(position) != nullptr) return periodic_->at(position);
    if (!table_) return std::nullopt;
    const Cell cell = table_->box().cell_of(position);
    if (cell == table_->box().outside()) return std::nullopt;
    if (cell >= table_->frontier()) fill(cell + 1, steps_per_hour, budget);
    const SweptTable::Value value = table_->values()[cell];
    return value == SweptTable::unknown ? std::nullopt : std::optional<Nimber>(value);
}

bool Tabulator::begin_trial(const Position& position, std::size_t axis, std::int64_t last_row,
                            double most_cells, const Budget& budget) {
    trial_.reset();
    auto window = find_window(rule_, position, axis);
    if (!window) return false;
    // A table is held beside the one of twice its size.
    constexpr double memory_per_cell = 2 * sizeof(SweptTable::Value);
    const double cells = std::min(static_cast<double>(budget.memory_left()) / memory_per_cell, most_cells);
    const auto rows = static_cast<std::int64_t>(cells / static_cast<double>(window->row_length()));
    trial_ = std::make_unique<PeriodicRows>(rule_, std::move(*window), std::min(rows - 1, last_row) + 1,
                                            checkpoint_.get());
    return true;
}

void Tabulator::end_trial(const Position& position) {
    if (trial_->period_for(position) != nullptr)
        periodic_ = std::move(trial_);
    else if (checkpoint_)
        checkpoint_->save(trial_->table());
    trial_.reset();
}

void Tabulator::seek_period(const Position& position, Budget& budget) {
    const auto greatest = std::max_element(position.begin(), position.end());
    const auto axis = static_cast<std::size_t>(greatest - position.begin());
    const std::int64_t last_row = *greatest / (may_split_ ? 8 : 4);
    if (*greatest <= (may_split_ ? split_rows_without_period : rows_without_period) ||
        last_row <= sought_in_vain_for_ || period_for(position) != nullptr)
        return;
    if (begin_trial(position, axis, last_row, usual_trial_cells, budget)) {
        // Most of a long timeout is left to the table or the search that may have to follow.
        const double steps =
            std::max(PeriodSearch::usual_steps, budget.patience(0) * share_of_patience_for_trial);
        trial_->seek(last_row, steps, PeriodSearch::WhenLate::go_on, budget);
        end_trial(position);
    }
    // Another position may need longer rows, so only a failure is remembered.
    if (period_for(position) == nullptr) sought_in_vain_for_ = *greatest;
}

std::optional<Period> Tabulator::find_period(const Position& origin, std::size_t axis,
                                             std::optional<std::int64_t> limit, Budget& budget) {
    const auto is_proven = [&] { return period_for(origin) != nullptr && periodic_->window().axis == axis; };
    if (is_proven()) return periodic_->proof();
    if (!begin_trial(origin, axis, limit.value_or(greatest_integer),
                     limit ? PositionBox::most_cells : usual_trial_cells, budget))
        return std::nullopt;
    const Period period = trial_->run(limit, budget);
    const bool serves = !trial_->has_gap() && trial_->size() > limit.value_or(0);
    end_trial(origin);
    return serves || is_proven() ? std::optional(period) : std::nullopt;
}

void Tabulator::open_checkpoint(std::unique_ptr<RuleCheckpoint> checkpoint, Budget& budget) {
    trial_.reset();
    if (periodic_) periodic_->table()->set_saved(false);
    if (table_) {
        table_->set_saved(false);
        checkpoint->restore(*table_, &budget);
    }
    checkpoint_ = std::move(checkpoint);
}

void Tabulator::close_checkpoint() {
    const auto trial = std::move(trial_);
    const auto checkpoint = std::move(checkpoint_);
    if (!checkpoint) return;
    checkpoint->save(table_.get());
    for (const PeriodicRows* rows : {trial.get(), periodic_.get()})
        if (rows != nullptr) checkpoint->save(rows->table());
}

void Tabulator::save_if_due() {
    if (checkpoint_) checkpoint_->save_if_due(table_.get());
}

void Tabulator::cover_if_saved(const Position& position, Budget& budget) {
    const SavedTable* saved = checkpoint_ ? checkpoint_->table_with(position) : nullptr;
    if (saved != nullptr && period_for(position) == nullptr && has_room(position, budget))
        cover(position, saved->order, budget);
}

}  // namespace grundy::detail::rule
