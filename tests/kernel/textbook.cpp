#include "kernel/textbook.hpp"

#include <algorithm>
#include <bit>

namespace grundy::test {

std::vector<Nimber> textbook_values(const detail::SplitRule& rule, std::int64_t count) {
    std::vector<Nimber> g(count);
    std::vector<std::int64_t> option_of(2 * count + 2, -1);
    for (std::int64_t n = 1; n < count; ++n) {
        for (const auto take : rule.leave_none)
            if (take == n) option_of[0] = n;
        for (const auto take : rule.leave_one)
            if (take < n) option_of[g[n - take]] = n;
        for (const auto take : rule.leave_two)
            for (std::int64_t a = 1, b = n - take - 1; a <= b; ++a, --b) option_of[g[a] ^ g[b]] = n;
        for (const auto take : rule.leave_two_unequal)
            for (std::int64_t a = 1, b = n - take - 1; a < b; ++a, --b) option_of[g[a] ^ g[b]] = n;
        while (option_of[g[n]] == n) ++g[n];
        option_of.resize(std::max<std::size_t>(option_of.size(), 2 * g[n] + 2), -1);
    }
    return g;
}

detail::SplitRule split_rule_of(std::string_view name) {
    if (name == "grundy") return {.leave_two_unequal = {0}};
    detail::SplitRule rule;
    std::int64_t take = 0;
    for (const char digit : name) {
        if (digit == '.') continue;
        if (((digit - '0') & 1) != 0) rule.leave_none.push_back(take);
        if (((digit - '0') & 2) != 0) rule.leave_one.push_back(take);
        if (((digit - '0') & 4) != 0) rule.leave_two.push_back(take);
        ++take;
    }
    return rule;
}

detail::SplitRule random_split_rule(std::mt19937_64& random) {
    const auto takes = [&](std::uint64_t most, std::int64_t least) {
        std::vector<std::int64_t> list(random() % (most + 1));
        for (auto& take : list) {
            const std::uint64_t kind = random() % 12;
            take = least + static_cast<std::int64_t>(random() % (kind == 0 ? 3000 : kind == 1 ? 300 : 5));
        }
        return list;
    };
    detail::SplitRule rule{takes(3, 1), takes(3, 1), takes(2, 0), takes(1, 0)};
    if (random() % 2 == 0)  // so that the classes may alternate
        for (auto* list : {&rule.leave_two, &rule.leave_two_unequal})
            for (auto& take : *list) take = take / 2 * 2 + std::ssize(rule.leave_one) % 2;
    return rule;
}

std::string describe_takes(const detail::SplitRule& rule) {
    std::string text;
    for (const auto* list : {&rule.leave_none, &rule.leave_one, &rule.leave_two, &rule.leave_two_unequal}) {
        text += '{';
        for (const auto take : *list) text += std::to_string(take) + ',';
        text += '}';
    }
    return text;
}

std::int64_t first_difference(const detail::ValueStore& store, const std::vector<Nimber>& values) {
    std::vector<Nimber> stored(store.size());
    store.read(0, stored);
    if (stored == values) return -1;
    return std::mismatch(stored.begin(), stored.end(), values.begin(), values.end()).first - stored.begin();
}

SequenceFacts facts_of(const detail::ValueStore& store, unsigned mask) {
    SequenceFacts facts;
    std::vector<Nimber> run;
    for (std::int64_t heap = 0; heap < store.size();) {
        run.resize(std::min<std::int64_t>(4096, store.size() - heap));
        store.read(heap, run);
        for (const Nimber value : run) {
            if (value > facts.max) {
                facts.max = value;
                facts.max_at = heap;
            }
            if (std::popcount(value & mask) % 2 == 0) facts.rare.push_back(heap);
            if (value == 0) facts.zeros.push_back(heap);
            ++heap;
        }
    }
    return facts;
}

std::int64_t preperiod_of(const detail::ValueStore& store, std::int64_t period) {
    std::int64_t heap = store.size() - period;
    while (heap > 0 && store[heap - 1] == store[heap - 1 + period]) --heap;
    return heap;
}

}  // namespace grundy::test
