#include "rule/sweep/pipeline.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "rule/primes.hpp"

namespace grundy::detail::rule {

namespace {

/// Moving a row on, or marking its option, costs as much as some vector operations on it.
constexpr std::size_t vector_ops_per_row = 6;
constexpr std::size_t vector_ops_per_step = 64;

/// Adds to `counts` how often each number occurs in the ascending `keys`.
template <typename Lane>
void count_keys(const Lane* keys, std::size_t rows, Cell* counts) {
    constexpr std::size_t long_run = 16;
    const Lane* const end = keys + rows;
    if (static_cast<std::size_t>(end[-1] - keys[0]) > rows / long_run) {
        // Storing the running count, unlike adding 1, does not wait for the store before it.
        Cell count = counts[keys[0]];
        for (Lane previous = keys[0]; keys != end; previous = *keys++)
            counts[*keys] = count = (count & -static_cast<Cell>(*keys == previous)) + 1;
        return;
    }
    while (keys != end) {
        const Lane* const next = *keys == end[-1] ? end : std::upper_bound(keys, end, *keys);
        counts[*keys] += static_cast<Cell>(next - keys);
        keys = next;
    }
}

void make_room(std::vector<Cell>& cells, std::size_t count) {
    if (cells.size() < count) cells.resize(count + count / 2);
}

template <typename Lane>
class LanePipeline final : public Pipeline {
public:
    LanePipeline(Plan plan, std::size_t batch)
        : plan_(std::move(plan)),
          batch_(batch),
          pitch_((plan_.stages.size() > 1 ? 2 * batch : batch) + lane_padding),
          lanes_(plan_.column_count * pitch_),
          waiting_(plan_.stages.size()) {
        for (const auto& constant : plan_.constants)
            std::fill_n(column(constant.first), pitch_, static_cast<Lane>(constant.second));
        std::iota(column(plan_.stages[0].owner), column(plan_.stages[0].owner) + batch, 0);
        for (auto& table : plan_.tables) {
            tables_.push_back(std::make_shared<const std::vector<Lane>>(table.begin(), table.end()));
            table = std::vector<std::int64_t>();
        }
        for (const Bytecode& program : plan_.programs) machines_.emplace_back(program);
        options.layout = plan_.layout;
        options.cells.resize(plan_.part_count);
        options.run_strides = plan_.run_strides;
    }

    bool run(Block& block, Budget& budget) override {
        block_ = &block;
        budget_ = &budget;
        emitted_ = groups_ = 0;
        is_full_ = false;
        if (plan_.layout != Layout::single) options.counts.assign(block.size, 0);
        for (std::size_t axis = 0; axis < plan_.coordinates.size(); ++axis)
            std::copy_n(block.coordinates[axis].data(), block.size, column(plan_.coordinates[axis]));
        for (Waiting& waiting : waiting_) {
            waiting.rows = waiting.spread_rows = 0;
            waiting.segments.clear();
        }
        waiting_[0].rows = block.size;
        for (std::size_t stage = 0; stage < waiting_.size(); ++stage) run_stage(stage);
        return !is_full_;
    }

    std::unique_ptr<Pipeline> clone() const override {
        auto other = std::make_unique<LanePipeline>(plan_, batch_);
        other->tables_ = tables_;
        return other;
    }

private:
    /// The rows that a stage has yet to run. Those from `spread_rows` on still lack their carried columns.
    struct Waiting {
        std::size_t rows = 0;
        std::size_t spread_rows = 0;
        std::vector<Segment> segments;
        Lane first_value = 0;              ///< of the first segment of a range, which may be resumed
        std::vector<std::int64_t> values;  ///< of a list
    };

    Lane* column(Column index) { return lanes_.data() + index * pitch_; }
    void fail_row(const Stage& stage, std::size_t row) { block_->failed[column(stage.owner)[row]] = 1; }

    bool take_room(std::size_t cells) {
        is_full_ |= cells > block_->room;
        if (!is_full_) block_->room -= cells;
        return !is_full_;
    }

    void run_stage(std::size_t index) {
        const std::size_t rows = std::exchange(waiting_[index].rows, 0);
        waiting_[index].spread_rows = 0;
        if (rows == 0 || is_full_) return;
        const Stage& stage = plan_.stages[index];
        budget_->tick(1 + rows * (stage.ops.size() + vector_ops_per_row) / vector_ops_per_step);
        if (stage.opens_groups && !open_groups(stage, rows)) return;
        for (const ColumnOp& op : stage.ops) {
            if (op.kind == ColumnOp::Kind::vector) run_vector(op, rows);
            if (op.kind == ColumnOp::Kind::checked) run_checked(stage, op, rows);
            if (op.kind == ColumnOp::Kind::bytecode) run_bytecode(stage, op, rows);
        }
        if (!stage.exit) return emit(stage, rows);
        if (stage.exit == Step::Kind::filter) return filter(index, rows);
        for (std::size_t row = 0; row < rows && !is_full_; ++row) {
            if (stage.exit == Step::Kind::range)
                expand_range(index, row);
            else
                expand_list(index, row);
        }
        spread(index);
    }

    void run_vector(const ColumnOp& op, std::size_t rows) {
        const Lane* second = op.op == Op::lookup ? tables_[op.index]->data() : column(op.inputs[1]);
        kernels_.apply(op.op, rows, column(op.to), column(op.inputs[0]), second, column(op.inputs.back()));
    }

    template <typename Compute>
    void run_rows(const Stage& stage, const ColumnOp& op, std::size_t rows, const Compute& compute) {
        budget_->tick(rows / 2);
        Lane* const out = column(op.to);
        for (std::size_t row = 0; row < rows; ++row) {
            const Result result = compute(row);
            out[row] = static_cast<Lane>(result.ok() ? result.value : op.filler);
            if (!result.ok()) fail_row(stage, row);
        }
    }

    void run_checked(const Stage& stage, const ColumnOp& op, std::size_t rows) {
        std::array<const Lane*, most_arguments> x = {};
        for (std::size_t i = 0; i < x.size(); ++i)
            x[i] = column(op.inputs[std::min(i, op.inputs.size() - 1)]);
        if (op.function == nullptr)
            return run_rows(stage, op, rows,
                            [&](std::size_t row) { return apply(op.op, x[0][row], x[1][row]); });
        run_rows(stage, op, rows, [&](std::size_t row) {
            budget_->tick(op.function->steps(x[0][row]));
            return (*op.function)({x[0][row], x[1][row], x[2][row], x[3][row]});
        });
    }

    void run_bytecode(const Stage& stage, const ColumnOp& op, std::size_t rows) {
        Machine& machine = machines_[op.index];
        std::vector<std::int64_t> arguments(op.inputs.size());
        run_rows(stage, op, rows, [&](std::size_t row) {
            for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = column(op.inputs[i])[row];
            machine.start(arguments);
            (void)machine.run(budget_);
            return machine.result();
        });
    }

    void filter(std::size_t index, std::size_t rows) {
        const Stage& stage = plan_.stages[index];
        Waiting& next = waiting_[index + 1];
        if (next.rows + rows > 2 * batch_) run_stage(index + 1);
        // In a long loop the rows are often all of one position, and filling is quicker than compressing.
        const auto varies = [](const Carry& carry) { return !carry.is_per_position; };
        const bool fills = column(stage.owner)[0] == column(stage.owner)[rows - 1] &&
                           std::any_of(stage.carried.begin(), stage.carried.end(), varies);
        std::uint32_t kept = 0;
        for (const Carry& carry : stage.carried)
            if (!fills || varies(carry))
                kept = static_cast<std::uint32_t>(kernels_.compress(
                    rows, column(carry.to) + next.rows, column(carry.from), column(stage.inputs[0])));
        for (const Carry& carry : stage.carried)
            if (fills && !varies(carry))
                kernels_.spread(std::array{Segment{0, kept}}, column(carry.to) + next.rows,
                                column(carry.from), 0);
        next.rows += kept;
        if (next.rows >= batch_) run_stage(index + 1);
    }

    /// Gives the next stage's new rows the columns of the rows that they came from.
    void spread(std::size_t index) {
        const Stage& stage = plan_.stages[index];
        Waiting& next = waiting_[index + 1];
        for (const auto& carry : stage.carried)
            kernels_.spread(next.segments, column(carry.to) + next.spread_rows, column(carry.from), 0);
        if (stage.exit == Step::Kind::range && !next.segments.empty()) {
            Lane* const out = column(stage.variable) + next.spread_rows;
            const std::uint32_t length = next.segments[0].length;
            kernels_.spread(std::array{Segment{0, length}}, out, &next.first_value, 1);
            kernels_.spread(std::span(next.segments).subspan(1), out + length, column(stage.inputs[0]), 1);
        }
        next.segments.clear();
        next.spread_rows = next.rows;
    }

    /// Notes `length` new rows of the next stage, and runs it if it is full.
    [[gnu::always_inline]] void add_segment(std::size_t index, std::size_t row, std::size_t length) {
        Waiting& next = waiting_[index + 1];
        Segment& segment = next.segments.emplace_back();
        segment.row = static_cast<std::uint32_t>(row);
        segment.length = static_cast<std::uint32_t>(length);
        next.rows += length;
        if (next.rows < batch_) return;
        spread(index);
        run_stage(index + 1);
    }

    void expand_range(std::size_t index, std::size_t row) {
        const Stage& stage = plan_.stages[index];
        Waiting& next = waiting_[index + 1];
        const std::int64_t first = column(stage.inputs[0])[row];
        const std::int64_t last = column(stage.inputs[1])[row];
        if (first > last) return;
        if (__int128{last} - first >= longest_loop) return fail_row(stage, row);
        for (std::int64_t left = last - first + 1; left > 0 && !is_full_;) {
            const auto length =
                static_cast<std::uint32_t>(std::min(left, static_cast<std::int64_t>(batch_ - next.rows)));
            if (next.segments.empty()) next.first_value = static_cast<Lane>(last - (left - 1));
            add_segment(index, row, length);
            left -= length;
        }
    }

    void expand_list(std::size_t index, std::size_t row) {
        const Stage& stage = plan_.stages[index];
        Waiting& next = waiting_[index + 1];
        if (stage.exit == Step::Kind::divisors) {
            budget_->tick(column(stage.inputs[0])[row] >> 24 > 0 ? 64 : 8);
            list_divisors(column(stage.inputs[0])[row], next.values);
        } else {
            next.values.clear();
            for (const Column input : stage.inputs) next.values.push_back(column(input)[row]);
        }
        for (std::size_t done = 0; done < next.values.size();) {
            const std::size_t length = std::min(next.values.size() - done, batch_ - next.rows);
            Lane* const out = column(stage.variable) + next.rows;
            for (std::size_t i = 0; i < length; ++i) out[i] = static_cast<Lane>(next.values[done + i]);
            add_segment(index, row, length);
            done += length;
        }
    }

    bool open_groups(const Stage& stage, std::size_t rows) {
        if (!take_room(rows)) return false;
        std::iota(column(stage.group), column(stage.group) + rows, static_cast<Lane>(groups_));
        make_room(options.sizes, groups_ + rows);
        std::fill_n(options.sizes.data() + groups_, rows, 0);
        groups_ += rows;
        count_keys(column(stage.owner), rows, options.counts.data());
        return true;
    }

    void emit(const Stage& stage, std::size_t rows) {
        if (!take_room(rows * stage.inputs.size())) return;
        for (std::size_t i = 0; i < stage.inputs.size(); ++i) {
            std::vector<Cell>& target = i < plan_.part_count ? options.cells[i] : options.sizes;
            make_room(target, emitted_ + rows);
            if constexpr (sizeof(Lane) == sizeof(Cell))
                std::memcpy(target.data() + emitted_, column(stage.inputs[i]), rows * sizeof(Cell));
            else
                std::copy_n(column(stage.inputs[i]), rows, target.data() + emitted_);
        }
        emitted_ += rows;
        if (plan_.layout == Layout::grouped)
            count_keys(column(stage.group), rows, options.sizes.data());
        else if (plan_.layout != Layout::single)
            count_keys(column(stage.owner), rows, options.counts.data());
    }

    Plan plan_;
    std::size_t batch_;
    std::size_t pitch_;
    LaneKernels<Lane> kernels_ = std::get<LaneKernels<Lane>>(lane_kernels());
    std::vector<Lane> lanes_;
    std::vector<std::shared_ptr<const std::vector<Lane>>> tables_;
    std::vector<Machine> machines_;
    std::vector<Waiting> waiting_;

    Block* block_ = nullptr;
    Budget* budget_ = nullptr;
    std::size_t emitted_ = 0;
    std::size_t groups_ = 0;
    bool is_full_ = false;
};

}  // namespace

void Block::start(const PositionBox& box, Cell first, std::size_t count, std::size_t cells_of_options) {
    size = count;
    room = cells_of_options;
    failed.assign(size, 0);
    coordinates.resize(box.extents().size());
    for (auto& numbers : coordinates) numbers.resize(size);
    const std::size_t fastest = box.order().back();
    for (std::size_t done = 0; done < size;) {
        const Cell cell = first + static_cast<Cell>(done);
        const auto row_left = static_cast<std::size_t>(box.extents()[fastest] - box.number_at(cell, fastest));
        const std::size_t length = std::min(row_left, size - done);
        for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
            std::int32_t* const out = coordinates[axis].data() + done;
            const auto number = static_cast<std::int32_t>(box.number_at(cell, axis));
            if (axis == fastest)
                std::iota(out, out + length, number);
            else
                std::fill_n(out, length, number);
        }
        done += length;
    }
}

std::unique_ptr<Pipeline> make_pipeline(Plan plan, std::size_t batch) {
    if (plan.is_wide) return std::make_unique<LanePipeline<std::int64_t>>(std::move(plan), batch);
    return std::make_unique<LanePipeline<std::int32_t>>(std::move(plan), batch);
}

}  // namespace grundy::detail::rule
