#include "grundy/match.hpp"

#include <algorithm>
#include <limits>

#include "core/fail.hpp"
#include "solve/conventions.hpp"
#include "solve/remoteness/remoteness.hpp"
#include "solve/steps.hpp"

namespace grundy::detail {

namespace {

bool is_over(std::span<const Part> parts, Budget& budget) {
    struct FoundMove {};
    try {
        for (const Part& part : parts)
            part.rules->for_each_option(part.position, budget,
                                        [](const Option& /*option*/) { throw FoundMove(); });
    } catch (const FoundMove&) {
        return false;
    }
    return true;
}

std::optional<Winner> winner_if_over(std::span<const Part> parts, Convention convention, std::size_t turns,
                                     Budget& budget) {
    if (!is_over(parts, budget)) return std::nullopt;
    const Winner winner =
        solve_remains(parts, {.convention = convention, .winner_only = true}, budget).winner;
    if (winner == Winner::draw || turns % 2 == 0) return winner;
    return winner == Winner::first ? Winner::second : Winner::first;
}

bool is_legal(const Part& part, Option to, Budget& budget) {
    const std::vector<Option> options = list_options(part, budget);
    std::sort(to.begin(), to.end());
    return std::binary_search(options.begin(), options.end(), to);
}

// How easily the player to move wins a won sum: at once, or else by how many moves.
double ease_of_winning(std::span<const Part> parts, Convention convention, Budget& budget) {
    const Solution solution = solve_remains(parts, {.convention = convention, .moves = 1}, budget);
    if (solution.moves.empty() ||
        is_over(apply_step(parts, parse_step(parts, solution.moves[0], budget)), budget))
        return std::numeric_limits<double>::infinity();
    return std::stod(solution.move_count.value_or("1"));
}

MatchStep drawing_step(std::span<const Part> parts, Convention convention, Budget& budget) {
    const SolveOptions options{.convention = convention, .winner_only = true};
    for (std::size_t i = 0; i < parts.size(); ++i)
        for (const Option& option : list_options(parts[i], budget))
            if (solve_remains(apply_step(parts, {i, option}), options, budget).winner == Winner::draw)
                return {i, option};
    throw Error("internal error: no move keeps the draw");
}

// The quickest win or the slowest loss, if a player need not wait for it.
std::optional<Move> cheap_best_move(std::span<const Part> parts, Convention convention, Budget& budget) {
    Solution solution;
    (void)budget.attempt([&] {
        const Allowance allowance(budget, steps_per_second / 10, "the length of play");
        add_remoteness(parts, convention, solution, budget);
    });
    return solution.best_move;
}

// Of the smallest move in each part and a few more, the one that is hardest to answer.
MatchStep stubborn_step(std::span<const Part> parts, Convention convention, Budget& budget) {
    constexpr std::size_t most_tried = 8;
    std::vector<MatchStep> tried;
    const std::size_t for_each_part = std::max<std::size_t>(1, most_tried / parts.size());
    for (std::size_t i = 0; i < parts.size() && tried.size() < most_tried; ++i) {
        const std::vector<Option> options = list_options(parts[i], budget);
        const std::size_t count = std::min(for_each_part, options.size());
        for (std::size_t k = 0; k < count; ++k)
            tried.push_back({i, options[options.size() - 1 - k * options.size() / count]});
    }
    std::vector<double> eases;
    eases.reserve(tried.size());
    for (const auto& step : tried)
        eases.push_back(ease_of_winning(apply_step(parts, step), convention, budget));
    return tried[std::min_element(eases.begin(), eases.end()) - eases.begin()];
}

}  // namespace

}  // namespace grundy::detail

namespace grundy {

using detail::Budget;
using detail::fail_input;
using detail::move_to_text;
using detail::Part;

Match::Match(std::vector<Summand> sum, Convention convention, const Limits& limits)
    : sum_(std::move(sum)), convention_(convention) {
    Budget budget(limits);
    states_.push_back(parse_sum(sum_, budget));
    if (convention != Convention::normal && convention != Convention::misere)
        fail_input("a game is played under the normal or the misère convention");
    if (state().size() > detail::most_parts_in_play)
        detail::fail_limit("a game to play has at most {} parts", detail::most_parts_in_play);
    for (const auto& part : state()) (void)list_options(part, budget);
    (void)solve_remains(state(), {.convention = convention_, .moves = 1}, budget);
    winner_ = detail::winner_if_over(state(), convention_, 0, budget);
}

Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

const std::vector<Part>& Match::state() const {
    return states_.back();
}

std::vector<MatchPart> Match::parts() const {
    std::vector<MatchPart> parts;
    for (const Part& part : state()) {
        std::size_t summand = 0;
        while (&sum_[summand].game.ruleset() != part.rules) ++summand;
        parts.push_back({summand, part.rules->format(part.position)});
    }
    return parts;
}

void Match::require_a_move() const {
    if (winner_) fail_input("the game is over");
}

std::vector<Move> Match::moves(std::size_t count, const Limits& limits) const {
    Budget budget(limits);
    // They are listed as if each of them won.
    Solution all{.winner = Winner::first};
    detail::list_winning_moves(state(), count, all, budget, [&](std::size_t part, std::size_t room) {
        return room == 0 ? detail::MoveList()
                         : detail::MoveList{.options = list_options(state()[part], budget)};
    });
    return std::move(all.moves);
}

Move Match::best_move(const Limits& limits) const {
    require_a_move();
    Budget budget(limits);
    const std::span<const Part> parts = state();
    if (auto move = strategic_move(parts, convention_, budget)) return std::move(*move);
    const bool can_circle = std::any_of(parts.begin(), parts.end(), [&](const Part& part) {
        return part.rules->can_be_endless(part.position, budget);
    });
    const Solution solution =
        solve_parts(parts, {.convention = convention_, .moves = can_circle ? all_moves : 1}, budget);
    if (solution.winner == Winner::draw)
        return describe_step(parts, detail::drawing_step(parts, convention_, budget));
    if (auto move = detail::cheap_best_move(parts, convention_, budget)) return std::move(*move);
    if (solution.winner == Winner::second)
        return describe_step(parts, detail::stubborn_step(parts, convention_, budget));
    const auto delay = [&](const Move& move) {
        const Part& part = parts[move.part];
        return part.rules->delay(part.position, parse_step(parts, move, budget).to, budget);
    };
    const auto soonest = std::min_element(solution.moves.begin(), solution.moves.end(),
                                          [&](const Move& a, const Move& b) { return delay(a) < delay(b); });
    return solution.moves.at(static_cast<std::size_t>(soonest - solution.moves.begin()));
}

Solution Match::analyse(const Limits& limits) const {
    Budget budget(limits);
    return solve_remains(state(), {.convention = convention_, .explain = true}, budget);
}

std::vector<std::string> Match::review(std::size_t turn, const Limits& limits) const {
    Budget budget(limits);
    if (turn >= history_.size()) fail_input("that move has not been made");
    const Solution before = solve_remains(states_[turn], {.convention = convention_, .moves = 1}, budget);
    const Solution after =
        solve_remains(states_[turn + 1], {.convention = convention_, .moves = 1, .explain = true}, budget);
    std::string verdict = "The move " + move_to_text(history_[turn]);
    if (after.winner == Winner::second)
        verdict += " wins: it leaves a lost position.";
    else if (before.winner == Winner::second)
        verdict += " loses against perfect play, as every move did.";
    else
        verdict += after.winner == Winner::draw ? " leads to a draw." : " loses against perfect play.";
    if (before.winner == Winner::first && after.winner != Winner::second)
        verdict += fmt::format(" The move {} would have won.", move_to_text(before.moves.at(0)));
    std::vector<std::string> lines = {verdict, "After it, with the opponent to move:"};
    lines.insert(lines.end(), after.explanation.begin(), after.explanation.end());
    return lines;
}

void Match::play(const Move& move, const Limits& limits) {
    require_a_move();
    if (move.part >= state().size())
        fail_input("there is no part {}: the last is {}", move.part, state().size() - 1);
    Budget budget(limits);
    const Part& part = state()[move.part];
    const detail::MatchStep step = parse_step(state(), move, budget);
    if (part.rules->format(part.position) != move.from || !detail::is_legal(part, step.to, budget))
        fail_input("{} is not a move in part {}", detail::quote(move_to_text(move)), move.part);
    Move described = describe_step(state(), step);
    std::vector<Part> left = apply_step(state(), step);
    winner_ = detail::winner_if_over(left, convention_, history_.size() + 1, budget);
    states_.push_back(std::move(left));
    history_.push_back(std::move(described));
}

void Match::undo() {
    if (history_.empty()) fail_input("there is no move to take back");
    states_.pop_back();
    history_.pop_back();
    winner_.reset();
}

}  // namespace grundy
