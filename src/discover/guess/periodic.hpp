#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "discover/guess/problem.hpp"
#include "grundy/period.hpp"

namespace grundy::detail::discover {

/// A table must run this many times as far as the last exception to a pattern. The zeros of 0.007 pause from
/// 358 to 1048, and from 7868 to 16170.
inline constexpr std::int64_t quiet_factor = 10;

/// `usual`, but for the positions `exceptions` (ascending), where it is `targets[x]`.
[[nodiscard]] Expr with_exceptions(const Expr& x, Expr usual, std::span<const std::int64_t> exceptions,
                                   std::span<const std::int64_t> targets, bool truth);

/// The values of a heap `n`, or whether they are 0, from those up to the end of the first period.
[[nodiscard]] Expr periodic_expression(const Expr& n, std::span<const Nimber> values, Period period,
                                       bool losing);

/// The period that a table of single heaps suggests, if it has held for long enough.
[[nodiscard]] std::optional<Expr> fit_period(const Problem& problem, Budget& budget);

/// For pairs: a small table that repeats along both axes, or along the diagonal and away from it.
[[nodiscard]] std::optional<Expr> fit_plane_period(const Problem& problem, Budget& budget);

}  // namespace grundy::detail::discover
