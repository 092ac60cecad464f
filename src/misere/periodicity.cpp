// The periodicity theorem for misère quotients. Past its bound, the options of the heaps n and n + p have
// the same elements, as in the theorem of Guy and Smith; and games whose options do are the same element.
#include "misere/periodicity.hpp"

#include <algorithm>
#include <vector>

namespace grundy::detail::misere {

std::string why_no_period(const HeapCode* code) {
    if (code == nullptr) return "the game is not given by a heap code";
    if (!code->finite()) return "there is no bound on the counters that a move takes";
    if (!code->most_heaps()) return "there is no bound on the heaps that a move leaves";
    if (code->has_modifiers()) return "the sizes of the heaps that a move leaves are restricted";
    if (code->most_added() > 0) return "a move may add counters";
    return {};
}

std::optional<MapPeriod> prove_map_period(const HeapCode& code, std::span<const Element> map) {
    const auto size = static_cast<std::int64_t>(map.size());
    const std::int64_t heaps = std::max(*code.most_heaps(), 1);
    const auto from_end = [&](std::int64_t back) { return map[static_cast<std::size_t>(size - 1 - back)]; };

    // The Z algorithm, backwards: for how many of the last heaps the map agrees with itself p heaps before.
    std::vector<std::int64_t> agreeing(map.size());
    std::int64_t furthest_shift = 0;
    std::int64_t furthest = 0;
    for (std::int64_t period = 1; heaps * (period + 1) <= size - code.largest_take(); ++period) {
        std::int64_t count = 0;
        if (period < furthest)
            count = std::min(furthest - period, agreeing[static_cast<std::size_t>(period - furthest_shift)]);
        while (period + count < size && from_end(count) == from_end(period + count)) ++count;
        agreeing[static_cast<std::size_t>(period)] = count;
        if (period + count > furthest) {
            furthest_shift = period;
            furthest = period + count;
        }
        const std::int64_t preperiod = size - period - count;
        if (heaps * (std::max<std::int64_t>(preperiod, 1) + period) <= size - code.largest_take())
            return MapPeriod{.preperiod = preperiod, .period = period};
    }
    return std::nullopt;
}

}  // namespace grundy::detail::misere
