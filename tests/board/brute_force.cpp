#include "brute_force.hpp"

#include <bit>

namespace grundy::test {

std::uint64_t BruteForce::value(std::uint64_t left, bool misere) {
    auto& known = misere ? misere_ : normal_;
    if (const auto found = known.find(left); found != known.end()) return found->second;
    std::uint64_t seen = 0;
    for (const Move move : moves_)
        if ((left & move.needed) == move.needed)
            seen |= std::uint64_t{1} << value(left & ~move.removed, misere);
    return known[left] = misere && seen == 0 ? 1 : static_cast<std::uint64_t>(std::countr_one(seen));
}

std::map<std::uint64_t, std::size_t> BruteForce::option_counts(std::uint64_t left) {
    std::set<std::uint64_t> options;
    for (const Move move : moves_)
        if ((left & move.needed) == move.needed) options.insert(left & ~move.removed);
    std::map<std::uint64_t, std::size_t> counts;
    for (const auto option : options) ++counts[value(option)];
    return counts;
}

}  // namespace grundy::test
