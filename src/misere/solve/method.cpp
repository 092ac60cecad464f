#include "misere/solve/method.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "heap/heap_game.hpp"
#include "misere/ferguson.hpp"

namespace grundy::detail::misere {

namespace {

void require_small_heap(const Part& part) {
    const HeapCode* code = part.rules->traits().code;
    if (code == nullptr) return;
    // Where the moves of a heap grow with its size, all smaller heaps have its square.
    const bool few_moves = code->finite() && code->most_heaps().value_or(2) < 2;
    const std::int64_t longest_play = few_moves ? 1'000'000'000 : 1'000'000;
    if (part.position[0] / std::max<std::int64_t>(code->largest_take(), 1) > longest_play)
        fail_limit("a heap of {} is out of reach in misère play", part.position[0]);
}

}  // namespace

bool NimHeaps::covers(const Part& part) {
    if (part.rules != last_rules_) covers_last_ = heaps_are_nim_heaps(*part.rules);
    last_rules_ = part.rules;
    return covers_last_;
}

Nimber NimHeaps::size(const Part& part) {
    budget_.tick();
    const Evaluation found = part.rules->evaluate(part.position, budget_);
    basis_ = std::max(basis_, found.basis);
    return found.value;
}

bool Workspace::has_board() const {
    return std::any_of(parts.begin(), parts.end(),
                       [](const Part& part) { return part.rules->traits().is_board; });
}

std::vector<Node> Workspace::nodes(const Part& part) {
    require_small_heap(part);
    return graph.nodes(*part.rules, {part.position});
}

MisereNim Workspace::like_nim(Ruleset& rules, const Option& sum) {
    const auto& swaps = rules.traits().swap_positions;
    MisereNim like;
    if (swaps.empty()) {
        for (const Node node : graph.nodes(rules, sum)) like.add(nim_position(tame.values(node)));
        return like;
    }
    for (const Position& position : sum) {
        const bool is_firm = std::find(swaps.begin(), swaps.end(), position) == swaps.end();
        like.add(nim_position(rules.evaluate(position, budget).value, is_firm));
    }
    return like;
}

MisereNim Workspace::like_nim(const Part& part) {
    if (nim_heaps.covers(part)) return nim_position(nim_heaps.size(part), false);
    require_small_heap(part);
    return like_nim(*part.rules, {part.position});
}

std::string why_given_up(std::string_view subject, const LimitError& stop, const Allowance& given) {
    if (given.is_spent()) return fmt::format("{} needs more time", subject);
    if (stop.reason() == Limit::timeout) return fmt::format("{} needs more time than the timeout", subject);
    if (stop.reason() != Limit::memory) return fmt::format("{}: {}", subject, stop.what());
    return fmt::format("{} needs more than {} of memory", subject,
                       format_bytes(static_cast<double>(given.budget().memory())));
}

std::vector<std::string> describe_parts(std::span<const Part> parts,
                                        const std::function<std::string(std::size_t)>& describe) {
    constexpr std::size_t most_described = 20;
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < std::min(parts.size(), most_described); ++i)
        if (const std::string text = describe(i); !text.empty())
            lines.push_back(
                fmt::format("  part {}: {} {}", i, parts[i].rules->format(parts[i].position), text));
    if (parts.size() > most_described)
        lines.push_back(fmt::format("  and {} more", parts.size() - most_described));
    return lines;
}

std::string describe_nim_rule(const MisereNim& like) {
    if (like.has_large_heap())
        return fmt::format(
            "Some heap is larger than 1, so as in normal play, the player to move loses just if the xor of "
            "the heaps is 0. It is {}.",
            like.total());
    return fmt::format(
        "No heap is larger than 1, so the player to move loses just if an odd number of counters is left. It "
        "is {}.",
        like.total() == 0 ? "even" : "odd");
}

std::optional<Solution> solve_as_nim(std::span<const Part> parts, const SolveOptions& options,
                                     Budget& budget) {
    NimHeaps heaps(budget);
    if (!std::all_of(parts.begin(), parts.end(), [&](const Part& part) { return heaps.covers(part); }))
        return std::nullopt;
    MisereNim sum;
    for (const Part& part : parts) sum.add(heaps.size(part));
    Solution solution{.winner = sum.winner(), .value = sum.value(), .basis = heaps.basis()};

    list_winning_moves(parts, options.moves, solution, budget, [&](std::size_t i, std::size_t room) {
        MisereNim rest = sum;
        rest.remove(heaps.size(parts[i]));
        return parts[i].rules->moves_to(parts[i].position, rest.losing_heap(), room, budget);
    });
    if (options.explain) {
        solution.explanation = describe_parts(parts, [&](std::size_t i) {
            return fmt::format("plays like a Nim heap of {}", heaps.size(parts[i]));
        });
        solution.explanation.insert(
            solution.explanation.begin(),
            "Method: Bouton's theorem for misère Nim, which by Ferguson's covers every subtraction game.");
        solution.explanation.push_back(describe_nim_rule(sum));
    }
    return solution;
}

}  // namespace grundy::detail::misere
