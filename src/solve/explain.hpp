#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/sum.hpp"

namespace grundy::detail {

/// Why a sum is won, lost or drawn: the parts' values, their xor, and what the first move does to it.
[[nodiscard]] std::vector<std::string> explain_values(std::span<const Part> parts, const Solution& solution,
                                                      const SolveOptions& options, Budget& budget);

/// The same where a theorem about one part gave the winner without a value.
[[nodiscard]] std::vector<std::string> explain_outcome(std::span<const Part> parts, std::size_t chosen,
                                                       const Solution& solution, const SolveOptions& options,
                                                       Budget& budget);

/// The reason in moves, and then the method that `solution` tells of.
[[nodiscard]] std::vector<std::string> explain_misere(std::span<const Part> parts, const Solution& solution,
                                                      const SolveOptions& options, Budget& budget);

/// One number for each part, between commas, as far as parts are explained.
[[nodiscard]] std::string list_numbers(std::span<const std::uint64_t> numbers);

}  // namespace grundy::detail
