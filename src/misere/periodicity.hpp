#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "heap/code/heap_code.hpp"
#include "misere/monoid.hpp"

namespace grundy::detail::misere {

/// map[n + period] = map[n] for all n >= preperiod.
struct MapPeriod {
    std::int64_t preperiod = 0;
    std::int64_t period = 0;
};

/// Why the periodicity theorem says nothing about the game of this code, or about one without a code.
/// Empty where it applies.
[[nodiscard]] std::string why_no_period(const HeapCode* code);

/// The least period that `map`, the elements of the heaps 0, 1, 2, ..., proves for `code`, if any.
///
/// Plambeck and Siegel: where a move takes at most t counters and leaves at most s heaps,
/// map[n + p] = map[n] for n0 <= n < s max(n0, 1) + (s - 1) p + t implies it for all n >= n0, and no
/// later heap changes the quotient. Time and memory are O(n).
[[nodiscard]] std::optional<MapPeriod> prove_map_period(const HeapCode& code, std::span<const Element> map);

}  // namespace grundy::detail::misere
