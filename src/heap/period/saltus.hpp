#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "evaluate/repeat.hpp"
#include "heap/code/heap_code.hpp"

namespace grundy::detail {

// Theorems that prove G(n + p) = G(n) + s for ever, with s > 0. saltus.cpp states and proves them.

/// Whether the code is of a kind that they cover, and that can have a saltus.
[[nodiscard]] bool may_prove_saltus(const HeapCode& code);

/// `repeat` with the status `proven`, if the values, which show it to their end, meet the hypotheses.
[[nodiscard]] std::optional<Period> prove_saltus(const HeapCode& code, Period repeat,
                                                 const KnownValues& values, Budget& budget);

/// Whether `repeat` is sure to break: if it lasted, some heap would have an option of its own value.
[[nodiscard]] bool saltus_must_fail(const HeapCode& code, const Period& repeat, const KnownValues& values,
                                    Budget& budget);

/// The values that a game would have if a repeat with a saltus lasted for ever.
class SaltusPattern {
public:
    SaltusPattern(const Period& repeat, const KnownValues& values)
        : start(std::max<std::int64_t>(repeat.preperiod, 1)), period(repeat.period), saltus(repeat.saltus) {
        values_.resize(start + period);
        values.read(0, values_);
    }

    /// The periodic part alone, continued in both directions.
    [[nodiscard]] std::int64_t line(std::int64_t heap) const {
        const std::int64_t place = ((heap - start) % period + period) % period;
        return stored(start + place) + (heap - start - place) / period * saltus;
    }
    [[nodiscard]] std::int64_t operator[](std::int64_t heap) const {
        return heap < start + period ? stored(heap) : line(heap);
    }
    /// The greatest value of the heaps below `end`.
    [[nodiscard]] std::int64_t max_below(std::int64_t end) const {
        std::int64_t most = 0;
        for (std::int64_t heap = 0; heap < end; ++heap) most = std::max(most, (*this)[heap]);
        return most;
    }
    /// The least multiple of the period after which the digits of `code` repeat too.
    [[nodiscard]] std::int64_t period_with(const HeapCode& code) const {
        return std::lcm(period, std::max<std::int64_t>(std::ssize(code.cycle()), 1));
    }

    std::int64_t start;  ///< the preperiod, but at least 1
    std::int64_t period;
    std::int64_t saltus;

private:
    [[nodiscard]] std::int64_t stored(std::int64_t heap) const {
        return static_cast<std::int64_t>(values_[heap]);
    }

    std::vector<Nimber> values_;
};

enum class Clash { none, some, undecided };

/// Whether, under the pattern, some large heap has an option of its own value. Undecided where the test
/// would take more than half a second's worth of steps.
[[nodiscard]] Clash find_clash(const HeapCode& code, const SaltusPattern& pattern, Budget& budget);

/// Whether, under the pattern, each heap from `count` on reaches every value below its own. The test looks
/// only at options with one large heap, so it may miss a truth. The pattern must be right below `count`.
[[nodiscard]] bool covers_smaller_values(const HeapCode& code, const SaltusPattern& pattern,
                                         std::int64_t count, Budget& budget);

}  // namespace grundy::detail
