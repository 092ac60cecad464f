#pragma once

#include "core/ruleset.hpp"
#include "rule/syntax.hpp"

namespace grundy::detail::rule {

/// The rule that `game` was written as, or null for another kind of game. Such a game's
/// `for_each_option` only runs the rule: it evaluates no position, so it works at any size.
[[nodiscard]] const Rule* rule_of(const Ruleset& game);

/// An upper bound on the steps that listing the options of `position` takes, and so on their number.
/// It runs no loop.
[[nodiscard]] double option_bound(const Rule& rule, const Position& position);

}  // namespace grundy::detail::rule
