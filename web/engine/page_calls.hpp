#pragma once

#include <vector>

#include "calls/define.hpp"

// The calls that only the page has.
namespace grundy::web {

/// What a game is, and the start of its table.
[[nodiscard]] std::vector<calls::Call> explore_calls();

/// The calls about a game that is laid out to be clicked on. Each is given its start, and the `moves` so far.
[[nodiscard]] std::vector<calls::Call> tabletop_calls();

}  // namespace grundy::web
