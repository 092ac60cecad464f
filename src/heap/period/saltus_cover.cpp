// The second half of the saltus theorem: each large heap reaches every value below its own.
//
// A simple option is a main heap beside a rest whose xor is below `width`, a power of two that divides the
// saltus. A period more on the main heap then adds just the saltus to the option's value. That carries the
// high values from heap n to heap n + 2 periods. The low values are carried by lasting options, which keep
// their value: those of repeating digits, and those with two heaps in the rest that can grow together.
//
// In full: let W be the width, from 1 to 64, and P a multiple of the period and of the code's repetition
// whose saltus S is divided by W. Let E be a power of two, at least W, above the values of the early heaps,
// which are those before the period.
// - Adding 2P to a main heap that is not early gives a simple option of n + 2P, whose value is greater by
//   just 2S.
// - An option is lasting if it is simple, or has a value below W, and its digit repeats, or it has two heaps
//   besides any main one that are not early and whose xor is below W. Taking 2P more, or adding P to both
//   those heaps, gives a lasting option of n + 2P of the same value.
//
// The test asks of the last 2P computed heaps that lasting options reach every value below E + 2S, and simple
// ones every other value below the heap's own. The same is then true of n + 2P: the low values last, and any
// other is 2S more than a value of at least E, whose main heap cannot be early. The test is sufficient, but
// not necessary.
#include <bit>

#include "heap/period/saltus.hpp"

namespace grundy::detail {

namespace {

// Sets of xors below 64, as bits.
struct Rests {
    std::uint64_t simple = 0;
    std::uint64_t lasting = 0;
};

class CoverTest {
public:
    CoverTest(const HeapCode& code, const SaltusPattern& pattern, std::int64_t count, Budget& budget)
        : code_(code), pattern_(pattern), count_(count), budget_(budget) {}

    bool passes(std::int64_t width) {
        constexpr double most_steps = 2e8;
        std::int64_t period = pattern_.period_with(code_);
        while (period / pattern_.period * pattern_.saltus % width != 0) period *= 2;
        const std::int64_t first = count_ - 2 * period;
        if (first < pattern_.start + period) return false;
        const auto heaps = static_cast<double>(count_);
        if (heaps * heaps / 4 + heaps * static_cast<double>(period * width) > most_steps) return false;

        width_ = width;
        for (auto heap = std::ssize(values_); heap < count_; ++heap) values_.push_back(pattern_[heap]);
        gather_rests();
        const auto early =
            static_cast<std::uint64_t>(std::max(pattern_.max_below(pattern_.start) + 1, width));
        const std::int64_t low_values = static_cast<std::int64_t>(std::bit_ceil(early)) +
                                        2 * (period / pattern_.period * pattern_.saltus);
        for (std::int64_t heap = first; heap < count_; ++heap)
            if (!covers(heap, low_values)) return false;
        return true;
    }

private:
    [[nodiscard]] std::int64_t value(std::int64_t heap) const { return values_[heap]; }
    [[nodiscard]] std::uint64_t as_set(std::int64_t nimber) const {
        return nimber < width_ ? std::uint64_t{1} << nimber : 0;
    }

    // The rests of `heaps` >= 2 heaps, by their size: two of any size, and the others of one counter.
    [[nodiscard]] std::vector<Rests> pair_rests(std::int64_t heaps) const {
        const std::int64_t ones = heaps - 2;
        const std::int64_t value_of_ones = ones % 2 == 0 ? 0 : value(1);
        std::vector<Rests> rests(static_cast<std::size_t>(count_ + code_.most_added()));
        for (std::int64_t a = 1; a < count_; ++a) {
            budget_.tick(static_cast<std::uint64_t>(count_) / 16);
            for (std::int64_t b = a; b < count_ && a + b + ones < std::ssize(rests); ++b) {
                if ((value(a) ^ value(b)) >= width_) continue;
                const std::uint64_t set = as_set(value(a) ^ value(b) ^ value_of_ones);
                Rests& rest = rests[a + b + ones];
                rest.simple |= set;
                if (a >= pattern_.start) rest.lasting |= set;
            }
        }
        return rests;
    }

    [[nodiscard]] std::vector<Rests> rests_of(std::int64_t heaps) const {
        if (heaps == 0) return {{.simple = 1}};
        if (heaps > 1) return pair_rests(heaps);
        std::vector<Rests> rests(1);
        for (std::int64_t a = 1; a < count_; ++a) rests.push_back({.simple = as_set(value(a))});
        return rests;
    }

    // Sorts the rests by how much smaller they leave the main heap. A rest may also be a whole option.
    void gather_rests() {
        by_loss_.assign(static_cast<std::size_t>(count_), {});
        unequal_by_loss_ = by_loss_;
        without_main_heap_ = by_loss_;
        const std::uint64_t counts = code_.all_digits().counts();
        for (int heaps = 0; heaps <= Digit::max_count; ++heaps) {
            if ((counts >> heaps & 3) == 0) continue;
            const std::vector<Rests> rests = rests_of(heaps);
            code_.for_each_digit(count_ - 1, [&](std::int64_t take, const Digit& digit) {
                if (digit.sorts(heaps) == any_split) add_rests(without_main_heap_, rests, take);
                if (digit.sorts(heaps + 1) == any_split) add_rests(by_loss_, rests, take);
                if (heaps == 1 && digit.sorts(2) == all_unequal) add_rests(unequal_by_loss_, rests, take);
            });
        }
    }

    void add_rests(std::vector<Rests>& by_loss, const std::vector<Rests>& rests, std::int64_t take) const {
        const bool repeats = !code_.finite() && take >= code_.cycle_start();
        budget_.tick(rests.size() / 16);
        for (auto size = std::max<std::int64_t>(-take, 0); size < std::ssize(rests) && take + size < count_;
             ++size) {
            const Rests& rest = rests[size];
            Rests& entry = by_loss[take + size];
            entry.simple |= rest.simple;
            entry.lasting |= repeats ? rest.simple : rest.lasting;
        }
    }

    // Whether lasting options reach the `low_values` least values, and simple ones the rest below its own.
    [[nodiscard]] bool covers(std::int64_t heap, std::int64_t low_values) const {
        if (value(heap) < low_values) return false;
        budget_.tick(static_cast<std::uint64_t>(heap) / 4);
        std::vector<bool> reached(static_cast<std::size_t>(value(heap)));
        const auto mark = [&](std::int64_t main_heap, const Rests& rests) {
            const std::uint64_t set = value(main_heap) < low_values ? rests.lasting : rests.simple;
            for (std::uint64_t left = set; left != 0; left &= left - 1)
                if (const std::int64_t option = value(main_heap) ^ std::countr_zero(left);
                    option < value(heap))
                    reached[option] = true;
        };
        mark(0, without_main_heap_[heap]);
        for (std::int64_t main_heap = 1; main_heap < heap; ++main_heap) {
            const auto loss = static_cast<std::size_t>(heap - main_heap);
            mark(main_heap, by_loss_[loss]);
            // Beside a rest of value below the width, a main heap of a greater value is sure to be unequal.
            if (value(main_heap) >= width_) mark(main_heap, unequal_by_loss_[loss]);
        }
        return std::find(reached.begin(), reached.end(), false) == reached.end();
    }

    const HeapCode& code_;
    const SaltusPattern& pattern_;
    std::int64_t count_;
    Budget& budget_;
    std::int64_t width_ = 1;
    std::vector<std::int64_t> values_;
    std::vector<Rests> by_loss_;
    std::vector<Rests> unequal_by_loss_;
    std::vector<Rests> without_main_heap_;  // by the heap that they are options of
};

}  // namespace

bool covers_smaller_values(const HeapCode& code, const SaltusPattern& pattern, std::int64_t count,
                           Budget& budget) {
    CoverTest test(code, pattern, count, budget);
    for (std::int64_t width = 1; width <= 64; width *= 2)
        if (test.passes(width)) return true;
    return false;
}

}  // namespace grundy::detail
