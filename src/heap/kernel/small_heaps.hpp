#pragma once

#include <algorithm>
#include <vector>

#include "heap/kernel/costs.hpp"
#include "heap/kernel/marks.hpp"
#include "heap/kernel/sparse_space.hpp"
#include "heap/kernel/vector_ops.hpp"

namespace grundy::detail::kernel {

/// The first heap for which the vector kernels are worth their start-up.
[[nodiscard]] inline std::int64_t end_of_small_heaps(const Moves& moves) {
    return std::min<std::int64_t>(cost::small_heaps,
                                  cost::small_heaps_times_takes / (std::ssize(moves.splits) + 1));
}

/// Marks `small[-a] ^ large[-a]` for each a from 1 to `last`.
inline void mark_splits(const Value* small, const Value* large, std::int64_t last, std::uint32_t* marks) {
    std::int64_t part = 1;
#pragma GCC unroll 2
    for (; part + 3 <= last; part += 4)
        mark_four(marks, load_four(small - part - 3) ^ load_four(large - part - 3));
    for (; part <= last; ++part) marks[small[-part] ^ large[-part]] = 1;
}

/// Appends values until `store` holds `count`, or one does not fit 15 bits, by marking every move.
/// A contest's few thousand heaps are done before the vector kernels would have touched their pages.
inline void extend_small_heaps(const Moves& moves, ValueStore& store, std::int64_t count, Budget& budget) {
    const std::int64_t first = store.size();
    std::vector<Value> values(count);
    store.read(0, std::span(values).first(first));
    std::vector<Value> reversed(values.rbegin(), values.rend());
    std::vector<std::uint32_t> marks(value_bound(store));

    std::int64_t heap = first;
    for (; heap < count && marks.size() <= 1 << 15; ++heap) {
        if (std::binary_search(moves.leave_none.begin(), moves.leave_none.end(), heap)) marks[0] = 1;
        for (const auto take : moves.leave_one) {
            if (take >= heap) break;
            marks[values[heap - take]] = 1;
        }
        for (const Split& split : moves.splits) {
            if (split.take >= heap) break;
            mark_splits(&reversed.back(), &values[heap - split.take], split.last_part(heap), marks.data());
        }
        const auto mex = static_cast<Value>(std::find(marks.begin(), marks.end(), 0) - marks.begin());
        values[heap] = reversed[count - 1 - heap] = mex;
        marks.assign(mex < marks.size() ? marks.size() : 2 * marks.size(), 0);
    }
    store.append(std::span(values).subspan(first, heap - first), budget);
    budget.tick((heap * heap - first * first) / 4 * moves.splits.size() / cycles_per_step + (heap - first));
}

}  // namespace grundy::detail::kernel
