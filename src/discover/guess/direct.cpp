#include <algorithm>
#include <unordered_map>

#include "discover/guess/fit.hpp"
#include "discover/guess/lines.hpp"

namespace grundy::detail::discover {

namespace {

// These trade time for reach, and none can make a formula wrong: each is tested afterwards. They were fitted
// to the games of bench/guess_trial.py. To refit one, run that trial, and keep the change only if no
// fewer patterns are found, in no more time.
constexpr int full_tests_per_matcher = 60;
constexpr Cell largest_modulus = 64;  // the bits of a word
constexpr Cell largest_modulus_of_dear_term = 10;
constexpr Cell most_values_of_call = 8;  // that index a table
constexpr std::size_t samples_per_table_item = 3;
constexpr int dearest_with_any_modulus = 3;
constexpr int dearest_in_beatty_line = 2;
constexpr int dearest_in_xor = 7;
constexpr int cheapest_pair_not_in_bank = 7;
constexpr Share terms_with_residues = {500, 6};
constexpr Share terms_in_lines = {200, 50};
constexpr Share terms_in_functions = {6000, 4};
constexpr std::size_t terms_in_chains = 300;

// Each matcher scans the matrix for rows that fit at the probes, and offers those for the full test.
class DirectFit {
public:
    DirectFit(const Bank& bank, const Probes& probes, const Samples& samples, int size_limit)
        : bank_(bank), samples_(samples), target_(targets_at(probes)), limit_(size_limit) {
        const auto [low, high] = std::minmax_element(target_.begin(), target_.end());
        lowest_ = static_cast<std::size_t>(low - target_.begin());
        highest_ = static_cast<std::size_t>(high - target_.begin());
    }

    std::optional<Expr> run() {
        using Fit = DirectFit;
        for (const auto matcher :
             {&Fit::match_scaled, &Fit::match_residues, &Fit::match_call_tables, &Fit::match_lines,
              &Fit::match_functions, &Fit::match_sums, &Fit::match_chains, &Fit::match_pairs}) {
            if (matcher == &Fit::match_lines && bank_.problem().losing) break;  // the rest do arithmetic
            tests_left_ = full_tests_per_matcher;
            (this->*matcher)();
        }
        return best_;
    }

private:
    [[nodiscard]] bool is_worth(int cost) const { return cost < limit_ && tests_left_ > 0; }

    void offer(Expr expr) {
        const int size = size_of(expr);
        if (size >= limit_) return;
        --tests_left_;
        if (!holds(bank_.problem(), expr, samples_)) return;
        best_ = std::move(expr);
        limit_ = size;
    }

    // The constant that `cell(lane)` is below the target at every probe.
    template <typename CellAt>
    [[nodiscard]] std::optional<std::int64_t> gap(CellAt cell) const {
        const std::int64_t first = std::int64_t{target_[highest_]} - cell(highest_);
        if (std::int64_t{target_[lowest_]} - cell(lowest_) != first) return std::nullopt;
        for (std::size_t lane = 0; lane < probe_count; ++lane)
            if (std::int64_t{target_[lane]} - cell(lane) != first) return std::nullopt;
        return first;
    }

    // p t + r
    void match_scaled() {
        const std::int64_t rise = std::int64_t{target_[highest_]} - target_[lowest_];
        for (std::size_t row = bank_.problem().losing ? bank_.term_rows() : 0; row < bank_.rows(); ++row) {
            const Column& column = bank_[row];
            const std::int64_t run = std::int64_t{column[highest_]} - column[lowest_];
            if (run == 0 || !is_worth(bank_.cost(row)) || rise % run != 0) continue;
            const std::int64_t slope = rise / run;
            const auto offset = gap([&](std::size_t lane) { return slope * column[lane]; });
            if (!offset) continue;
            if (bank_.problem().losing && slope < 0)
                offer(negation(bank_.expr(row)));
            else
                offer(linear(bank_.expr(row), slope, *offset));
        }
        bank_.problem().spend(bank_.rows() / 4);
    }

    // Whether the target is a function of `key(lane)`, which is below `largest_modulus`, or negative for
    // none.
    template <typename Key>
    [[nodiscard]] bool is_function_of(Key key) const {
        std::array<Cell, largest_modulus> seen;
        std::uint64_t is_seen = 0;
        for (std::size_t lane = 0; lane < probe_count; ++lane) {
            const Cell index = key(lane);
            if (index < 0) return false;
            if ((is_seen >> index & 1) != 0 && seen[index] != target_[lane]) return false;
            is_seen |= std::uint64_t{1} << index;
            seen[index] = target_[lane];
        }
        return true;
    }

    // The targets by the value of `key`, if they depend on nothing else and most entries are seen often.
    std::optional<std::vector<std::int64_t>> table_by(const Expr& key, std::size_t least_size) {
        --tests_left_;
        Tester tester(bank_.problem(), key);
        std::vector<std::int64_t> items(least_size, -1);
        for (const Sample* sample : samples_) {
            bank_.problem().spend(1);
            const std::int64_t index = tester(*sample).value_or(-1);
            if (index < 0 || index >= largest_modulus) return std::nullopt;
            if (index >= std::ssize(items)) items.resize(static_cast<std::size_t>(index) + 1, -1);
            std::int64_t& item = items[static_cast<std::size_t>(index)];
            if (item >= 0 && item != sample->target) return std::nullopt;
            item = sample->target;
        }
        if (samples_.size() < samples_per_table_item * items.size()) return std::nullopt;
        std::replace(items.begin(), items.end(), -1, 0);
        return items;
    }

    void offer_table(const Expr& key, const std::vector<std::int64_t>& items) {
        offer(bank_.problem().losing ? look_up_truth(key, items) : look_up(key, items));
    }

    // [...][t % m], and (t + r) % m
    void match_residues() {
        const std::size_t rows = terms_with_residues.of(bank_.term_rows());
        for (std::size_t row = 0; row < rows; ++row) {
            const Column& column = bank_[row];
            if (!is_worth(bank_.cost(row) + 2) || !is_defined(column)) continue;
            const auto [low, high] = std::minmax_element(column.begin(), column.end());
            // A term that has not gone round twice may yet reach a residue of which nothing is known.
            const bool is_cheap = bank_.cost(row) <= dearest_with_any_modulus;
            const Cell most =
                std::min((*high - *low) / 2, is_cheap ? largest_modulus : largest_modulus_of_dear_term);
            for (Cell m = 2; m <= most; ++m) {
                const auto residue = [&](std::size_t lane) { return apply(Binary::modulo, column[lane], m); };
                if (!is_function_of(residue)) continue;
                const Expr key = modulo(bank_.expr(row), m);
                const auto items = table_by(key, static_cast<std::size_t>(m));
                if (!items) continue;
                offer_table(key, *items);
                if (!bank_.problem().losing) offer(modulo(plus(bank_.expr(row), items->front()), m));
                break;
            }
        }
        bank_.problem().spend(rows * 3);
    }

    // [...][G(t)]
    void match_call_tables() {
        for (std::size_t row = bank_.term_rows(); row < bank_.rows() && is_worth(bank_.cost(row) + 3);
             ++row) {
            const Column& column = bank_[row];
            if (!is_function_of(
                    [&](std::size_t lane) { return column[lane] < most_values_of_call ? column[lane] : -1; }))
                continue;
            if (const auto items = table_by(bank_.expr(row), 0)) offer_table(bank_.expr(row), *items);
        }
    }

    // (p t + r) / q, and Beatty sequences
    void match_lines() {
        std::vector<Point> points(probe_count);
        const std::size_t rows = terms_in_lines.of(bank_.term_rows());
        for (std::size_t row = 0; row < rows; ++row) {
            if (!is_worth(bank_.cost(row) + 2) || !is_defined(bank_[row])) continue;
            for (std::size_t lane = 0; lane < probe_count; ++lane)
                points[lane] = {bank_[row][lane], target_[lane]};
            const Expr x = bank_.expr(row);
            if (auto line = fit_rational_line(points, x)) offer(std::move(*line));
            if (bank_.cost(row) > dearest_in_beatty_line) continue;
            if (auto line = fit_beatty_line(points, x)) offer(std::move(*line));
        }
        bank_.problem().spend(rows * 8);
    }

    // f(t) + r
    void match_functions() {
        auto& functions = bank_.grammar().functions;
        // A function of one of the dearest terms is seldom the answer, and they are the many.
        const std::size_t rows = terms_in_functions.of(bank_.term_rows());
        for (std::size_t row = 0; row < rows; ++row) {
            const Column& column = bank_[row];
            for (auto& function : functions) {
                if (!is_worth(bank_.cost(row) + function.cost()) || function.cost() == 1) continue;
                if (const auto offset = gap([&](std::size_t lane) { return function(column[lane]); }))
                    offer(plus(function.of(bank_.expr(row)), *offset));
            }
            bank_.problem().spend(3);
        }
    }

    // s + t + r, s - t + r and s ^ t. Given s, the other term is found by its hash: the search meets in the
    // middle.
    void match_sums() {
        std::unordered_map<std::uint64_t, std::size_t> by_shape;
        std::vector<std::pair<std::size_t, std::uint64_t>> shapes;
        for (std::size_t row = 0; row < bank_.rows(); ++row) {
            if (!is_worth(bank_.cost(row) + 2) || !is_defined(bank_[row])) continue;
            const std::uint64_t shape = shape_hash(bank_[row]);
            if (by_shape.try_emplace(shape, row).second) shapes.emplace_back(row, shape);
        }
        bank_.problem().spend(shapes.size() * 3);
        const std::uint64_t wanted = shape_hash(target_);
        for (const auto& entry : shapes) {
            const std::size_t row = entry.first;
            const auto attempt = [&](Binary kind, std::uint64_t shape) {
                const auto other = by_shape.find(shape);
                if (other != by_shape.end()) offer_pair(kind, other->second, row);
            };
            attempt(Binary::add, wanted - entry.second);
            attempt(Binary::subtract, wanted + entry.second);
            if (bank_.cost(row) > dearest_in_xor) continue;
            Column rest;
            for (std::size_t lane = 0; lane < probe_count; ++lane)
                rest[lane] = target_[lane] ^ bank_[row][lane];
            attempt(Binary::bit_xor, shape_hash(rest));
        }
    }

    void offer_pair(Binary kind, std::size_t left, std::size_t right) {
        // Two calls of G in one step would branch, and take long on a large position.
        if (!is_worth(bank_.cost(left) + bank_.cost(right) + 1) || std::min(left, right) >= bank_.term_rows())
            return;
        const auto offset =
            gap([&](std::size_t lane) { return apply(kind, bank_[left][lane], bank_[right][lane]); });
        if (bank_.grammar()[kind].commutes && left > right) std::swap(left, right);
        if (offset) offer(plus(bank_.grammar()[kind].of(bank_.expr(left), bank_.expr(right)), *offset));
    }

    // t - (t <= G(s)). Positions that can each move to all before them, and to s, take the values in turn but
    // for G(s).
    void match_chains() {
        const std::size_t terms = std::min(bank_.term_rows(), terms_in_chains);
        for (std::size_t term = 0; term < terms; ++term) {
            const Column& t = bank_[term];
            const auto is_near = [&](Cell cell, Cell target) { return cell == target || cell == target + 1; };
            if (!std::equal(t.begin(), t.end(), target_.begin(), is_near)) continue;
            for (std::size_t call = bank_.term_rows(); call < bank_.rows(); ++call) {
                const auto offset =
                    gap([&](std::size_t lane) { return t[lane] - (t[lane] <= bank_[call][lane] ? 1 : 0); });
                if (offset != 0 || !is_worth(bank_.cost(call))) continue;
                const Expr count = bank_.expr(term);
                offer(operation(Op::subtract, count, operation(Op::less_equal, count, bank_.expr(call))));
            }
        }
    }

    // s op t for the operators that cannot be undone. The dearer one term is, the cheaper the other.
    template <Binary kind>
    void match_pairs_under() {
        const std::size_t rows = bank_.term_rows();
        if (bank_.grammar()[kind].takes_number || bank_.grammar()[kind].is_left_out) return;
        const bool commutes = bank_.grammar()[kind].commutes;
        for (std::size_t left = 0; left < rows; ++left) {
            const std::size_t end = std::min(rows / (left + 1), commutes ? left : rows);
            for (std::size_t right = 0; right < end; ++right)
                if (apply(kind, high_cells_[left], high_cells_[right]) == target_[highest_] &&
                    apply(kind, low_cells_[left], low_cells_[right]) == target_[lowest_])
                    offer_pair(kind, left, right);
            bank_.problem().spend(end / 12);
        }
    }

    void match_pairs() {
        if (!is_worth(cheapest_pair_not_in_bank)) return;
        for (std::size_t row = 0; row < bank_.term_rows(); ++row) {
            high_cells_.push_back(bank_[row][highest_]);
            low_cells_.push_back(bank_[row][lowest_]);
        }
        match_pairs_under<Binary::divide>();
        match_pairs_under<Binary::modulo>();
        match_pairs_under<Binary::multiply>();
        match_pairs_under<Binary::shift_right>();
        match_pairs_under<Binary::min>();
        match_pairs_under<Binary::max>();
        match_pairs_under<Binary::bit_and>();
        match_pairs_under<Binary::bit_or>();
    }

    const Bank& bank_;
    const Samples& samples_;
    Column target_;
    std::size_t lowest_;  ///< the lanes with the least and the greatest target, where most rows fail
    std::size_t highest_;
    std::vector<Cell> high_cells_;
    std::vector<Cell> low_cells_;
    std::optional<Expr> best_;
    int limit_;
    int tests_left_ = 0;
};

}  // namespace

std::optional<Expr> fit_directly(const Bank& bank, const Probes& probes, const Samples& samples,
                                 int size_limit) {
    return DirectFit(bank, probes, samples, size_limit).run();
}

}  // namespace grundy::detail::discover
