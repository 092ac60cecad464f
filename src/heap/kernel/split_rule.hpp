#pragma once

#include <cstdint>
#include <vector>

namespace grundy::detail {

/// A finite take-and-break rule whose moves leave at most two heaps, none of them empty.
///
/// Each list holds the numbers of counters that a move may take, in any order, from 0 to 2^63 - 1.
/// Only a move that splits may take 0. Grundy's game is `{.leave_two_unequal = {0}}`.
struct SplitRule {
    std::vector<std::int64_t> leave_none;
    std::vector<std::int64_t> leave_one;
    std::vector<std::int64_t> leave_two;
    std::vector<std::int64_t> leave_two_unequal;
};

}  // namespace grundy::detail
