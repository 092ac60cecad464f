// Sums under misère play. No one method is best, and which is cannot be told beforehand. So the exact
// methods take turns, each turn longer than the last, until one has the answer.
#include <algorithm>
#include <map>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "engine/misere_method.hpp"

namespace grundy::detail {

namespace misere {

namespace {

class MethodTurns {
public:
    using Task = std::function<void(Method&)>;

    explicit MethodTurns(Workspace& work) : effort_(work.effort) {
        for (const auto make : {by_tameness, by_canonical_forms, by_quotient, by_search}) methods_.push_back(make(work));
    }

    /// Returns the method that finished `task`, which goes first from then on, or null if all gave up.
    /// No method uses more than `most_steps`.
    Method* run(const Task& task, std::uint64_t most_steps = endless_steps) {
        const bool has_timeout = effort_.budget().timeout() > 0;
        std::vector<std::uint64_t> steps_left;
        for (const auto& method : methods_)
            steps_left.push_back(has_timeout ? most_steps : std::min(most_steps, method->default_steps()));
        failures_.assign(methods_.size(), {});
        wants_time_ = false;

        std::uint64_t turn = steps_per_second / 50;
        while (std::any_of(steps_left.begin(), steps_left.end(), [](std::uint64_t steps) { return steps > 0; })) {
            for (std::size_t i = 0; i < methods_.size(); ++i) {
                if (steps_left[i] == 0 || !take_turn(i, task, turn, steps_left[i])) continue;
                std::swap(methods_[0], methods_[i]);
                return methods_[0].get();
            }
            turn = std::min(4 * turn, endless_steps / 4);
        }
        return nullptr;
    }

    /// Why the last task was not finished.
    [[nodiscard]] std::string failure() const {
        return join(failures_, "; ") + (wants_time_ ? " (--timeout SECONDS allows more)" : "");
    }

private:
    bool take_turn(std::size_t index, const Task& task, std::uint64_t turn, std::uint64_t& steps_left) {
        const std::uint64_t steps = steps_left / 2 < turn ? steps_left : turn;
        steps_left -= steps;
        effort_.allow(steps);
        try {
            task(*methods_[index]);
            return true;
        } catch (const GaveUp& stop) {
            failures_[index] = methods_[index]->name() + " " + stop.what();
            if (stop.for_good())
                steps_left = 0;
            else if (steps_left == 0)
                wants_time_ = true;
            return false;
        }
    }

    Effort& effort_;
    std::vector<std::unique_ptr<Method>> methods_;
    std::vector<std::string> failures_;
    bool wants_time_ = false;
};

void find_misere_moves(std::span<const Part> parts, std::size_t limit, MethodTurns& methods, Solution& solution,
                       Budget& budget) {
    MoveCollector moves(solution, limit);
    // Equal parts have the same moves.
    std::map<std::pair<const Ruleset*, Position>, MoveList> known;
    std::size_t next = 0;
    const auto find_the_rest = [&](Method& method) {
        for (; next < parts.size(); ++next) {
            budget.tick();
            const std::pair<const Ruleset*, Position> key{parts[next].rules, parts[next].position};
            auto found = known.find(key);
            if (found == known.end()) found = known.emplace(key, method.winning_moves(next, moves.room())).first;
            moves.add(next, parts[next], found->second);
        }
    };
    if (solution.winner == Winner::first && methods.run(find_the_rest) == nullptr)
        fail_limit("the first player wins, but the winning moves are out of reach (--moves 0 skips them): {}",
                   methods.failure());
    moves.finish();
}

// The answer stands without the value, so that gets only a few times the work done so far.
std::optional<Nimber> find_misere_value(MethodTurns& methods, const Effort& effort) {
    const std::uint64_t least_steps = effort.budget().timeout() > 0 ? 5 * steps_per_second : steps_per_second / 4;
    std::optional<Nimber> value;
    try {
        methods.run([&](Method& method) { value = method.value(); }, std::max(least_steps, 8 * effort.spent()));
    } catch (const LimitError&) {
        return std::nullopt;
    }
    return value;
}

Solution solve_by_methods(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    Workspace work(parts, budget);
    MethodTurns methods(work);
    Solution solution;
    Method* method = methods.run([&](Method& next) { solution.winner = next.loses() ? Winner::second : Winner::first; });
    if (method == nullptr) fail_limit("the misère outcome is out of reach: {}", methods.failure());
    solution.basis = std::max(method->basis(), work.nim_heaps.basis());
    if (options.explain) {
        work.effort.allow(endless_steps);
        solution.explanation = method->explain();
    }
    if (options.moves > 0) find_misere_moves(parts, options.moves, methods, solution, budget);
    if (solution.winner == Winner::second)
        solution.value = 0;
    else if (!options.winner_only)
        solution.value = find_misere_value(methods, work.effort);
    return solution;
}

}  // namespace

}  // namespace misere

Solution solve_misere(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    if (auto solution = misere::solve_as_nim(parts, options, budget)) return std::move(*solution);
    return misere::solve_by_methods(parts, options, budget);
}

}  // namespace grundy::detail
