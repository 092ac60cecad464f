#include "grundy/solve.hpp"

#include "core/fail.hpp"
#include "game/with_checkpoint.hpp"
#include "misere/solve/solve.hpp"
#include "solve/by_theorem.hpp"
#include "solve/certificate/writer.hpp"
#include "solve/conventions.hpp"
#include "solve/explain.hpp"
#include "solve/remoteness/remoteness.hpp"

namespace grundy::detail {

namespace {

Solution solve_under_misere(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    std::optional<Solution> solution = solve_misere_rule(parts, options, budget);
    if (!solution) solution = misere::solve_misere(parts, options, budget);
    if (options.explain) solution->explanation = explain_misere(parts, *solution, options, budget);
    return std::move(*solution);
}

}  // namespace

Solution solve_parts(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    const bool is_anti_sg = options.convention == Convention::anti_sg;
    for (const auto& part : parts) {
        const std::string& why = part.rules->traits().why_alone;
        if (!why.empty() && (parts.size() > 1 || options.convention != Convention::normal))
            throw InputError(why);
        if ((is_anti_sg || options.convention == Convention::every_sg) &&
            part.rules->can_be_endless(part.position, budget))
            fail_input("{} needs games that end, but a cycle can be reached from {}",
                       is_anti_sg ? "anti-sg" : "every-sg", quote(part.rules->format(part.position)));
    }
    SolveOptions settled = options;
    if (settled.winner_only) settled.moves = 0;
    switch (options.convention) {
        case Convention::misere:
            return solve_under_misere(parts, settled, budget);
        case Convention::anti_sg:
            return solve_anti_sg(parts, settled, budget);
        case Convention::every_sg:
            return solve_every_sg(parts, settled, budget);
        case Convention::normal:
            break;
    }
    return solve_normal(parts, settled, budget);
}

Solution solve_sum(const std::vector<Summand>& sum, const SolveOptions& options, TheoremSolver& solver,
                   const Limits& limits) {
    const bool needs_values =
        options.convention == Convention::normal || options.convention == Convention::anti_sg;
    if (!options.checkpoint.empty() && !needs_values)
        fail_input({Advice{"checkpoint", "", "must be left out"}},
                   "a checkpoint cannot save the work of misere or every-SG play");
    Budget budget(limits);
    const std::vector<Part> parts = parse_sum(sum, budget);
    std::vector<Ruleset*> games;
    for (const auto& part : parts)
        if (games.empty() || games.back() != part.rules) games.push_back(part.rules);
    std::optional<CertificateWriter> certificate;
    if (!options.certificate.empty()) certificate.emplace(parts, options, budget);
    Solution solution;
    with_checkpoint(games, options.checkpoint, budget, [&] {
        solution = solver.solve(parts, options, budget);
        if (certificate) certificate->write(solution);
    });
    if (options.remoteness) add_remoteness(parts, options.convention, solution, budget);
    return solution;
}

}  // namespace grundy::detail

namespace grundy {

Solution solve(const std::vector<Summand>& sum, const SolveOptions& options, const Limits& limits) {
    detail::TheoremSolver solver;
    return detail::solve_sum(sum, options, solver, limits);
}

Solution solve(const Game& game, const std::vector<std::int64_t>& heaps, const SolveOptions& options,
               const Limits& limits) {
    Summand summand{.game = game};
    summand.positions.reserve(heaps.size());
    for (const auto heap : heaps) summand.positions.push_back(std::to_string(heap));
    return solve({std::move(summand)}, options, limits);
}

}  // namespace grundy
