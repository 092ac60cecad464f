#pragma once

#include <vector>

#include "rule/interval.hpp"
#include "rule/syntax.hpp"

namespace grundy::detail::rule {

struct SimpleClause {
    Clause clause;
    bool is_natural = false;  ///< no option has a negative number
    /// It is natural, and ends in a range over which its one or two parts are linear, so that their cells lie
    /// at equal steps in a table.
    bool is_run = false;
};

/// Clauses that give the same moves from the positions in `intervals`, and are quicker to sweep: short
/// loops are unrolled, and linear conditions on the innermost range have become its bounds.
[[nodiscard]] std::vector<SimpleClause> simplify(const Rule& rule, const Intervals& intervals);

}  // namespace grundy::detail::rule
