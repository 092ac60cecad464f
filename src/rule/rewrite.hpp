#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "rule/syntax.hpp"

// Changes to a tree that keep its values.
namespace grundy::detail::rule {

/// With its constant parts computed. One that fails is left, so that the error can name a position.
[[nodiscard]] Expr fold(const Expr& expr);
/// The same throughout a clause, whose `if a and b` become `if a if b`, and whose true filters go.
[[nodiscard]] Clause fold(const Clause& clause);

/// With `value` for the variable in `slot`, and folded.
[[nodiscard]] Expr substitute(const Expr& expr, std::size_t slot, const Expr& value);

/// c, where the folded `expr` is c * variable + terms without that variable.
[[nodiscard]] std::optional<std::int64_t> slope(const Expr& expr, std::size_t slot);

/// A folded clause as one clause for each value of its loop `steps[index]`, if that is a set or a constant
/// range of at most `most` values. Nothing in the clause may be able to fail.
[[nodiscard]] std::optional<std::vector<Clause>> unroll(const Clause& clause, std::size_t index,
                                                        std::size_t most);

[[nodiscard]] inline bool is_loop(const Step& step) {
    return step.kind != Step::Kind::filter;
}
[[nodiscard]] std::size_t node_count(const Clause& clause);

}  // namespace grundy::detail::rule
