#pragma once

#include <string>
#include <vector>

#include "core/budget.hpp"
#include "grundy/game.hpp"

namespace grundy::detail {

/// The games that a survey's arguments name, in order and each once, with files read and patterns
/// expanded. Throws InputError, naming the file and line, unless each is a game of single heaps.
[[nodiscard]] std::vector<std::string> expand_game_list(const std::vector<std::string>& codes,
                                                        const GameSettings& settings, Budget& budget);

}  // namespace grundy::detail
