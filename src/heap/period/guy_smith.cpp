// The proof. A move takes at most t counters and leaves at most k heaps, and m = max(n0, 1). It is an
// induction on the heap, which is sound because every move leaves smaller heaps, even one that adds counters.
//
// Let G(n + p) = G(n) for n0 <= n < k m + (k - 1) p + t, and let n be the first heap past that range. An
// option of n has n - t >= k m counters or more, so its largest heap is at least m. Adding p to that heap
// gives an option of n + p of the same value. An option of n + p has at least k (m + p) counters, so its
// largest heap is at least m + p. Taking p from it gives an option of n of the same value. So n and n + p
// reach the same values. The heap must not become empty, which is why m is at least 1: 0.4 starts 0, 0, 0, 1.
//
// Where the heaps must be pairwise unequal, or not all equal, the range ends at k m + (k (k + 1)/2 - 1) p +
// t. Adding p to the largest heap keeps heaps unequal, so only the other direction changes. Suppose that no
// heap of an option of n + p can lose p. If the heaps are pairwise unequal, each is then below m + p, or is
// just p above another. The i-th smallest is thus below m + i p, and the sum below k m + k (k + 1) p / 2,
// which is too little. If they are only not all equal, they are all below m + p, or are a, ..., a, a + p with
// a < m + p; the sum is again too little.
//
// An even number j of equal heaps has value 0, and is an option wherever j divides what is left. A repeating
// digit 1 likewise depends only on the heap's residue, and t is then the take at which the repetition starts.
// For such codes the theorem is applied to the least multiple of p that those moduli divide.
#include "heap/period/guy_smith.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>

namespace grundy::detail {

std::optional<GuySmith> GuySmith::of(const HeapCode& code) {
    GuySmith theorem;
    theorem.take_ = code.finite() ? code.largest_take() : code.cycle_start();
    // In a subtraction game a move to the empty heap is like any other, so heap 0 can be in the period.
    if (code.is_subtraction()) theorem.least_preperiod_ = 0;
    // Repeating digits that only take whole heaps depend on nothing but the heap's residue.
    for (const auto& digit : code.cycle())
        if (digit.most_heaps() > 0) return std::nullopt;
    if (!code.finite()) theorem.step_ = std::ssize(code.cycle());
    for (const auto& run : code.runs())
        if (!theorem.admit(run.digit)) return std::nullopt;
    return theorem;
}

bool GuySmith::admit(const Digit& digit) {
    constexpr std::int64_t longest_step = std::int64_t{1} << 40;
    if (digit.endless()) return false;
    for (std::int64_t count = 2; count <= digit.most_heaps(); ++count) {
        const Sorts sorts = digit.sorts(count);
        if (sorts == no_split) continue;
        heaps_ = std::max(heaps_, count);
        const bool must_differ = sorts != any_split && sorts != all_equal;
        periods_ = std::max(periods_, must_differ ? count * (count + 1) / 2 : count);
        if (sorts == any_split || (sorts & all_equal) == 0) continue;
        // An even number of equal heaps has value 0, wherever the count divides what is left.
        step_ = std::lcm(step_, count);
        if (count % 2 != 0 || step_ > longest_step) return false;
    }
    return true;
}

std::int64_t GuySmith::values_needed(const Period& repeat) const {
    const __int128 period = static_cast<__int128>(repeat.period / std::gcd(repeat.period, step_)) * step_;
    const __int128 preperiod = std::max(repeat.preperiod, least_preperiod_);
    const __int128 needed = heaps_ * preperiod + periods_ * period + take_;
    return static_cast<std::int64_t>(std::min<__int128>(needed, std::numeric_limits<std::int64_t>::max()));
}

std::int64_t GuySmith::reach(std::int64_t count) const {
    return (count - take_) / heaps_;
}

std::string GuySmith::statement() const {
    if (is_window_argument())
        return fmt::format("the window argument: a value depends on the {} before it, and those repeat",
                           take_);
    const std::string_view extension = periods_ > heaps_ ? ", extended to unequal heaps"
                                       : heaps_ > 2      ? ", extended to more heaps"
                                                         : "";
    return fmt::format("the Guy-Smith theorem{}: a move takes at most {} and leaves at most {} heaps",
                       extension, take_, heaps_);
}

}  // namespace grundy::detail
