#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "discover/guess/problem.hpp"

// Solves for the constants of straight lines that are rounded down.
namespace grundy::detail::discover {

struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// y as (p x + r) / q, for a small q.
[[nodiscard]] std::optional<Expr> fit_rational_line(const std::vector<Point>& points, const Expr& x);

/// y as a Beatty sequence: (x + s) (p + sqrt(d)) / q + r, for small q, d and s.
[[nodiscard]] std::optional<Expr> fit_beatty_line(const std::vector<Point>& points, const Expr& x);

/// Conditions that may be true at much of `right` and none of `wrong`: that a pair lies on, above or
/// below a line, or that a heap is in a Beatty sequence.
[[nodiscard]] std::vector<Expr> line_conditions(const Problem& problem, const Verdicts& verdicts);

}  // namespace grundy::detail::discover
