#pragma once

#include <string>
#include <string_view>

#include "game/ruleset.hpp"

namespace grundy::detail {

/// What a move is, in sentences for a player. `typed` is the text that the game was read from.
/// Empty for a rule that is no heap code: its own text says it best.
[[nodiscard]] std::string rules_in_words(const Ruleset& rules, std::string_view typed);

}  // namespace grundy::detail
