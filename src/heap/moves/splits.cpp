#include "heap/moves/splits.hpp"

#include <algorithm>
#include <vector>

#include "core/fail.hpp"

namespace grundy::detail {

void list_splits(const Splits& splits, SplitCounter& counter, const HeapValues& values,
                 const std::function<bool(std::span<const std::int64_t>)>& visit) {
    std::vector<Splits> open = {splits};  // open[i]: the choices for heaps[i] that are still to be tried
    std::vector<std::int64_t> heaps;
    while (!open.empty()) {
        const auto heap = counter.least_heap(open.back());
        heaps.resize(open.size() - 1);
        if (!heap) {
            open.pop_back();
            continue;
        }
        heaps.push_back(*heap);
        const Splits rest = open.back().after(*heap, values.of(*heap));
        if (*heap == open.back().total)
            open.back().total = -1;
        else
            open.back().least = *heap + 1;
        if (rest.or_more ? rest.total > 0 : rest.count > 0)
            open.push_back(rest);
        else if (!visit(heaps))
            return;
    }
}

MovePatience::MovePatience(std::int64_t heap, Budget& budget) : heap_(heap), budget_(budget) {
    constexpr double least_seconds = 20;
    const double now = budget.elapsed();
    seconds_ = budget.timeout() > 0 ? budget.timeout() : std::max(least_seconds, 4 * now);
    deadline_ = now + seconds_;
}

void MovePatience::expect(double steps) const {
    if (steps * 1e-9 > seconds_) refuse(fmt::format("counting them would take about {:.1g} steps", steps));
}

void MovePatience::tick(std::uint64_t steps) {
    constexpr std::uint64_t steps_per_check = 1 << 14;
    steps_ += steps;
    if (steps_ < steps_per_check) return;
    steps_ = 0;
    budget_.check();
    if (budget_.elapsed() > deadline_) refuse("counting them takes long, which --timeout allows");
}

void MovePatience::refuse(std::string_view cause) const {
    fail_limit(
        "the winning moves from heap {} are out of reach: {}; --moves 0 gives the winner and the value",
        heap_, cause);
}

}  // namespace grundy::detail
