#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "game/sum.hpp"

namespace grundy::detail {

/// A move in a sum: the part is replaced, where it stands, by the positions `to`.
struct MatchStep {
    std::size_t part = 0;
    Option to;
};

inline constexpr std::size_t most_parts_in_play = 1000;

/// The distinct options of a part, ascending. Throws LimitError past `most` of them.
[[nodiscard]] std::vector<Option> list_options(const Part& part, Budget& budget,
                                               std::size_t most = 1'000'000);

/// The sum that `step` leaves.
[[nodiscard]] std::vector<Part> apply_step(std::span<const Part> parts, const MatchStep& step);

[[nodiscard]] Move describe_step(std::span<const Part> parts, const MatchStep& step);
/// The reverse of `describe_step`, for a move in one of the parts. Its positions keep their order.
[[nodiscard]] MatchStep parse_step(std::span<const Part> parts, const Move& move, Budget& budget);

/// The winning move of a game's own strategy, if the sum has one.
[[nodiscard]] std::optional<Move> strategic_move(std::span<const Part> parts, Convention convention,
                                                 Budget& budget);
/// That, or else the first winning move, if there is one.
[[nodiscard]] std::optional<Move> winning_move(std::span<const Part> parts, Convention convention,
                                               Budget& budget);

/// As `solve_parts`, for a sum that may have no part left. Where a strategy wins, it does not wait for the
/// value.
[[nodiscard]] Solution solve_remains(std::span<const Part> parts, const SolveOptions& options,
                                     Budget& budget);

/// A move as users type it, `10 -> 3 + 5`, or else by its label where the positions are drawings.
/// In a sum of several `parts`, its part comes first.
[[nodiscard]] std::string move_to_text(const Move& move, std::size_t parts = 1);

}  // namespace grundy::detail
