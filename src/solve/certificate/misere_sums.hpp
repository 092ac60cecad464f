#pragma once

#include <memory>

#include "game/ruleset.hpp"

namespace grundy::detail::certificate {

/// A game of normal play whose values are the misère values of `rules`: a whole sum is one position, and one
/// that has no move gets a last one. It lives no longer than its arguments.
[[nodiscard]] std::unique_ptr<Ruleset> misere_sums_of(Ruleset& rules, Budget& budget);
/// The position of that game which stands for these parts.
[[nodiscard]] Position as_misere_sum(Option parts);

}  // namespace grundy::detail::certificate
