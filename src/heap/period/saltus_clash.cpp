// The first half of the saltus theorem: no large heap has an option of its own value.
//
// Adding a period to one heap of an option adds the saltus both to the sum of the option's values and to the
// value of the heap that it came from. So the gap between those two depends only on the residues of the
// heaps. A clash needs the option's xor to fall short of its sum by just that gap.
//
// Call a heap early if it is before the period. Options of early heaps alone have small values, which the
// second half rules out. For any other, the gap depends on the take, the early heaps, and the residues of the
// rest. The shortfall comes from the places at which two values have a 1. If 2^e is the greatest power of two
// in the saltus, a residue fixes the lowest e bits of a value. The higher ones are free, because bits far
// above, no two at one place, can give any residue modulo the odd part of the saltus. A search from the
// lowest bit up decides whether the gap can be met. There are finitely many cases: a longer take by a
// repeating digit lowers the gap, and a negative gap is never met.
//
// The test is exact. Where it fails, the pattern must break some day, and is not offered as a conjecture.
#include <bit>

#include "heap/period/saltus.hpp"

namespace grundy::detail {

namespace {

class ClashSearch {
public:
    ClashSearch(const HeapCode& code, const SaltusPattern& pattern, Budget& budget)
        : code_(code),
          pattern_(pattern),
          allowance_(budget, most_steps),
          fixed_bits_(std::countr_zero(static_cast<std::uint64_t>(pattern.saltus))),
          round_(pattern.period_with(code)) {}

    Clash run() {
        const std::int64_t last = code_.finite() ? code_.largest_take() : code_.cycle_start() + round_ - 1;
        if (last > most_takes) return Clash::undecided;
        std::vector<std::vector<Take>> takes(Digit::max_count + 1);
        code_.for_each_digit(last, [&](std::int64_t take, const Digit& digit) {
            for (int count = 1; count <= digit.most_heaps(); ++count)
                if ((digit.sorts(count) & not_all_equal) != 0)
                    takes[count].push_back({take, digit.sorts(count)});
        });
        for (std::size_t count = 1; count < takes.size() && found_ == Clash::none; ++count) {
            takes_ = takes[count];
            bases_.resize(count);
            if (!takes_.empty()) choose_bases(0, 1);
        }
        return found_;
    }

private:
    static constexpr std::int64_t most_takes = 1 << 20;
    static constexpr double most_steps = steps_per_second / 2;

    struct Take {
        std::int64_t counters;
        Sorts sorts;
    };

    // The bases ascend. The last stands for a residue class: an option of early heaps alone has a small
    // value.
    void choose_bases(std::size_t chosen, std::int64_t least) {
        if (chosen == bases_.size()) return test_bases();
        if (chosen + 1 == bases_.size()) least = std::max(least, pattern_.start);
        for (auto base = least; base < pattern_.start + pattern_.period && found_ == Clash::none; ++base) {
            bases_[chosen] = base;
            choose_bases(chosen + 1, base);
        }
    }

    void test_bases() {
        std::int64_t size = 0;
        std::int64_t sum = 0;
        for (const auto base : bases_) {
            size += base;
            sum += pattern_[base];
        }
        const auto twin = std::adjacent_find(bases_.begin(), bases_.end());
        const bool has_early_twins = twin != bases_.end() && *twin < pattern_.start;
        for (const auto& take : takes_) {
            spend();
            if (has_early_twins && (take.sorts & partly_equal) == 0) continue;
            const bool repeats = !code_.finite() && take.counters >= code_.cycle_start();
            const std::int64_t drop = round_ / pattern_.period * pattern_.saltus;
            for (std::int64_t gap = sum - pattern_.line(size + take.counters); gap >= 0; gap -= drop) {
                if (can_fall_short(gap, 0)) found_ = Clash::some;
                if (!repeats) break;
            }
        }
    }

    // Whether the bits from `bit` up can make the xor fall short of the sum by `gap << bit`. Among the bits
    // at one place, each pair of ones adds to the sum and not to the xor. The saltus leaves the lowest bits
    // of a residue class fixed, and the others are free: far higher bits can restore the residue.
    bool can_fall_short(std::int64_t gap, int bit) {
        if (gap % 2 != 0) return false;
        spend();
        std::int64_t ones = 0;
        std::int64_t free = 0;
        std::int64_t higher = 0;
        for (const auto base : bases_) {
            const bool is_class = base >= pattern_.start;
            const std::int64_t value =
                is_class ? pattern_[base] & ((std::int64_t{1} << fixed_bits_) - 1) : pattern_[base];
            ones += value >> bit & 1;
            higher |= value >> bit;
            free += is_class && bit >= fixed_bits_ ? 1 : 0;
        }
        if (gap == 0 && higher == 0) return true;
        for (std::int64_t pairs = ones / 2; pairs <= std::min(ones + free, gap) / 2; ++pairs)
            if (found_ == Clash::none && can_fall_short(gap / 2 - pairs, bit + 1)) return true;
        return false;
    }

    void spend() {
        allowance_.budget().tick();
        if (allowance_.is_spent() && found_ == Clash::none) found_ = Clash::undecided;
    }

    const HeapCode& code_;
    const SaltusPattern& pattern_;
    Allowance allowance_;
    int fixed_bits_;
    std::int64_t round_;  // of takes, after which both the digits and the values repeat
    std::vector<Take> takes_;
    std::vector<std::int64_t> bases_;
    Clash found_ = Clash::none;
};

}  // namespace

Clash find_clash(const HeapCode& code, const SaltusPattern& pattern, Budget& budget) {
    return ClashSearch(code, pattern, budget).run();
}

}  // namespace grundy::detail
