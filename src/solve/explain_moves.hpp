// The lines of an explanation that show moves. They are left out where they would take long to find.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/sum.hpp"

namespace grundy::detail {

using TextLines = std::vector<std::string>;

/// Adds rows of cells, each column as wide as its widest cell. A line that starts with two spaces is such a
/// row.
void add_table(TextLines& lines, const std::vector<std::vector<std::string>>& rows);

/// A part's game and position, as in "kayles 10".
[[nodiscard]] std::string name_part(const Part& part);
/// A move in that part, as in "kayles 10 -> 3 + 5".
[[nodiscard]] std::string name_move(std::span<const Part> parts, const Move& move);

/// The moves of a part by the values that they lead to, which shows its mex.
void add_options(TextLines& lines, const Part& part, Nimber value, Budget& budget);

/// Each move of a lost sum, with a reply that leaves a lost sum again.
void add_replies(TextLines& lines, std::span<const Part> parts, Convention convention, Budget& budget);

/// Why the winner wins, in moves alone: the first winning move if there is one, and then the replies.
void add_reason_in_moves(TextLines& lines, std::span<const Part> parts, const Solution& solution,
                         const SolveOptions& options, Budget& budget);

}  // namespace grundy::detail
