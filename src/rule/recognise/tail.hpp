#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "rule/interval.hpp"
#include "rule/syntax.hpp"

namespace grundy::detail::rule {

/// How an expression behaves as one variable x grows: from x = `start` on, it never fails (but by an
/// overflow of its linear term), and is slope * x plus a rest that has the period `period` in x.
struct Tail {
    std::int64_t slope = 0;
    Interval rest;
    std::int64_t start = 0;
    std::int64_t period = 1;
};

/// `variables` has the tail of each slot. Empty where the analysis cannot tell.
[[nodiscard]] std::optional<Tail> tail_of(const Expr& expr, std::span<const Tail> variables);
/// Of whether `expr` is true. Its slope is 0.
[[nodiscard]] std::optional<Tail> tail_of_truth(const Expr& expr, std::span<const Tail> variables);

/// Makes the start and period of `all` serve for `next` too. Returns false if the period grows too long.
[[nodiscard]] bool align(Tail& all, const Tail& next);

}  // namespace grundy::detail::rule
