#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "game/sum.hpp"
#include "prove/proven.hpp"

namespace grundy::detail {

/// How many a table needs to hold it.
[[nodiscard]] double positions_below(const Position& position);

/// Solves sums as `solve_parts` does. Where a rule's position is beyond search, it guesses a theorem and
/// proves it, and keeps that for later sums.
class TheoremSolver {
public:
    TheoremSolver() = default;
    /// Once it has a theorem, it searches only a position that has at most so many below it.
    explicit TheoremSolver(double most_searched) : most_searched_(most_searched) {}

    [[nodiscard]] Solution solve(std::span<const Part> parts, const SolveOptions& options, Budget& budget);

private:
    using Key = std::pair<std::string, bool>;  ///< a game's name, and whether play is misère

    /// Empty if no part has a theorem. With `seeks`, looks for those that have not been sought.
    [[nodiscard]] std::optional<Solution> by_theorems(std::span<const Part> parts,
                                                      const SolveOptions& options, bool seeks,
                                                      Budget& budget);

    double most_searched_ = endless_steps;
    std::map<Key, std::shared_ptr<const prove::Proven>> theorems_;  ///< null where none was found
};

/// The public `solve`, for a caller that has several sums.
[[nodiscard]] Solution solve_sum(const std::vector<Summand>& sum, const SolveOptions& options,
                                 TheoremSolver& solver, const Limits& limits);

}  // namespace grundy::detail
