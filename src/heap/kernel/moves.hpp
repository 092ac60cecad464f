#pragma once

#include <cstdint>
#include <vector>

#include "heap/kernel/split_rule.hpp"

namespace grundy::detail::kernel {

/// A move that takes `take` counters and splits the rest in two.
struct Split {
    std::int64_t take = 0;
    bool unequal = false;

    /// The greatest size of the smaller part, when the move is made on `heap`; below 1 if there is none.
    [[nodiscard]] std::int64_t last_part(std::int64_t heap) const {
        return (heap - take - (unequal ? 1 : 0)) / 2;
    }
};

/// A `SplitRule` with each list ascending and free of repeats, and without the takes that no store
/// could reach, so that a sum of a take and a heap cannot overflow.
struct Moves {
    explicit Moves(const SplitRule& rule);

    std::vector<std::int64_t> leave_none;
    std::vector<std::int64_t> leave_one;
    std::vector<Split> splits;
};

}  // namespace grundy::detail::kernel
