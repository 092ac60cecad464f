#include "rule/tabulator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/fail.hpp"

namespace grundy::detail::rule {

namespace {

double volume(const Position& extents) {
    double cells = 1;
    for (const auto extent : extents) cells *= static_cast<double>(extent);
    return cells;
}

/// The first row that equals this one.
std::int64_t early_row(std::int64_t row, RowPeriod period) {
    return row < period.first ? row : period.first + (row - period.first) % period.period;
}

}  // namespace

Position Tabulator::extents_to_cover(const Position& corner) const {
    Position extents(corner.size());
    for (std::size_t axis = 0; axis < corner.size(); ++axis)
        extents[axis] = std::max(std::min(corner[axis], greatest_integer - 1) + 1,
                                 table_ ? table_->box().extents()[axis] : 0);
    return extents;
}

double Tabulator::bytes_for(const Position& extents) const {
    return sizeof(Table::Value) * (volume(extents) + (table_ ? table_->box().size() : 0));
}

double Tabulator::cells_to_cover(const Position& corner) const {
    return volume(extents_to_cover(corner)) - (table_ ? table_->box().size() : 0);
}

bool Tabulator::has_room(const Position& corner, const Budget& budget) const {
    const Position extents = extents_to_cover(corner);
    return volume(extents) <= Box::most_cells && bytes_for(extents) <= static_cast<double>(budget.memory());
}

void Tabulator::require_room(const Position& corner, const Budget& budget) const {
    const Position extents = extents_to_cover(corner);
    budget.require_memory(bytes_for(extents), "a table of these values");
    if (volume(extents) > Box::most_cells)
        fail_limit("a table of these values would have {:.3g} positions, and the limit for a rule is 2^30",
                   volume(extents));
}

void Tabulator::cover(const Position& corner, std::vector<std::size_t> order, Budget& budget) {
    if (cells_to_cover(corner) == 0) return;
    require_room(corner, budget);
    // A number that has outgrown the table once is likely to do so again.
    Position roomy = corner;
    for (std::size_t axis = 0; table_ && axis < corner.size(); ++axis)
        if (const auto extent = table_->box().extents()[axis]; corner[axis] >= extent)
            roomy[axis] = std::max(corner[axis], extent + extent / 2);
    Box box(extents_to_cover(has_room(roomy, budget) ? roomy : corner), std::move(order));
    table_ = std::make_unique<Table>(rule_, std::move(box), table_.get(), budget);
}

void Tabulator::fill(Cell end, bool is_patient, Budget& budget) {
    constexpr Cell cells_per_step = 4096;
    constexpr double hour = 3600;
    double since = -1;
    Cell done_since = 0;
    while (end > table_->frontier() + cells_per_step) {
        table_->fill(table_->frontier() + cells_per_step, budget);
        const Cell done = table_->frontier();
        budget.report("positions", done, table_->box().size());
        const double now = budget.elapsed();
        if (since >= 0 && now < since + 1) continue;
        const double seconds_left =
            since < 0 ? 0 : (now - since) / (done - done_since) * (end - std::min(done, end));
        if (seconds_left > hour && !is_patient && budget.timeout() == 0)
            fail_limit("a table of {} positions would take at least {:.2g} hours; --timeout allows that", end,
                       seconds_left / hour);
        since = now;
        done_since = done;
    }
    table_->fill(end, budget);
}

std::optional<Nimber> Tabulator::find(const Position& position, Budget& budget) {
    if (period_for(position) != nullptr) {
        Position early = position;
        early[0] = early_row(early[0], period_);
        return periodic_table_->values()[periodic_table_->box().cell_of(early)];
    }
    if (!table_) return std::nullopt;
    const Cell cell = table_->box().cell_of(position);
    if (cell == table_->box().outside()) return std::nullopt;
    if (cell >= table_->frontier()) fill(cell + 1, false, budget);
    const Table::Value value = table_->values()[cell];
    return value == Table::unknown ? std::nullopt : std::optional<Nimber>(value);
}

void Tabulator::read_periodic(std::int64_t first, std::span<Nimber> out) const {
    const auto values = periodic_table_->values();
    std::int64_t row = early_row(first, period_);
    for (Nimber& value : out) {
        value = values[static_cast<std::size_t>(row)];
        if (++row == period_.first + period_.period) row = period_.first;
    }
}

const RowPeriod* Tabulator::period_for(const Position& position) const {
    if (!periodic_table_) return nullptr;
    for (std::size_t axis = 1; axis < position.size(); ++axis)
        if (position[axis] >= periodic_table_->box().extents()[axis]) return nullptr;
    return &period_;
}

void Tabulator::seek_period(const Position& position, std::int64_t last_row, bool is_patient,
                            Budget& budget) {
    constexpr double trial_seconds = 2;
    if (period_for(position) != nullptr) return;
    const auto window = find_window(rule_, position);
    if (!window) return;
    const double row_length = volume(window->extents);
    const double most_cells =
        std::min(static_cast<double>(budget.memory()) / 8, is_patient ? double{Box::most_cells} : 1e8);
    auto most_rows = static_cast<std::int64_t>(std::min(most_cells, double{Box::most_cells}) / row_length);
    if (last_row < most_rows) most_rows = last_row + 1;
    std::vector<std::size_t> order(position.size());
    std::iota(order.begin(), order.end(), 0);

    const double deadline = budget.elapsed() + std::max(trial_seconds, budget.timeout() / 4);
    std::unique_ptr<Table> table;
    for (Position extents = window->extents;
         extents[0] < most_rows && (is_patient || budget.elapsed() < deadline);) {
        extents[0] = std::min(std::max<std::int64_t>(2 * extents[0], 64), most_rows);
        table = std::make_unique<Table>(rule_, Box(extents, order), table.get(), budget);
        table->fill(table->box().size(), budget);
        const auto values = table->values();
        if (std::find(values.begin(), values.end(), Table::unknown) != values.end()) return;
        if (const auto proven = prove_period(*window, values, static_cast<std::size_t>(row_length), budget)) {
            periodic_table_ = std::move(table);
            period_ = *proven;
            rows_checked_ = extents[0];
            return;
        }
    }
}

}  // namespace grundy::detail::rule
