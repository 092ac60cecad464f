// One position of a rule that never splits needs no misère theory: the rule's own tables and periods serve.
#include "table/misere_rule.hpp"

#include "solve/conventions.hpp"

namespace grundy::detail {

namespace {

Solution solve_by_normal_rule(const Part& part, Ruleset& normal, const SolveOptions& options,
                              Budget& budget) {
    const Evaluation found = normal.evaluate(part.position, budget);
    Solution solution{.winner = found.value == 0 ? Winner::second : Winner::first,
                      .value = found.value,
                      .basis = found.basis};
    list_winning_moves({&part, 1}, options.moves, solution, budget,
                       [&](std::size_t /*part*/, std::size_t room) {
                           // A winning move never leaves a position without moves, so never a heap that is to
                           // be left out.
                           return has_move(*part.rules, part.position, budget)
                                      ? normal.moves_to(part.position, 0, room, budget)
                                      : MoveList{};
                       });
    return solution;
}

}  // namespace

std::optional<Solution> solve_misere_rule(std::span<const Part> parts, const SolveOptions& options,
                                          Budget& budget) {
    std::optional<Solution> solution;
    if (parts.size() != 1) return solution;
    try {
        (void)budget.attempt([&] {
            if (const auto normal = misere_as_normal_rule(*parts[0].rules, budget))
                solution = solve_by_normal_rule(parts[0], *normal, options, budget);
        });
    } catch (const InputError&) {
        return std::nullopt;  // the general methods say what is wrong, in the terms of misère play
    }
    return solution;
}

}  // namespace grundy::detail
