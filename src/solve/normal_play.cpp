// Sums under normal play: the Sprague-Grundy theorem, and Smith's extension of it to endless play.
#include <algorithm>

#include "core/fail.hpp"
#include "solve/conventions.hpp"
#include "solve/explain.hpp"

namespace grundy::detail {

namespace {

// The part to ask for its outcome instead of its value, if any: the other parts then act as one Nim
// heap beside it. For the winner alone that is the last part that needs a search.
std::optional<std::size_t> part_without_value(std::span<const Part> parts, const SolveOptions& options) {
    if (parts.size() > 1 && options.moves > 0) return std::nullopt;
    std::optional<std::size_t> board;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!parts[i].rules->has_value(parts[i].position)) return i;
        if (options.winner_only && parts[i].rules->traits().shape.kind == Shape::Kind::other) board = i;
    }
    return options.explain ? std::nullopt : board;
}

std::optional<Solution> solve_by_outcome(std::span<const Part> parts, std::size_t chosen,
                                         const SolveOptions& options, Budget& budget) {
    Solution solution;
    Nimber beside = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i == chosen) continue;
        const Evaluation found = parts[i].rules->evaluate(parts[i].position, budget);
        if (found.infinite) return std::nullopt;
        beside ^= found.value;
        solution.basis = std::max(solution.basis, found.basis);
    }
    const Part& part = parts[chosen];
    const Outcome outcome = part.rules->outcome(part.position, beside, budget);
    solution.winner = outcome.winner;
    solution.basis = std::max(solution.basis, outcome.basis);
    if (outcome.winner == Winner::second) solution.value = 0;
    list_winning_moves(parts, options.moves, solution, budget, [&](std::size_t /*only*/, std::size_t room) {
        return part.rules->moves_to(part.position, beside, room, budget);
    });
    if (options.explain) solution.explanation = explain_outcome(parts, chosen, solution, options, budget);
    return solution;
}

Solution solve_by_values(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    Solution solution;
    std::vector<Nimber> values(parts.size());
    std::vector<std::size_t> endless;
    Nimber total = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        budget.tick();
        const Evaluation found = parts[i].rules->evaluate(parts[i].position, budget);
        solution.basis = std::max(solution.basis, found.basis);
        if (found.infinite)
            endless.push_back(i);
        else
            values[i] = found.value;
        total ^= values[i];
    }

    if (endless.empty()) {
        solution.value = total;
        solution.winner = total == 0 ? Winner::second : Winner::first;
    } else {
        const Part& part = parts[endless[0]];
        solution.winner =
            endless.size() == 1 ? part.rules->outcome(part.position, total, budget).winner : Winner::draw;
    }

    list_winning_moves(parts, options.moves, solution, budget, [&](std::size_t i, std::size_t room) {
        if (!endless.empty() && endless[0] != i) return MoveList{};
        return parts[i].rules->moves_to(parts[i].position, total ^ values[i], room, budget);
    });
    if (options.explain) solution.explanation = explain_values(parts, solution, options, budget);
    return solution;
}

}  // namespace

Solution solve_normal(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    if (const auto chosen = part_without_value(parts, options))
        if (auto solution = solve_by_outcome(parts, *chosen, options, budget)) return std::move(*solution);
    return solve_by_values(parts, options, budget);
}

}  // namespace grundy::detail
