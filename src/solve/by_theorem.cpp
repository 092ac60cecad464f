#include "solve/by_theorem.hpp"

#include <algorithm>

#include "discover/check/rule_theorem.hpp"
#include "solve/conventions.hpp"
#include "solve/explain.hpp"

namespace grundy::detail {

namespace {

constexpr double largest_table = 0x1p30;
constexpr double steps_before_theorem = 1e8;

// A game of normal play whose values, or losing positions, are those of a theorem.
class ProvenRuleset final : public Ruleset {
public:
    ProvenRuleset(Ruleset& rules, std::shared_ptr<const prove::Proven> theorem, bool is_misere)
        : rules_(rules), theorem_(std::move(theorem)), is_misere_(is_misere) {}

    [[nodiscard]] std::string name() const override { return rules_.name(); }
    [[nodiscard]] Position parse(std::string_view text, Budget& budget) override {
        return rules_.parse(text, budget);
    }
    [[nodiscard]] std::string format(const Position& position) const override {
        return rules_.format(position);
    }
    [[nodiscard]] std::string label(const Position& from, const Option& to) const override {
        return rules_.label(from, to);
    }
    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        rules_.for_each_option(position, budget, visit);
    }

    [[nodiscard]] std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return std::string("A pattern of the ") + (is_misere_ ? "misere " : "") +
               (theorem_->has_values() ? "values" : "losing positions") + " is proven for every position, " +
               theorem_->method() + ".";
    }

    [[nodiscard]] bool has_value(const Position& /*position*/) override { return theorem_->has_values(); }

    [[nodiscard]] Evaluation evaluate(const Position& position, Budget& budget) override {
        if (theorem_->has_values()) return {theorem_->value(position, budget), Basis::theorem};
        return theorem_->is_losing(position, budget) ? Evaluation{0, Basis::theorem}
                                                     : rules_.evaluate(position, budget);
    }

    [[nodiscard]] Outcome outcome(const Position& position, Nimber beside, Budget& budget) override {
        if (beside != 0) return Ruleset::outcome(position, beside, budget);
        return {theorem_->is_losing(position, budget) ? Winner::second : Winner::first, Basis::theorem};
    }

    [[nodiscard]] MoveList moves_to(const Position& position, Nimber target, std::size_t limit,
                                    Budget& budget) override {
        return theorem_->has_values() || target == 0 ? theorem_->moves_to(position, target, limit, budget)
                                                     : rules_.moves_to(position, target, limit, budget);
    }

private:
    [[nodiscard]] Traits describe() const override { return rules_.traits(); }

    Ruleset& rules_;
    std::shared_ptr<const prove::Proven> theorem_;
    bool is_misere_;
};

bool may_have_theorem(const Part& part) {
    return discover::is_stated_by_rule(*part.rules);
}

// A named game has used its theorem by the time that it gives up.
bool has_own_theorem(const Ruleset& rules) {
    return rules.traits().theorem && rules.traits().rule == nullptr;
}

// Whether no table would hold the positions below it. A heap code has its own ways to such heaps.
bool is_past_tables(const Part& part) {
    return may_have_theorem(part) && part.rules->traits().code == nullptr &&
           positions_below(part.position) > largest_table;
}

}  // namespace

double positions_below(const Position& position) {
    double positions = 1;
    for (const std::int64_t number : position) positions *= static_cast<double>(number) + 1;
    return positions;
}

Solution TheoremSolver::solve(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    const bool is_misere = options.convention == Convention::misere;
    if (options.convention == Convention::every_sg || (is_misere && parts.size() != 1) ||
        !options.checkpoint.empty() || std::none_of(parts.begin(), parts.end(), may_have_theorem))
        return solve_parts(parts, options, budget);
    if (auto solution = theorems_.empty() ? std::nullopt : by_theorems(parts, options, false, budget))
        return std::move(*solution);

    // A search may take long to find that it cannot end, so it is stopped for the theorem, and then resumed.
    const bool is_hurried = theorems_.empty() && std::any_of(parts.begin(), parts.end(), is_past_tables);
    const Allowance hurry(budget, is_hurried ? steps_before_theorem : endless_steps);
    Solution solution;
    const auto gave_up = budget.attempt([&] {
        const Allowance enforced(budget, hurry.left(), "the search");
        solution = solve_parts(parts, options, budget);
    });
    if (!gave_up) return solution;
    const bool was_stopped = hurry.is_spent();
    if (auto proven = by_theorems(parts, options, true, budget)) return std::move(*proven);
    if (!was_stopped) throw LimitError(*gave_up);
    return solve_parts(parts, options, budget);
}

std::optional<Solution> TheoremSolver::by_theorems(std::span<const Part> parts, const SolveOptions& options,
                                                   bool seeks, Budget& budget) {
    const bool is_misere = options.convention == Convention::misere;
    std::map<Ruleset*, std::unique_ptr<Ruleset>> wrappers;
    std::vector<Part> changed(parts.begin(), parts.end());
    bool has_theorem = false;
    for (Part& part : changed) {
        const auto [wrapper, is_new] = wrappers.try_emplace(part.rules);
        if (is_new && may_have_theorem(part)) {
            const Key key = {part.rules->name(), is_misere};
            if (seeks && !theorems_.contains(key) && (is_misere || !has_own_theorem(*part.rules))) {
                const Game unowned(std::shared_ptr<Ruleset>(std::shared_ptr<void>(), part.rules));
                theorems_.emplace(key, discover::theorem_of_rule(unowned, is_misere, budget));
            }
            if (const auto found = theorems_.find(key); found != theorems_.end() && found->second)
                wrapper->second = std::make_unique<ProvenRuleset>(*part.rules, found->second, is_misere);
        }
        // Small positions are searched, which tells their values too.
        if (!wrapper->second ||
            (!seeks && positions_below(part.position) <= std::min(most_searched_, largest_table) &&
             part.rules->traits().code == nullptr))
            continue;
        part.rules = wrapper->second.get();
        has_theorem = true;
    }
    if (!has_theorem) return std::nullopt;
    if (!is_misere) return solve_parts(changed, options, budget);
    Solution solution =
        solve_parts(changed, {.moves = options.moves, .winner_only = options.winner_only}, budget);
    if (!options.explain) return solution;
    solution.explanation = {changed[0].rules->explain(changed[0].position, budget)};
    solution.explanation = explain_misere(parts, solution, options, budget);
    return solution;
}

}  // namespace grundy::detail
