#include "solve/steps.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "solve/conventions.hpp"
#include "solve/explain.hpp"

namespace grundy::detail {

std::vector<Option> list_options(const Part& part, Budget& budget, std::size_t most) {
    std::size_t seen = 0;
    const auto count = [&](const Option& /*option*/) {
        if (++seen > most)
            fail_limit("the position {} has more than {} moves, too many to go through; `solve` takes it",
                       quote(part.rules->format(part.position)), most);
    };
    part.rules->for_each_option(part.position, budget, count);
    const auto any = [](const Option& /*option*/) { return true; };
    return select_options(*part.rules, part.position, all_moves, budget, any).options;
}

std::vector<Part> apply_step(std::span<const Part> parts, const MatchStep& step) {
    std::vector<Part> left;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i != step.part) {
            left.push_back(parts[i]);
            continue;
        }
        for (const auto& position : step.to) left.push_back({parts[i].rules, position});
    }
    return left;
}

Move describe_step(std::span<const Part> parts, const MatchStep& step) {
    Option sorted = step.to;
    std::sort(sorted.begin(), sorted.end());
    return describe_move(step.part, parts[step.part], sorted);
}

MatchStep parse_step(std::span<const Part> parts, const Move& move, Budget& budget) {
    MatchStep step{.part = move.part};
    for (const auto& text : move.to) step.to.push_back(parts[move.part].rules->parse(text, budget));
    return step;
}

std::optional<Move> strategic_move(std::span<const Part> parts, Convention convention, Budget& budget) {
    if (parts.size() != 1 || convention != Convention::normal) return std::nullopt;
    const auto option = parts[0].rules->strategic_move(parts[0].position, budget);
    return option ? std::optional(describe_move(0, parts[0], *option)) : std::nullopt;
}

std::optional<Move> winning_move(std::span<const Part> parts, Convention convention, Budget& budget) {
    if (auto move = strategic_move(parts, convention, budget)) return move;
    if (parts.empty()) return std::nullopt;
    Solution solution = solve_parts(parts, {.convention = convention, .moves = 1}, budget);
    return solution.moves.empty() ? std::nullopt : std::optional(std::move(solution.moves[0]));
}

Solution solve_remains(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    if (auto move = strategic_move(parts, options.convention, budget)) {
        Solution solution{.winner = Winner::first, .moves = {std::move(*move)}};
        const auto gave_up = budget.attempt([&] {
            const Allowance allowance(budget, steps_per_second / 10, "the value");
            solution = solve_parts(parts, options, budget);
        });
        if (gave_up && options.explain)
            solution.explanation = explain_outcome(parts, 0, solution, options, budget);
        return solution;
    }
    if (!parts.empty()) return solve_parts(parts, options, budget);
    const bool misere = options.convention == Convention::misere;
    Solution solution{
        .winner = misere ? Winner::first : Winner::second, .value = misere ? 1 : 0, .move_count = "0"};
    if (options.explain)
        solution.explanation = {
            fmt::format("Nothing is left, and who cannot move {}.", misere ? "wins" : "loses")};
    return solution;
}

std::string move_to_text(const Move& move, std::size_t parts) {
    if (parts > 1) return fmt::format("{}: {}", move.part, move_to_text(move));
    const bool is_drawn =
        !move.picture.empty() || (!move.to.empty() && move.to[0].find('X') != std::string::npos);
    if (is_drawn && !move.label.empty()) return move.label;
    return fmt::format("{} -> {}", move.from, move.to.empty() ? "nothing" : join(move.to, " + "));
}

}  // namespace grundy::detail
