#pragma once

#include <string>

#include "grundy/values.hpp"

namespace grundy::detail {

/// The figures of `summarize(game, options)`. For a game of tuples they name positions, not places.
[[nodiscard]] std::string to_json(const Summary& summary, const Game& game, const ValuesOptions& options);
[[nodiscard]] std::string to_text(const Summary& summary, const Game& game, const ValuesOptions& options);

}  // namespace grundy::detail
