#pragma once

#include <string_view>

#include "core/ruleset.hpp"

namespace grundy::detail::discover {

/// What is proven about a named game, in the rule language. The search never reads this: it applies to the
/// name alone, and a rule for the same game gets a conjecture like any other. Texts may be empty.
struct Theorem {
    std::string_view game;
    std::string_view rule;  ///< the moves, from which `emit` writes a loop
    std::string_view formula;
    std::string_view losing_if;
    std::string_view credit;
};

/// Null for other games.
[[nodiscard]] const Theorem* theorem_of(const Ruleset& rules);

}  // namespace grundy::detail::discover
