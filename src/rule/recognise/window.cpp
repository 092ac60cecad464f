// The proof for moves that split. Let a clause cut row n at a place with x cuts before it and y after it, and
// leave a row x + a and a row y + b. From the rule's text, let its conditions and the kinds that it leaves
// depend on an x or y of at least S only modulo m. Take p a multiple of m, and S so large that those rows are
// in the period. If the rows repeat until x + y reaches 2 S + p, they do for ever. Each cut of n then has x
// or y at least S, and adding p to it gives a cut of n + p of the same value. Each cut of n + p has one of at
// least S + p, from which p can be taken.
//
// Conditions may also keep the cut on one side of the middle, or off it, to within c. Then p must exceed 2 c,
// and x + y reach 2 S + 3 p + c: add p to the longer side, and take it from the shorter one where that can
// spare it.
#include "rule/recognise/window.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "rule/recognise/tail.hpp"
#include "rule/rewrite.hpp"

namespace grundy::detail::rule {

namespace {

constexpr std::int64_t longest_window_row = 1 << 12;
constexpr std::int64_t latest_window_start = 1 << 22;
/// Up to so many states are read one by one, which shows the clauses that each of them cannot use.
constexpr std::size_t most_states_apart = 64;
constexpr std::size_t most_nodes_apart = 1000;

bool has_small_rest(const Tail& tail) {
    return tail.rest.low >= -latest_window_start && tail.rest.high <= latest_window_start;
}

/// Widens a window to hold the moves of one clause, from some of the states.
///
/// Expressions are first read in terms of the row n. From a loop over the whole row on, they are read in
/// terms of how far its variable is from either end, x and y.
class ClauseWindow {
public:
    ClauseWindow(Window& window, std::vector<Tail> variables)
        : window_(window), variables_(std::move(variables)) {}

    bool add(const Clause& clause) {
        for (const Step& step : clause.steps)
            if (!is_unused_ && !add(step, /*may_cut=*/clause.part_steps.empty())) return false;
        if (!is_unused_ && !add_parts(clause)) return false;
        Tail all{.start = window_.start, .period = window_.modulus};
        if (!align(all, by_row_) || !align(all, {.period = by_cut_.period})) return false;
        window_.start = all.start;
        window_.modulus = all.period;
        return true;
    }

private:
    enum class Side { neither, before, after };

    [[nodiscard]] std::optional<Tail> noted(std::optional<Tail> tail) {
        return tail && align(cut_ ? by_cut_ : by_row_, *tail) ? tail : std::nullopt;
    }

    bool add(const Step& step, bool may_cut) {
        if (!is_loop(step)) return add_filter(step.operands[0]);
        std::vector<Tail> operands;
        Intervals rests;
        for (const Expr& operand : step.operands) {
            const auto tail = noted(tail_of(operand, variables_));
            if (!tail) return false;
            operands.push_back(*tail);
            rests.push_back(tail->rest);
        }
        // A loop over a list that moves along with the row gives its variable one of a few offsets.
        Tail item = operands.empty() ? Tail{} : operands[0];
        const bool is_short = std::all_of(operands.begin(), operands.end(), [&](const Tail& operand) {
            return operand.slopes == item.slopes && operand.denominator == item.denominator &&
                   align(item, operand);
        });
        if (!is_short)
            return may_cut && step.kind == Step::Kind::range && add_cut(step, operands[0], operands[1]);
        item.rest = loop_interval(step.kind, rests);
        variables_.push_back(item);
        return item.is_flat() || step.kind == Step::Kind::range || step.kind == Step::Kind::set;
    }

    bool add_filter(const Expr& condition) {
        const auto denial = noted(tail_of_denial(condition, variables_));
        if (!denial) return cut_ && add_balance(condition);
        is_unused_ = denial->rest.low > 0 && denial->start == 0 && !cut_;
        return true;
    }

    // The loop's variable is x + first, and also n + last - y.
    bool add_cut(const Step& loop, const Tail& from, const Tail& to) {
        const auto is_half = [](const Tail& end) { return end.slopes[0] == 1 && end.denominator == 2; };
        if (cut_ || !has_small_rest(from) || !has_small_rest(to) || !(from.is_flat() || is_half(from)) ||
            !(to.has_slopes(1, 0) || is_half(to)))
            return false;
        const std::int64_t first = is_half(from) ? 0 : from.rest.low;
        const std::int64_t last = is_half(to) ? 0 : to.rest.high;
        cut_ = Splits{.loss = first - last};
        for (Tail& tail : variables_) {
            if (tail.is_flat()) continue;
            if (!has_small_rest(tail) || std::abs(tail.slopes[0]) > latest_window_start) return false;
            const std::int64_t shift = tail.slopes[0] * cut_->loss;
            tail.slopes[1] = tail.slopes[0];
            tail.rest = {tail.rest.low + floor_divide(shift, tail.denominator).value,
                         tail.rest.high - floor_divide(-shift, tail.denominator).value};
        }
        variables_.push_back({.slopes = {1, 0}, .rest = {first, first}});
        const Expr place = variable(loop.name, loop.slot);
        return add_filter(operation(Op::less_equal, loop.operands[0], place)) &&
               add_filter(operation(Op::less_equal, place, loop.operands[1]));
    }

    /// A condition that keeps the cut on one side of the middle, or off it.
    bool add_balance(const Expr& condition) {
        if (!is_comparison(condition.op) || condition.op == Op::equal) return false;
        const auto gap =
            noted(tail_of(operation(Op::subtract, condition.operands[0], condition.operands[1]), variables_));
        if (!gap || gap->slopes[0] != -gap->slopes[1] || !has_small_rest(*gap)) return false;
        const std::int64_t near = (std::max(-gap->rest.low, gap->rest.high) + 1) * gap->denominator;
        cut_->near_middle = std::max(cut_->near_middle.value_or(0), near);
        if (condition.op == Op::not_equal) return true;
        const bool is_less = condition.op == Op::less || condition.op == Op::less_equal;
        const Side side = is_less == (gap->slopes[0] > 0) ? Side::before : Side::after;
        const Side earlier = std::exchange(side_, side);
        return earlier == Side::neither || earlier == side;
    }

    bool add_parts(const Clause& clause) {
        for (const Step& step : clause.part_steps)
            if (!add(step, /*may_cut=*/false)) return false;
        for (const Part& part : clause.parts)
            for (std::size_t axis = 0; axis < part.size(); ++axis) {
                const auto tail = noted(tail_of(part[axis], variables_));
                if (!tail || !has_small_rest(*tail)) return false;
                if (axis == window_.axis ? !add_row(*tail) : !tail->is_flat()) return false;
                if (axis != window_.axis)
                    window_.extents[axis] = std::max(window_.extents[axis], tail->rest.high + 1);
            }
        if (!cut_) return true;
        Splits& all = window_.splits ? *window_.splits : window_.splits.emplace();
        all.start = std::max(all.start, by_cut_.start);
        all.lag = std::max(all.lag, cut_->lag);
        all.loss = std::max(all.loss, std::abs(cut_->loss));
        all.near_middle = std::max(all.near_middle, cut_->near_middle);
        // A move to any one smaller row makes the values grow, as in Nim.
        return leaves_[0] && leaves_[1] && all.start <= latest_window_start;
    }

    bool add_row(const Tail& row) {
        if (row.is_flat()) {
            window_.start = std::max(window_.start, row.rest.high + 1);
            return true;
        }
        const std::int64_t loss = cut_ ? cut_->loss : 0;
        if (row.rest.high > loss) return false;
        if (row.has_slopes(1, cut_ ? 1 : 0)) {
            window_.width = std::max(window_.width, loss - row.rest.low);
            return true;
        }
        if (!cut_ || !(row.has_slopes(1, 0) || row.has_slopes(0, 1))) return false;
        leaves_[row.has_slopes(1, 0) ? 0 : 1] = true;
        cut_->lag = std::max(cut_->lag, -row.rest.low);
        return true;
    }

    Window& window_;
    std::vector<Tail> variables_;
    Tail by_row_;  ///< the start and the period of all that was read in terms of n
    Tail by_cut_;  ///< the same for x and y
    bool is_unused_ = false;
    std::optional<Splits> cut_;
    Side side_ = Side::neither;
    std::array<bool, 2> leaves_ = {};  ///< a row that grows with x, and one that grows with y
};

/// The window for one guess at the extents, with those raised that some move leaves.
std::optional<Window> widen_window(std::span<const Clause> clauses, const Window& guess) {
    Window window = guess;
    std::size_t nodes = 0;
    for (const Clause& clause : clauses) nodes += node_count(clause);
    const bool are_apart = guess.row_length() <= most_states_apart && nodes <= most_nodes_apart;
    for (std::size_t state = 0; state < (are_apart ? guess.row_length() : 1); ++state) {
        std::vector<Tail> variables;
        auto rest = static_cast<std::int64_t>(state);
        for (const auto extent : guess.extents) {
            variables.push_back(
                {.rest = are_apart ? Interval{rest % extent, rest % extent} : Interval{0, extent - 1}});
            rest /= extent;
        }
        variables[guess.axis].slopes = {1, 0};
        for (const Clause& clause : clauses)
            if (!ClauseWindow(window, variables).add(clause)) return std::nullopt;
    }
    window.start = std::max(window.start, window.width);
    return window;
}

/// How many of the last rows must equal those `period` before them, for a proof. Empty if they are too few.
std::optional<std::int64_t> rows_to_repeat(const Window& window, std::int64_t rows, std::int64_t period) {
    const std::int64_t next = rows - period;
    if (next < window.start) return std::nullopt;
    if (!window.splits) return window.width;
    const Splits& splits = *window.splits;
    if (next < splits.rows_needed(0, period)) return std::nullopt;
    const std::int64_t unneeded = next - splits.rows_needed(splits.start, period);
    return std::max(window.width, next - (splits.start + floor_divide(unneeded, 2).value));
}

}  // namespace

std::size_t Window::row_length() const {
    std::int64_t length = 1;
    for (const auto extent : extents) length = std::min(length * extent, longest_window_row + 1);
    return static_cast<std::size_t>(length);
}

std::optional<Window> find_window(const Rule& rule, const Position& position, std::size_t axis) {
    constexpr int most_rounds = 64;
    Window guess{.axis = axis};
    for (const auto number : position) guess.extents.push_back(std::min(number, longest_window_row) + 1);
    guess.extents[axis] = 1;
    std::vector<Clause> clauses;
    clauses.reserve(rule.clauses.size());
    for (const Clause& clause : rule.clauses) clauses.push_back(fold(clause));
    for (int round = 0; round < most_rounds; ++round) {
        auto window = widen_window(clauses, guess);
        if (!window || window->start > latest_window_start || window->row_length() > longest_window_row)
            return std::nullopt;
        if (window->extents == guess.extents) return window;
        guess.extents = std::move(window->extents);
    }
    return std::nullopt;
}

std::optional<RowPeriod> prove_period(const Window& window, std::span<const SweptTable::Value> values,
                                      Budget& budget) {
    const std::size_t row_length = window.row_length();
    const auto rows = static_cast<std::int64_t>(values.size() / row_length);
    const auto row = [&](std::int64_t n) { return values.data() + static_cast<std::size_t>(n) * row_length; };
    // Whether the last `count` rows equal those `shift` before them.
    const auto ends_alike = [&](std::int64_t count, std::int64_t shift) {
        const auto* differs = std::mismatch(row(rows - count), row(rows), row(rows - count - shift)).first;
        budget.tick(1 + static_cast<std::uint64_t>(differs - row(rows - count)) / 16);
        return differs == row(rows);
    };

    std::int64_t multiple = window.modulus;
    if (window.splits) multiple *= (2 * window.splits->near_middle.value_or(0) / multiple) + 1;
    for (;; multiple += window.modulus) {
        const auto count = rows_to_repeat(window, rows, multiple);
        if (!count) return std::nullopt;
        if (ends_alike(*count, multiple)) break;
    }
    // The least period divides this one, and shows itself in one whole turn of it.
    if (rows < 2 * multiple || !ends_alike(multiple, multiple)) return std::nullopt;
    std::int64_t period = 1;
    while (multiple % period != 0 || !ends_alike(multiple, period)) ++period;
    std::int64_t first = rows - multiple - period;
    while (first > 0 && std::equal(row(first - 1), row(first), row(first - 1 + period))) --first;
    return RowPeriod{first, period};
}

}  // namespace grundy::detail::rule
