#include "rule/sweep/stretch.hpp"

#include <algorithm>
#include <utility>

namespace grundy::detail::rule {

namespace {

std::size_t option_count(const BlockOptions& late) {
    return late.layout == Layout::grouped ? late.sizes.size() : late.cells[0].size();
}

void start_late(BlockOptions& late, const BlockOptions& options) {
    late.layout = options.layout == Layout::grouped ? Layout::grouped : Layout::listed;
    late.counts.clear();
    late.sizes.clear();
    late.cells.resize(options.cells.size());
    for (auto& cells : late.cells) cells.clear();
}

}  // namespace

StretchMarker::StretchMarker(const PositionBox& box, std::span<const std::unique_ptr<Pipeline>> pipelines,
                             const Budget& budget)
    : box_(box), budget_(budget.limits()) {
    for (const auto& pipeline : pipelines) pipelines_.push_back(pipeline->clone());
}

void StretchMarker::mark(Stretch& stretch, Cell first, Cell size, const Marker::Value* values, Cell known,
                         std::size_t mark_count, double most_steps) {
    known_ = known;
    unknown_cells_ = box_.size() - known;
    marks_.resize(mark_count);
    stretch.is_marked = false;
    stretch.block.start(box_, first, size, room);
    const std::uint64_t before = budget_.steps();
    (void)budget_.attempt([&] {
        const Allowance allowance(budget_, most_steps, "a stretch of a table");
        stretch.is_marked = list_and_mark(stretch, values);
    });
    stretch.steps = budget_.steps() - before;
}

bool StretchMarker::list_and_mark(Stretch& stretch, const Marker::Value* values) {
    std::vector<OptionCursor> cursors;
    stretch.late.resize(pipelines_.size());
    for (const auto& pipeline : pipelines_) {
        if (!pipeline->run(stretch.block, budget_)) return false;
        start_late(stretch.late[cursors.size()], pipeline->options);
        cursors.push_back({&pipeline->options});
    }
    stretch.late_count = 0;
    stretch.candidates.clear();
    stretch.first_candidates.clear();
    for (std::size_t position = 0; position < stretch.block.size; ++position) {
        Marker marker{values, marks_.data(), static_cast<Marker::Value>(marks_.size() - 1), ++stamp_};
        std::size_t wanted = 1;
        for (std::size_t clause = 0; clause < cursors.size(); ++clause) {
            BlockOptions& late = stretch.late[clause];
            const std::size_t before = option_count(late);
            if (!mark_options(marker, cursors[clause], position, late)) return false;
            late.counts.push_back(static_cast<Cell>(option_count(late) - before));
            wanted += late.counts.back();
        }
        stretch.late_count += wanted - 1;
        if (marker.seen >= Marker::unknown) stretch.block.failed[position] = 1;
        stretch.first_candidates.push_back(stretch.candidates.size());
        // No option has the value of a quarter of the marks.
        for (Marker::Value value = 0; wanted > 0 && value <= marks_.size() / 4; --wanted)
            stretch.candidates.push_back((value = marker.least_from(value) + 1) - 1);
    }
    budget_.tick(1 + stretch.block.size / 2);
    return true;
}

bool StretchMarker::mark_options(Marker& marker, OptionCursor& cursor, std::size_t position,
                                 BlockOptions& late) {
    const BlockOptions& options = *cursor.options;
    const Cell count = options.layout == Layout::single ? 1 : options.counts[position];
    if (options.layout == Layout::runs) {
        for (Cell left = count; left > 0; --left)
            if (!mark_run(marker, options, cursor.row++, late)) return false;
    } else if (options.layout == Layout::grouped) {
        for (Cell left = count; left > 0; --left, cursor.row += options.sizes[cursor.group++])
            mark_group(marker, {options.cells[0].data() + cursor.row, options.sizes[cursor.group]}, late);
    } else {
        mark_listed(marker, options, cursor.row, cursor.row + count, late);
        cursor.row += count;
    }
    return true;
}

// The cells of a part rise or fall, so the late options are at the ends of a run.
bool StretchMarker::mark_run(Marker& marker, const BlockOptions& options, std::size_t row,
                             BlockOptions& late) {
    const auto set_aside = [&](Cell index) {
        const Cell first = options.cells.front()[row] + index * options.run_strides.front();
        const Cell second = options.cells.back()[row] + index * options.run_strides.back();
        if ((!is_late(first) && !is_late(second)) || late.cells[0].size() == room) return false;
        late.cells[0].push_back(first);
        if (late.cells.size() == 2) late.cells[1].push_back(second);
        return true;
    };
    Cell begin = 0;
    Cell end = options.sizes[row];
    budget_.tick(1 + end / Marker::marks_per_step);
    while (begin < end && set_aside(begin)) ++begin;
    while (begin < end && set_aside(end - 1)) --end;
    if (late.cells[0].size() == room) return false;
    Marker local = marker;  // no mark can overwrite this one, so it stays in registers
    local.mark_run(options, row, begin, end);
    marker = local;
    return true;
}

void StretchMarker::mark_listed(Marker& marker, const BlockOptions& options, std::size_t row, std::size_t end,
                                BlockOptions& late) const {
    const auto is_late_row = [&](std::size_t at) {
        return std::any_of(options.cells.begin(), options.cells.end(),
                           [&](const auto& cells) { return is_late(cells[at]); });
    };
    // A look at a whole piece takes no branch, and most pieces have nothing late.
    constexpr std::size_t piece = 128;
    Marker local = marker;
    const Cell known = known_;
    while (row < end) {
        const std::size_t stop = std::min(row + piece, end);
        Cell nearest = ~Cell{0};
        for (const auto& cells : options.cells)
            for (std::size_t at = row; at < stop; ++at) nearest = std::min(nearest, cells[at] - known);
        if (nearest >= unknown_cells_) local.mark_listed(options, std::exchange(row, stop), stop);
        for (; row < stop; ++row) {
            if (!is_late_row(row))
                local.mark_listed(options, row, row + 1);
            else
                for (std::size_t part = 0; part < late.cells.size(); ++part)
                    late.cells[part].push_back(options.cells[part][row]);
        }
    }
    marker = local;
}

void StretchMarker::mark_group(Marker& marker, std::span<const Cell> cells, BlockOptions& late) const {
    if (std::none_of(cells.begin(), cells.end(), [&](Cell cell) { return is_late(cell); }))
        return marker.mark_sum(cells.size(), [&](std::size_t i) { return cells[i]; });
    late.cells[0].insert(late.cells[0].end(), cells.begin(), cells.end());
    late.sizes.push_back(static_cast<Cell>(cells.size()));
}

}  // namespace grundy::detail::rule
