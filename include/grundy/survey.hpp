#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grundy/game.hpp"
#include "grundy/limits.hpp"
#include "grundy/period.hpp"

namespace grundy {

struct SurveyOptions {
    std::int64_t limit = 0;  ///< the last heap to compute for each game
    std::string out;         ///< the folder of results.jsonl, and of the checkpoints of unfinished games
    GameSettings settings;
};

struct SurveyEntry {
    std::string game;
    Period period;
};

/// Seeks the period of many games, several at a time, and returns them in the order given. Each text
/// is a game, a pattern in which `x` is every octal digit (`0.xxx`), or a file of those (`@FILE`).
/// A result is on the disk as soon as it is known, and a later call does not repeat it.
/// Throws InputError before any work if a game is not valid, or if another survey uses the folder.
[[nodiscard]] std::vector<SurveyEntry> survey(const std::vector<std::string>& codes,
                                              const SurveyOptions& options, const Limits& limits = {});

}  // namespace grundy
