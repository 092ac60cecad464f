#pragma once

#include <cstddef>
#include <cstdint>

#include "rule/sweep/pipeline.hpp"

namespace grundy::detail::rule {

/// Where the next options of a clause are.
struct OptionCursor {
    const BlockOptions* options = nullptr;
    std::size_t row = 0;
    std::size_t group = 0;
};

/// Marks the values of one position's options, and gathers the bits of all that it reads in `seen`.
struct Marker {
    using Value = std::uint32_t;
    static constexpr Value unknown = Value{1} << 31;
    static constexpr Cell marks_per_step = 12;

    const Value* values;
    std::uint32_t* marks;
    Value mask;
    std::uint32_t stamp;
    Value seen = 0;

    void mark(Cell cell) {
        const Value value = values[cell];
        seen |= value;
        marks[value & mask] = stamp;
    }

    void mark(Cell first, Cell second) {
        const Value a = values[first];
        const Value b = values[second];
        seen |= a | b;
        marks[(a ^ b) & mask] = stamp;
    }

    template <typename CellOf>
    void mark_sum(std::size_t count, const CellOf& cell_of) {
        Value sum = 0;
        Value bits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            sum ^= values[cell_of(i)];
            bits |= values[cell_of(i)];
        }
        if ((bits & (mask / 2 + 1)) != 0) return;
        seen |= bits;
        marks[sum & mask] = stamp;
    }

    void mark_listed(const BlockOptions& options, std::size_t row, std::size_t end) {
        const Cell* const first = options.cells.front().data();
        const Cell* const last = options.cells.back().data();
        if (options.cells.size() == 1)
            for (; row < end; ++row) mark(first[row]);
        else if (options.cells.size() == 2)
            for (; row < end; ++row) mark(first[row], last[row]);
        else
            for (; row < end; ++row)
                mark_sum(options.cells.size(), [&](std::size_t i) { return options.cells[i][row]; });
    }

    void mark_run(const BlockOptions& options, std::size_t row, Cell begin, Cell end) {
        const Cell first_stride = options.run_strides.front();
        const Cell second_stride = options.run_strides.back();
        Cell first = options.cells.front()[row] + begin * first_stride;
        Cell second = options.cells.back()[row] + begin * second_stride;
        if (options.cells.size() == 1)
            for (Cell left = end - begin; left > 0; --left, first += first_stride) mark(first);
        else
            for (Cell left = end - begin; left > 0; --left, first += first_stride, second += second_stride)
                mark(first, second);
    }

    /// Marks the options of the next position of a block.
    [[gnu::always_inline]] void mark_options(OptionCursor& cursor, std::size_t position, Budget& budget) {
        const BlockOptions& options = *cursor.options;
        if (options.layout == Layout::single) {
            mark(options.cells[0][position]);
        } else if (options.layout == Layout::listed) {
            mark_listed(options, cursor.row, cursor.row + options.counts[position]);
            cursor.row += options.counts[position];
        } else if (options.layout == Layout::runs) {
            for (Cell left = options.counts[position]; left > 0; --left, ++cursor.row) {
                budget.tick(1 + options.sizes[cursor.row] / marks_per_step);
                mark_run(options, cursor.row, 0, options.sizes[cursor.row]);
            }
        } else {
            for (Cell left = options.counts[position]; left > 0;
                 --left, cursor.row += options.sizes[cursor.group++])
                mark_sum(options.sizes[cursor.group],
                         [&](std::size_t i) { return options.cells[0][cursor.row + i]; });
        }
    }

    /// The least value from `value` on that has no mark.
    [[nodiscard]] Value least_from(Value value) const {
        while (marks[value] == stamp) ++value;
        return value;
    }
};

}  // namespace grundy::detail::rule
