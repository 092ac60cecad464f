#include "rule/sweep/table.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "core/machine.hpp"
#include "core/relay.hpp"
#include "rule/sweep/stretch.hpp"

namespace grundy::detail::rule {

namespace {

using Value = SweptTable::Value;

constexpr Value no_move_in_bits = 32;
/// Cells are cleared, copied and skipped so many at a time, with a look at the budget between.
constexpr Cell cells_per_piece = 1 << 16;
constexpr Cell copied_cells_per_step = 16;

// Threads are for positions and tables that take so many steps.
constexpr double least_shared_steps_per_cell = 8;
constexpr double least_shared_steps = 1e6;
/// A stretch is long enough to be worth handing over, and short enough to have few late options.
constexpr double steps_per_stretch = 1500;
constexpr Cell stretches_per_round = 4096;
constexpr unsigned most_table_threads = 16;

}  // namespace

/// The threads of one `fill`.
struct SweptTable::Team {
    unsigned threads = 1;
    Crew crew;
    Relay<Stretch> relay;
    std::deque<StretchMarker> markers;  ///< one for each thread
    Holding holding;
};

SweptTable::SweptTable(const Rule& rule, PositionBox box, const SweptTable* earlier, Budget& budget)
    : box_(std::move(box)) {
    const std::size_t cells = std::size_t{box_.size()} + PositionBox::extra_cells;
    holding_.resize(budget, static_cast<double>(cells) * sizeof(Value), "a table of these values");
    std::vector<Plan> plans;
    std::size_t columns = 1;
    for (const SimpleClause& clause : simplify(rule, box_.intervals())) {
        plans.push_back(make_plan(clause, box_, budget));
        columns += plans.back().column_count;
        for (const auto& table : plans.back().tables)
            holding_.add(budget, static_cast<double>(table.size() * sizeof table[0]),
                         "a table of these values");
    }
    // A huge rule gets short columns, so that they stay small in all.
    batch_ = std::clamp<std::size_t>((std::size_t{1} << 18) / columns, 16, 512);
    fits_bits_ =
        plans.size() < no_move_in_bits &&
        std::all_of(
            plans.begin(), plans.end(), [](const Plan& plan) { return plan.layout == Layout::single; });
    for (Plan& plan : plans) pipelines_.push_back(make_pipeline(std::move(plan), batch_));

    values_.reserve(cells);
    while (values_.size() < cells) {
        const std::size_t piece = std::min<std::size_t>(cells - values_.size(), cells_per_piece);
        values_.insert(values_.end(), piece, unknown);
        budget.tick(piece / copied_cells_per_step);
    }
    values_[box_.nothing()] = 0;
    values_[box_.no_move()] = no_move_in_bits;
    if (earlier != nullptr) copy_known(*earlier, budget);
}

void SweptTable::copy_known(const SweptTable& earlier, Budget& budget) {
    const std::size_t fastest = earlier.box_.order().back();
    const auto row_length = static_cast<Cell>(earlier.box_.extents()[fastest]);
    const Cell stride = box_.strides()[fastest];
    Position position(box_.extents().size());
    Value all_bits = 0;
    for (Cell row = 0; row < earlier.box_.size(); row += row_length) {
        for (std::size_t axis = 0; axis < position.size(); ++axis)
            position[axis] = earlier.box_.number_at(row, axis);
        Cell cell = box_.cell_of(position);
        for (Cell i = 0; i < row_length;) {
            const Cell piece = std::min(row_length - i, cells_per_piece);
            budget.tick(piece / copied_cells_per_step);
            for (const Cell end = i + piece; i < end; ++i, cell += stride)
                all_bits |= values_[cell] = earlier.values_[row + i];
        }
    }
    learnt_bits_ |= all_bits & ~unknown;
    is_saved_ = earlier.is_saved_;
}

void SweptTable::learn(const Position& first, std::size_t axis, std::span<const Value> values) {
    Cell cell = box_.cell_of(first);
    if (cell == box_.outside()) return;
    const auto room = static_cast<std::size_t>(box_.extents()[axis] - first[axis]);
    Value all_bits = 0;
    for (const Value value : values.first(std::min(room, values.size()))) {
        all_bits |= values_[cell] = std::min(values_[cell], value);
        cell += box_.strides()[axis];
    }
    learnt_bits_ |= all_bits & ~unknown;
}

bool SweptTable::read_row(const Position& first, std::span<Nimber> out) const {
    const Cell start = box_.cell_of(first);
    if (start == box_.outside() || std::ssize(out) > box_.extents().back() - first.back()) return false;
    const Value* const row = values_.data() + start;
    const std::size_t stride = box_.strides().back();
    Value seen = 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        seen |= row[i * stride];
        out[i] = row[i * stride];
    }
    return seen < unknown;
}

void SweptTable::make_marks_hold(Value value, const Budget& budget) {
    if (value < marks_.size() / 4) return;
    const std::size_t size = 4 * std::bit_ceil(std::size_t{value} + 1);
    marks_holding_.resize(budget, static_cast<double>(size + marks_.size()) * sizeof marks_[0],
                          "marking these values");
    marks_.assign(size, 0);
    values_[box_.no_move()] = static_cast<Value>(marks_.size() / 2);
}

void SweptTable::fill(Cell end, Budget& budget, const std::function<void()>& after_block) {
    if (sweep(end, nullptr, budget, after_block)) return;
    Team team{.threads = is_eager_ ? budget.threads()
                                   : std::min({budget.threads(), machine_cores(), most_table_threads})};
    team.crew.assemble(team.threads, budget, [&] { (void)sweep(end, &team, budget, after_block); });
}

bool SweptTable::sweep(Cell end, Team* team, Budget& budget, const std::function<void()>& after_block) {
    while (frontier_ < end) {
        const Cell start = frontier_;
        const Cell stop = std::min(end, start + cells_per_piece);
        while (frontier_ < stop && values_[frontier_] != unknown) ++frontier_;
        budget.tick((frontier_ - start) / copied_cells_per_step);
        if (frontier_ == stop) continue;
        if (is_worth_sharing(end, team != nullptr, budget)) {
            if (team == nullptr) return false;
            share_round(end, *team, budget, after_block);
            continue;
        }
        is_saved_ = false;
        sweep_block(end, budget);
        if (after_block) after_block();
    }
    return true;
}

bool SweptTable::is_worth_sharing(Cell end, bool has_team, const Budget& budget) const {
    if (budget.threads() == 1 || frontier_ < alone_until_) return false;
    return is_eager_ || (steps_per_cell_ >= least_shared_steps_per_cell &&
                         (has_team || steps_per_cell_ * (end - frontier_) >= least_shared_steps));
}

bool SweptTable::equip(Team& team, const Budget& budget) const {
    const unsigned threads = team.threads;
    // Vectors may be twice as long as in use, and a cell of options may have a size or a candidate beside it.
    constexpr double bytes_per_stretch = 4.0 * StretchMarker::room * sizeof(Cell);
    const auto stretches = static_cast<double>(Relay<Stretch>::lead_of(threads) + 1 + threads);
    const auto marks = static_cast<double>(threads * marks_.size() * sizeof marks_[0]);
    const double bytes = stretches * bytes_per_stretch + marks;
    // One thread needs none of this, so it must not take what other work may need.
    if (threads == 1 || bytes > static_cast<double>(team.holding.room(budget)) / 4 ||
        !team.holding.try_resize(budget, bytes))
        return false;
    while (team.markers.size() < threads) team.markers.emplace_back(box_, pipelines_, budget);
    return true;
}

void SweptTable::share_round(Cell end, Team& team, Budget& budget, const std::function<void()>& after_block) {
    if (std::exchange(fits_bits_, false)) learnt_bits_ |= no_move_in_bits - 1;
    make_marks_hold(learnt_bits_, budget);
    const auto size = static_cast<Cell>(
        is_eager_ ? 3 : std::clamp(steps_per_stretch / steps_per_cell_, 1.0, static_cast<double>(batch_)));
    const Cell first = frontier_;
    end = std::min(end, first + size * stretches_per_round);
    end = static_cast<Cell>(
        std::find_if(&values_[first], &values_[end], [](Value value) { return value != unknown; }) -
        values_.data());
    if ((!is_eager_ && end - first < 8 * size) || !equip(team, budget)) {
        alone_until_ = end;
        return;
    }
    const std::uint64_t steps_before = budget.steps();
    const double most_steps = least_shared_steps + 16 * steps_per_cell_;
    double late = 0;
    team.relay.run(
        team.crew, team.threads, (end - first + size - 1) / size,
        [&](Stretch& stretch, std::int64_t number, std::int64_t finished, unsigned index) {
            const Cell start = first + static_cast<Cell>(number) * size;
            team.markers[index].mark(stretch, start, std::min(size, end - start), values_.data(),
                                     first + static_cast<Cell>(finished) * size, marks_.size(), most_steps);
        },
        [&](const Stretch& stretch) {
            if (!stretch.is_marked) alone_until_ = frontier_ + static_cast<Cell>(batch_);
            if (!stretch.is_marked || !finish_stretch(stretch, budget)) return false;
            if (after_block) after_block();
            // A late option costs about a third of a step, and they must leave something for the threads to
            // gain.
            late += static_cast<double>(stretch.late_count);
            if (is_eager_ ||
                late < static_cast<double>(budget.steps() - steps_before) + 32 * steps_per_stretch)
                return true;
            alone_until_ = frontier_ + size * stretches_per_round;
            return false;
        });
    if (frontier_ > first)
        steps_per_cell_ = static_cast<double>(budget.steps() - steps_before) / (frontier_ - first);
}

bool SweptTable::finish_stretch(const Stretch& stretch, Budget& budget) {
    budget.tick(stretch.steps);
    is_saved_ = false;
    std::vector<OptionCursor> cursors;
    cursors.reserve(stretch.late.size());
    for (const BlockOptions& options : stretch.late) cursors.push_back({&options});
    for (std::size_t position = 0; position < stretch.block.size; ++position) {
        Marker marker{values_.data(), marks_.data(), static_cast<Value>(marks_.size() - 1), ++stamp_};
        for (OptionCursor& cursor : cursors) marker.mark_options(cursor, position, budget);
        const Cell cell = frontier_++;
        if (marker.seen >= unknown || stretch.block.failed[position] != 0) continue;
        const Value* least = &stretch.candidates[stretch.first_candidates[position]];
        while (marker.marks[*least] == marker.stamp) ++least;
        values_[cell] = *least;
        if (*least <= marker.mask / 4) continue;
        // The marks must grow, which they cannot while other threads are at work.
        learnt_bits_ |= *least;
        return false;
    }
    return true;
}

void SweptTable::sweep_block(Cell end, Budget& budget) {
    // A block's options should stay in the cache, but those of a single position may be many.
    constexpr std::size_t cached_cells = std::size_t{1} << 14;
    constexpr std::size_t cells_of_block = 16 * cached_cells;
    constexpr std::uint64_t most_cells = 1 << 26;
    constexpr std::uint64_t memory_per_cell = 32;
    if (!fits_bits_) make_marks_hold(learnt_bits_, budget);
    const std::size_t size = std::min<std::size_t>(block_size_, end - frontier_);
    const std::size_t room =
        size > 1 ? cells_of_block
                 : static_cast<std::size_t>(std::clamp<std::uint64_t>(
                       options_holding_.room(budget) / memory_per_cell, cells_of_block, most_cells));
    block_.start(box_, frontier_, size, room);

    const std::uint64_t steps_before = budget.steps();
    if (!std::all_of(pipelines_.begin(), pipelines_.end(),
                     [&](auto& pipeline) { return pipeline->run(block_, budget); })) {
        if (block_.size == 1) ++frontier_;
        block_size_ = 1;
        return;
    }
    if (room - block_.room > cells_of_block) hold_options(budget);
    budget.tick(1 + block_.size / 2);
    const std::size_t fitting = block_.size * cached_cells / (room - block_.room + 1);
    block_size_ = std::clamp<std::size_t>(fitting, 1, std::min(2 * block_size_, batch_));
    if (!fits_bits_)
        solve_block_by_marks(budget);
    else if (pipelines_.size() == 2)
        solve_block_in_bits<2>();
    else if (pipelines_.size() == 3)
        solve_block_in_bits<3>();
    else
        solve_block_in_bits<0>();
    frontier_ += static_cast<Cell>(block_.size);
    steps_per_cell_ = static_cast<double>(budget.steps() - steps_before) / static_cast<double>(size);
}

void SweptTable::hold_options(const Budget& budget) {
    std::size_t cells = 0;
    for (const auto& pipeline : pipelines_) {
        cells += pipeline->options.sizes.capacity();
        for (const auto& part : pipeline->options.cells) cells += part.capacity();
    }
    options_holding_.resize(budget, static_cast<double>(cells) * sizeof(Cell), "the options of one position");
}

// `Unrolled` is the number of clauses, or 0 for any number.
template <std::size_t Unrolled>
void SweptTable::solve_block_in_bits() {
    std::array<const Cell*, no_move_in_bits> cells = {};
    const std::size_t count = Unrolled != 0 ? Unrolled : pipelines_.size();
    for (std::size_t i = 0; i < count; ++i) cells[i] = pipelines_[i]->options.cells[0].data();
    Value* const values = values_.data();
    Value* const out = values + frontier_;
    const Cell* const failed = block_.failed.data();
    for (std::size_t position = 0, size = block_.size; position < size; ++position) {
        std::uint64_t marks = 0;
        Value seen = failed[position] * unknown;
        for (std::size_t i = 0; i < count; ++i) {
            const Value value = values[cells[i][position]];
            seen |= value;
            marks |= std::uint64_t{1} << value % 64;
        }
        if (seen < unknown) out[position] = static_cast<Value>(std::countr_one(marks));
    }
}

void SweptTable::solve_block_by_marks(Budget& budget) {
    std::vector<OptionCursor> cursors;
    cursors.reserve(pipelines_.size());
    for (const auto& pipeline : pipelines_) cursors.push_back({&pipeline->options});
    for (std::size_t position = 0; position < block_.size; ++position) {
        Marker marker{values_.data(), marks_.data(), static_cast<Value>(marks_.size() - 1), ++stamp_};
        for (OptionCursor& cursor : cursors) marker.mark_options(cursor, position, budget);
        if (marker.seen >= unknown || block_.failed[position] != 0) continue;
        const Value least = marker.least_from(0);
        if (least > marker.mask / 4) make_marks_hold(least, budget);
        values_[frontier_ + position] = least;
    }
}

}  // namespace grundy::detail::rule
