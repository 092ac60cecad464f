#include "heap/kernel/recompute.hpp"

#include <vector>

#include "core/mex.hpp"

namespace grundy::detail {

Nimber plain_mex(const SplitRule& rule, const ValueStore& store, std::int64_t heap, Budget& budget) {
    budget.check();
    std::vector<Nimber> g(heap);
    store.read(0, g);
    std::vector<Nimber> options;
    for (const auto take : rule.leave_none)
        if (take == heap) options.push_back(0);
    for (const auto take : rule.leave_one)
        if (take < heap) options.push_back(g[heap - take]);
    for (const auto take : rule.leave_two)
        for (std::int64_t a = 1; 2 * a <= heap - take; ++a) options.push_back(g[a] ^ g[heap - take - a]);
    for (const auto take : rule.leave_two_unequal)
        for (std::int64_t a = 1; 2 * a < heap - take; ++a) options.push_back(g[a] ^ g[heap - take - a]);
    return mex(options);
}

std::optional<WrongValue> find_wrong_value(const SplitRule& rule, const ValueStore& store, std::int64_t first,
                                           std::int64_t last, Budget& budget) {
    for (auto heap = first; heap <= last; ++heap)
        if (const Nimber value = plain_mex(rule, store, heap, budget); value != store[heap])
            return WrongValue{heap, store[heap], value};
    return std::nullopt;
}

}  // namespace grundy::detail
