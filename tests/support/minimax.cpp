#include "support/minimax.hpp"

#include <algorithm>

namespace grundy::test {

std::set<Minimax::Move> Minimax::moves(const Sum& sum) {
    std::set<Move> found;
    for (std::size_t i = 0; i < sum.size(); ++i)
        sum[i].first->for_each_option(sum[i].second, budget_, [&](detail::Option option) {
            std::sort(option.begin(), option.end());
            found.emplace(i, std::move(option));
        });
    return found;
}

Minimax::Sum Minimax::after(Sum sum, const Move& move) {
    detail::Ruleset* rules = sum[move.first].first;
    sum.erase(sum.begin() + static_cast<std::ptrdiff_t>(move.first));
    for (const auto& position : move.second) sum.emplace_back(rules, position);
    return sum;
}

Nimber Minimax::value(Sum sum) {
    std::sort(sum.begin(), sum.end());
    if (const auto found = known_.find(sum); found != known_.end()) return found->second;
    std::set<Nimber> reached;
    for (const auto& move : moves(sum)) reached.insert(value(after(sum, move)));
    Nimber least = reached.empty() && misere_ ? 1 : 0;
    while (reached.contains(least)) ++least;
    return known_[sum] = least;
}

std::set<Minimax::Move> Minimax::moves_to(const Sum& sum, Nimber target) {
    std::set<Move> found = moves(sum);
    std::erase_if(found, [&](const Move& move) { return value(after(sum, move)) != target; });
    return found;
}

}  // namespace grundy::test
