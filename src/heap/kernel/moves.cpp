#include "heap/kernel/moves.hpp"

#include <algorithm>

namespace grundy::detail::kernel {

namespace {

std::vector<std::int64_t> usable_takes(std::vector<std::int64_t> takes, std::int64_t least) {
    std::erase_if(takes, [&](std::int64_t take) { return take < least || take >= std::int64_t{1} << 61; });
    std::sort(takes.begin(), takes.end());
    takes.erase(std::unique(takes.begin(), takes.end()), takes.end());
    return takes;
}

}  // namespace

Moves::Moves(const SplitRule& rule)
    : leave_none(usable_takes(rule.leave_none, 1)), leave_one(usable_takes(rule.leave_one, 1)) {
    const auto any_parts = usable_takes(rule.leave_two, 0);
    auto takes = rule.leave_two_unequal;
    takes.insert(takes.end(), any_parts.begin(), any_parts.end());
    for (const auto take : usable_takes(takes, 0))
        splits.push_back({take, !std::binary_search(any_parts.begin(), any_parts.end(), take)});
}

}  // namespace grundy::detail::kernel
