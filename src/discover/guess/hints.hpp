#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "discover/guess/expression.hpp"
#include "discover/guess/instances.hpp"

namespace grundy::detail::discover {

/// What the text of a game suggests: a formula for `n - k for k in 1..n/3` is likely to contain `n / 3`.
struct Hints {
    std::vector<Expr> parts;              ///< of the rule, that depend on the position and on no loop
    std::vector<std::int64_t> constants;  ///< above 2, ascending
};

/// In the parts, each parameter that varies is a variable, in a slot after the position's numbers.
[[nodiscard]] Hints gather_hints(const Instances& instances);

}  // namespace grundy::detail::discover
