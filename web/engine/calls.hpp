#pragma once

#include <string>
#include <vector>

#include "grundy/solve.hpp"
#include "report/json.hpp"

// What the page may ask of the library. Requests and replies are JSON objects, whose types are in
// site/js/calls.d.ts. A number that may pass 2^53 travels as a string, as the user typed it.
namespace grundy::web {

using detail::Json;

/// The request's `game` with its constants `set`. The last one is kept, with what it has computed.
[[nodiscard]] Game game_of(const Json& request);
/// That game with the request's `positions`, in which a `+` starts the next game.
[[nodiscard]] std::vector<Summand> sum_of(const Json& request);
[[nodiscard]] Convention convention_of(const Json& request);

[[nodiscard]] Json call_games(const Json& request, const Limits& limits);
[[nodiscard]] Json call_table(const Json& request, const Limits& limits);
[[nodiscard]] Json call_solve(const Json& request, const Limits& limits);
[[nodiscard]] Json call_plot(const Json& request, const Limits& limits);
[[nodiscard]] Json call_guess(const Json& request, const Limits& limits);
[[nodiscard]] Json call_emit(const Json& request, const Limits& limits);

// Each of these is given a whole game: its start, and the `moves` so far.
[[nodiscard]] Json call_show(const Json& request, const Limits& limits);
[[nodiscard]] Json call_read_move(const Json& request, const Limits& limits);
[[nodiscard]] Json call_best_move(const Json& request, const Limits& limits);
[[nodiscard]] Json call_analyse(const Json& request, const Limits& limits);
[[nodiscard]] Json call_review(const Json& request, const Limits& limits);

}  // namespace grundy::web
