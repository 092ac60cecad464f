#include "heap/code/options.hpp"

#include <vector>

#include "core/fail.hpp"

namespace grundy::detail {

namespace {

// Steps to the next partition into as many heaps, of which each is at least `gap` more than the last.
bool next_partition(std::vector<std::int64_t>& heaps, std::int64_t gap) {
    std::int64_t total = heaps.back();
    for (std::size_t i = heaps.size() - 1; i-- > 0;) {
        total += heaps[i];
        const auto count = static_cast<std::int64_t>(heaps.size() - i);
        std::int64_t size = heaps[i] + 1;
        if (size > (total - gap * count * (count - 1) / 2) / count) continue;
        for (; i + 1 < heaps.size(); ++i, size += gap) {
            heaps[i] = size;
            total -= size;
        }
        heaps.back() = total;
        return true;
    }
    return false;
}

}  // namespace

void for_each_partition(std::int64_t total, std::int64_t count, Sorts sorts, Budget& budget,
                        const HeapsVisitor& visit) {
    budget.tick();
    if (sorts == all_equal) {
        if (total % count == 0) visit(std::vector(static_cast<std::size_t>(count), total / count));
        return;
    }
    const std::int64_t gap = sorts == all_unequal ? 1 : 0;
    if (count + gap * count * (count - 1) / 2 > total) return;
    std::vector<std::int64_t> heaps;
    for (std::int64_t size = 1; std::ssize(heaps) + 1 < count; size += gap) {
        heaps.push_back(size);
        total -= size;
    }
    heaps.push_back(total);
    do {
        budget.tick();
        if (sorts == any_split || (sorts & sort_of(heaps)) != 0) visit(heaps);
    } while (next_partition(heaps, gap));
}

void for_each_code_option(const HeapCode& code, std::int64_t heap, Budget& budget,
                          const HeapsVisitor& visit) {
    if (heap == 0) return;
    code.for_each_digit(heap, [&](std::int64_t take, const Digit& digit) {
        budget.tick();
        const std::int64_t left = counters_left(heap, take);
        if (digit.sorts(std::min<std::int64_t>(left, 1)) != no_split) visit({&left, left == 0 ? 0U : 1U});
        const std::int64_t most = digit.endless() ? left : std::min<std::int64_t>(left, digit.most_heaps());
        for (std::int64_t count = 2; count <= most; ++count)
            if (const Sorts sorts = digit.sorts(count); sorts != no_split)
                for_each_partition(left, count, sorts, budget, visit);
    });
}

std::int64_t counters_left(std::int64_t heap, std::int64_t take) {
    std::int64_t left = 0;
    if (__builtin_sub_overflow(heap, take, &left))
        fail_limit("a move adds counters to the heap {}, and takes it past the limit of 2^63-1", heap);
    return left;
}

Sorts sort_of(std::span<const std::int64_t> heaps) {
    if (heaps.size() < 2) return any_split;
    if (heaps.front() == heaps.back()) return all_equal;
    return std::adjacent_find(heaps.begin(), heaps.end()) == heaps.end() ? all_unequal : partly_equal;
}

Option option_of(std::span<const std::int64_t> heaps) {
    Option option;
    option.reserve(heaps.size());
    for (const auto heap : heaps) option.push_back({heap});
    return option;
}

}  // namespace grundy::detail
