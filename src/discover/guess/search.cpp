// The search for a formula. Its stages have a file each:
//
//     guard              leaves out the positions that no clause can move from
//     regions            covers the positions of each value with linear inequalities and residues
//     stretches          proves by intervals that the value stays the same from one heap to another
//     machines           learns automata that read the digits of a position
//     periodic           finds eventual periods, with a saltus; for pairs, along the axes or the diagonal
//     grammar, bank      enumerate the shortest terms, and G(t) for each t that shrinks a position fast
//     direct             solves for scales, offsets, moduli and small tables, and meets in the middle
//     lines              fits rational and Beatty lines, as values or as boundaries
//     cases, conditions  split into residue classes, or take a term that is often right and learn when
//     borders            fits away from 0 first, and then describes the strips and exceptions that are left
//     features/          does the like for lists, bags and words, from what can be read off them
//
// Linear terms are tried first, and those of primes only if the rule multiplies or factors. A proven result
// wins, and then the easiest to read: residues and inequalities count as shorter than bits and quotients.
#include "discover/guess/search.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "discover/guess/fit.hpp"
#include "discover/guess/periodic.hpp"
#include "discover/guess/regions.hpp"
#include "discover/guess/tidy.hpp"

namespace grundy::detail::discover {

namespace {

constexpr Breadth quick_breadth = {.terms = 6000, .condition_terms = 3000, .steps = 2.5e7};
constexpr Breadth full_breadth = {.terms = 150'000, .condition_terms = 25'000, .steps = 5e7};
constexpr int largest_formula = 70;
constexpr int size_without_charge = 50;
constexpr int obscure_size_without_charge = 24;
constexpr int evidence_per_size = 2;
constexpr int size_not_worth_full_effort = 20;
constexpr int size_not_worth_a_search = 15;
constexpr int charge_for_obscurity = 3;
constexpr int largest_proven_formula = 400;
constexpr double most_samples_for_regions = 25'000;
constexpr std::size_t fewest_samples = 6;  // illegal positions may leave too few to go by

// As far as is quick, but well past a counterexample.
SampleSet samples_for_regions(const Problem& problem) {
    const GameTable& table = problem.table;
    std::int64_t side = std::min(table.to, std::int64_t{2000});
    while (side > 1 && table.size_up_to(side) > most_samples_for_regions) --side;
    if (problem.last_surprise * 2 <= side) return {problem, side};
    side = std::min(table.to, problem.last_surprise * 2);
    const double one_in =
        table.arity == 1 ? 1 : std::ceil(table.size_up_to(side) / most_samples_for_regions / 2);
    return {problem, side, static_cast<std::uint64_t>(one_in)};
}

// The part of the table to which formulas are fitted. The rest is held out, but a short table cannot spare
// half.
SampleSet training_set(const Problem& problem, double most_samples) {
    const GameTable& table = problem.table;
    const auto settings = static_cast<double>(table.settings.size());
    // A number with few values beside the others leaves them more room.
    double room = most_samples / std::sqrt(settings);
    double long_axes = 0;
    for (const std::int64_t last : table.last) {
        if (last * 4 < table.to) room /= static_cast<double>(last + 1);
        long_axes += last * 4 < table.to ? 0 : 1;
    }
    double side = std::pow(std::max(room, 30.0), 1 / long_axes);
    if (settings > 1 && table.arity == 1) side /= 2;
    const std::int64_t spared = table.to >= 200 ? table.to / 2 : table.to * 2 / 3;
    return {problem, std::min<std::int64_t>(spared, std::llround(side))};
}

// Terms are told apart away from the axes, where few of them divide by 0.
Bank make_bank(const Problem& problem, Grammar& grammar, const Samples& samples, const Breadth& breadth) {
    const auto arity = static_cast<std::ptrdiff_t>(problem.arity());
    const Samples inner = select(
        samples, [&](const Sample& s) { return *std::min_element(s.at.begin(), s.at.begin() + arity) >= 2; });
    return {problem, grammar, inner.empty() ? samples : inner,
            problem.losing ? breadth.condition_terms : breadth.terms};
}

// Whether it is made of sums and multiples alone, and their residues by constants and comparisons.
bool reads_plainly(const Expr& expr) {
    const auto& sides = expr.operands;
    const bool is_plain = sides.empty() || rule::is_test(expr.op) || rule::is_junction(expr.op) ||
                          expr.op == Op::conditional || expr.op == Op::add || expr.op == Op::subtract ||
                          expr.op == Op::multiply || (expr.op == Op::modulo && sides[1].op == Op::number) ||
                          rule::is_minimum(expr) || rule::is_maximum(expr);
    return is_plain && std::all_of(sides.begin(), sides.end(), reads_plainly);
}

// A condition such as `a <= xor(a, 2)` is short, but `a % 4 < 2` says more.
int effort_to_read(const Problem& problem, const Expr& expr) {
    return size_of(expr) * (problem.losing && !reads_plainly(expr) ? charge_for_obscurity : 1);
}

// A long formula can be bent to any few positions, so it is charged for its length. The evidence is in the
// positions that it was not fitted to: those that are lost, if it is about them, and in one order only.
bool is_borne_out(const Problem& problem, const Expr& formula, const Samples& fitted) {
    const GameTable& table = problem.table;
    const int size = size_of(formula);
    const auto needed = static_cast<std::size_t>(
        std::max({evidence_per_size * (size - size_without_charge),
                  reads_plainly(formula) ? 0 : (size - obscure_size_without_charge) / 3, 0}));
    std::int64_t fitted_to = 0;
    for (const Sample* sample : fitted)
        fitted_to = std::max(
            fitted_to, *std::max_element(sample->at.begin(),
                                         sample->at.begin() + static_cast<std::ptrdiff_t>(table.arity)));
    std::set<std::pair<std::size_t, Position>> evidence;
    for (std::size_t setting = 0; setting < table.settings.size(); ++setting)
        for (Position position(table.arity); evidence.size() < needed && table.next(position, table.to);) {
            problem.spend(1);
            const auto value = table.at(setting, position);
            Position sorted = position;
            std::sort(sorted.begin(), sorted.end());
            if (value && sorted.back() > fitted_to && (*value == 0) == problem.losing)
                evidence.emplace(setting, std::move(sorted));
        }
    return evidence.size() >= needed;
}

int size_limit_of(const std::optional<Expr>& best) {
    return best ? std::min(size_of(*best), largest_formula) : largest_formula;
}

std::optional<Expr> fit_formula(const Problem& problem, Grammar& grammar, const Samples& samples,
                                const Breadth& breadth, int size_limit) {
    const bool symmetric = problem.table.is_symmetric(problem.budget);
    const Samples half = select(samples, [&](const Sample& s) { return !symmetric || s.at[0] <= s.at[1]; });
    Bank bank = make_bank(problem, grammar, half, breadth);
    const auto found = fit_with_borders(bank, half, breadth, size_limit);
    if (!found) return std::nullopt;
    const Expr pruned = prune(problem, *found, half);
    if (!is_borne_out(problem, pruned, samples)) return std::nullopt;
    return symmetric ? prune(problem, symmetrize(problem, pruned, samples), samples) : pruned;
}

std::optional<Expr> fit_losing_regions(const Problem& problem, int size_limit) {
    if (!problem.losing || problem.arity() == 1 || problem.names.size() > problem.arity())
        return std::nullopt;
    const SampleSet fitted = training_set(problem, 12'000);
    auto regions = fit_regions(problem, fitted.samples, size_limit);
    if (!regions || !is_borne_out(problem, *regions, fitted.samples)) return std::nullopt;
    return regions;
}

}  // namespace

std::optional<Expr> search(const Problem& problem, std::optional<Expr> known, const Referee& referee) {
    std::optional<Expr> best;
    const auto propose = [&](std::optional<Expr> expr) {
        if (expr) *expr = polish(std::move(*expr));
        if (!expr || (best && size_of(*expr) >= size_of(*best)) || !referee(*expr)) return false;
        best = std::move(expr);
        return true;
    };
    const auto is_worth_more = [&] {
        return !best || (!problem.losing && size_of(*best) > size_not_worth_full_effort);
    };

    if (problem.table.has_gaps && training_set(problem, 4000).samples.size() < fewest_samples) return best;
    propose(std::move(known));
    const bool has_rows =
        problem.names.size() == problem.arity() && (problem.arity() == 1 || !problem.table.is_cube());
    if (has_rows && propose(fit_period(problem)) && problem.arity() == 1) return best;
    if (problem.names.size() == 2 && problem.arity() == 2)
        if (auto folded = fit_plane_period(problem))
            propose(prune(problem, std::move(*folded), training_set(problem, 12'000).samples));
    propose(fit_losing_regions(problem, size_limit_of(best)));

    Grammar grammar(problem.vocabulary);
    propose(fit_formula(problem, grammar, training_set(problem, 4000).samples, quick_breadth,
                        size_limit_of(best)));
    if (!is_worth_more() || problem.is_hasty) return best;
    const SampleSet training = training_set(problem, 12'000);
    if (problem.arity() == 2 && !problem.losing) {
        Bank bank = make_bank(problem, grammar, training.samples, quick_breadth);
        if (auto sum = fit_as_sum(bank, training.samples, quick_breadth))
            propose(prune(problem, std::move(*sum), training.samples));
    }
    Breadth breadth = full_breadth;
    if (best) breadth.steps /= 4;
    if (is_worth_more())
        propose(fit_formula(problem, grammar, training.samples, breadth, size_limit_of(best)));
    return best;
}

std::vector<Expr> linear_candidates(Problem problem, std::optional<Expr> known, const Referee& fits) {
    problem.vocabulary = Vocabulary::linear;
    problem.recurs = false;
    const GameTable& table = problem.table;
    std::vector<Expr> found;
    int least_effort = largest_proven_formula;
    const auto propose = [&](std::optional<Expr> expr) {
        if (expr) *expr = polish(std::move(*expr));
        if (!expr || !fits(*expr)) return;
        least_effort = std::min(least_effort, effort_to_read(problem, *expr));
        found.insert(found.begin(), std::move(*expr));
    };
    const auto is_worth_more = [&] { return least_effort > size_not_worth_a_search; };
    propose(std::move(known));
    if (problem.names.size() == problem.arity()) {
        if (problem.arity() > 1) propose(fit_sum_of_heaps(problem));
        if (problem.arity() == 1 || !table.is_cube()) propose(fit_period(problem));
        const SampleSet all = samples_for_regions(problem);
        if (is_worth_more() || problem.losing) propose(fit_regions(problem, all.samples, least_effort));
        if (is_worth_more() && table.is_symmetric(problem.budget)) {
            const Samples half = select(all.samples, [](const Sample& s) { return s.at[0] <= s.at[1]; });
            if (const auto upper = fit_regions(problem, half, least_effort))
                propose(symmetrize(problem, *upper, all.samples));
        }
        if (found.empty() && problem.arity() == 2) propose(fit_plane_period(problem));
    }
    if (const SampleSet training = training_set(problem, 4000);
        is_worth_more() && training.samples.size() >= fewest_samples) {
        Grammar grammar(problem.vocabulary);
        const int limit = std::clamp(least_effort / (problem.losing ? charge_for_obscurity : 1),
                                     size_not_worth_a_search, largest_formula);
        propose(fit_formula(problem, grammar, training.samples, quick_breadth, limit));
    }
    std::stable_sort(found.begin(), found.end(), [&](const Expr& one, const Expr& other) {
        return effort_to_read(problem, one) < effort_to_read(problem, other);
    });
    return found;
}

}  // namespace grundy::detail::discover
