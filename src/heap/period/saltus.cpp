// Two theorems on a pattern with period p and saltus s from heap n0. Below, m = max(n0, 1).
//
// Codes that never split, such as Nim and the all-but subtraction games. Let the digits repeat from the take
// T. Take a multiple P of p that is also a multiple of the length of the repetition, with saltus S, and let B
// be the greatest value below heap m + P. If the pattern holds below heap N + P, and gives each heap from N -
// T on a value above B + S, it holds for ever.
//
// For let n >= N. The options of n + P from heap m + P on are those of n from heap m on, with S added to
// their values, and all other options have values of at most B. So n + P reaches the values between B + S and
// G(n) + S, and not G(n) + S. Heap n reaches each value up to B + S, and only by repeating digits, as nearer
// heaps have greater values. Those digits take n + P to the same heaps.
//
// Codes with splits, such as Lasker's Nim and 0.3F. Let H be the pattern continued for ever. If H = G on the
// computed heaps, and under H each later heap reaches every smaller value and not its own, then H = G. Each
// condition has a finite test, which gives up after at most 2 s worth of steps: saltus_clash.cpp has the one,
// and saltus_cover.cpp the other.
#include "heap/period/saltus.hpp"

namespace grundy::detail {

namespace {

// Past this, a pattern's values are not copied out of the store.
constexpr std::int64_t longest_saltus_pattern = 1 << 22;

bool is_short(const Period& repeat) {
    return repeat.preperiod + repeat.period <= longest_saltus_pattern;
}

// An odd number of equal heaps has the value of one of them, which grows at a rate of its own.
bool has_odd_equal_split(const Digit& digit) {
    for (int count = 3; count <= digit.most_heaps(); count += 2)
        if (digit.sorts(count) != any_split && (digit.sorts(count) & all_equal) != 0) return true;
    return false;
}

// The window argument with a saltus, for codes that never split: how many values it needs. From there on,
// every value that the first period can disturb is reached by a repeating digit, and so stays reached.
std::optional<std::int64_t> values_needed_without_splits(const HeapCode& code, const SaltusPattern& pattern,
                                                         std::int64_t count) {
    const std::int64_t period = pattern.period_with(code);
    if (period > count) return std::nullopt;
    const std::int64_t low =
        pattern.max_below(pattern.start + period) + period / pattern.period * pattern.saltus;
    std::int64_t last_low_heap = 0;
    for (std::int64_t base = pattern.start; base < pattern.start + pattern.period; ++base)
        last_low_heap =
            std::max(last_low_heap, base + (low - pattern[base]) / pattern.saltus * pattern.period);
    return last_low_heap + 1 + code.cycle_start() + period;
}

}  // namespace

bool may_prove_saltus(const HeapCode& code) {
    if (!code.most_heaps() || (code.finite() && code.most_heaps() <= 2)) return false;
    return !code.any_digit(has_odd_equal_split);
}

std::optional<Period> prove_saltus(const HeapCode& code, Period repeat, const KnownValues& values,
                                   Budget& budget) {
    if (!may_prove_saltus(code) || !is_short(repeat)) return std::nullopt;
    const SaltusPattern pattern(repeat, values);
    if (code.most_heaps() <= 1) {
        const auto needed = values_needed_without_splits(code, pattern, values.count);
        if (!needed || *needed > values.count) return std::nullopt;
        repeat.checked_to = *needed - 1;
        repeat.reason = "the window argument, extended to repeating digits and a saltus";
    } else {
        if (!covers_smaller_values(code, pattern, values.count, budget) ||
            find_clash(code, pattern, budget) != Clash::none)
            return std::nullopt;
        repeat.reason = "the saltus theorem: every larger heap reaches all smaller values, and never its own";
    }
    repeat.status = Status::proven;
    return repeat;
}

bool saltus_must_fail(const HeapCode& code, const Period& repeat, const KnownValues& values, Budget& budget) {
    return code.most_heaps() && is_short(repeat) &&
           find_clash(code, SaltusPattern(repeat, values), budget) == Clash::some;
}

}  // namespace grundy::detail
