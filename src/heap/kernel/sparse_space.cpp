#include "heap/kernel/sparse_space.hpp"

#include <algorithm>

#include "core/walsh.hpp"

namespace grundy::detail::kernel {

namespace {

template <typename Use>
void for_each_run(const ValueStore& store, std::int64_t first, Budget& budget, const Use& use) {
    std::array<std::uint32_t, 4096> buffer;
    while (first < store.size()) {
        const auto run = std::span(buffer).first(std::min<std::int64_t>(buffer.size(), store.size() - first));
        store.read(first, run);
        use(first, run);
        first += std::ssize(run);
        budget.tick(run.size() / 16);
    }
}

}  // namespace

SparseSpace::SparseSpace(const Moves& moves, bool insist, std::int64_t most_rare)
    : insist_(insist), most_rare_(most_rare) {
    if (moves.splits.empty()) return;
    odd_takes_ = moves.splits.front().take % 2 != 0;
    may_alternate_ = std::all_of(moves.splits.begin(), moves.splits.end(),
                                 [&](const Split& split) { return (split.take % 2 != 0) == odd_takes_; });
}

void SparseSpace::update(const ValueStore& store, Budget& budget) {
    if (const unsigned bound = value_bound(store); bound > counts_[0].size()) {
        for (auto& counts : counts_) counts.resize(bound);
        tabulate();
        next_choice_ = 0;
    }
    for_each_run(store, size_, budget, [&](std::int64_t first, std::span<const std::uint32_t> values) {
        count(first, values);
        list_rare(first, values);
    });
    size_ = std::max(size_, store.size());
    if (size_ < next_choice_) return;

    next_choice_ = size_ + size_ / 8;
    const ClassChoice best = best_classes(counts_, may_alternate_, odd_takes_);
    if (best.rare_count > most_rare_ || (!insist_ && best.rare_count > size_ / 3)) return adopt({});
    if (found() && best.rare_count >= std::ssize(rare_)) return;
    adopt(best.classes);
    for_each_run(store, 1, budget, [&](std::int64_t first, std::span<const std::uint32_t> values) {
        list_rare(first, values);
    });
}

void SparseSpace::count(std::int64_t first, std::span<const std::uint32_t> values) {
    std::int64_t* here = counts_[first % 2].data();
    std::int64_t* next = counts_[1 - first % 2].data();
    for (const std::uint32_t value : values) {
        ++here[value];
        std::swap(here, next);
    }
}

void SparseSpace::list_rare(std::int64_t first, std::span<const std::uint32_t> values) {
    if (!found()) return;
    const std::uint8_t* here = is_rare_[first % 2].data();
    const std::uint8_t* next = is_rare_[1 - first % 2].data();
    for (std::size_t i = 0; i < values.size(); ++i, std::swap(here, next)) {
        if (here[values[i]] == 0) continue;
        if (std::ssize(rare_) == most_rare_) return adopt({});
        rare_.push_back({first + static_cast<std::int64_t>(i), values[i]});
    }
}

void SparseSpace::adopt(const Classes& classes) {
    classes_ = classes;
    rare_.clear();
    tabulate();
}

void SparseSpace::tabulate() {
    if (!found()) return;
    for (const int parity : {0, 1}) {
        is_rare_[parity].resize(counts_[0].size());
        for (unsigned value = 0; value < counts_[0].size(); ++value)
            is_rare_[parity][value] = classes_.common(value, parity) ? 0 : 1;
    }
}

ClassChoice best_classes(ValueCounts counts, bool may_alternate, bool odd_takes) {
    // For each mask, the count of even parities less that of odd ones.
    ValueCounts& excess = counts;
    for (auto& part : excess) walsh_hadamard(part);
    const std::int64_t heaps = excess[0].empty() ? 0 : excess[0][0] + excess[1][0];
    ClassChoice best{.rare_count = heaps + 1};
    const auto consider = [&](const Classes& classes) {
        std::int64_t rare_less_common = 0;
        for (const int parity : {0, 1})
            rare_less_common += excess[parity][classes.mask] * (classes.swapped(parity) ? -1 : 1);
        const std::int64_t rare_count = (heaps + rare_less_common) / 2;
        if (rare_count < best.rare_count) best = {classes, rare_count};
    };
    for (unsigned mask = 1; mask < excess[0].size(); ++mask) {
        consider({.mask = mask});
        if (may_alternate) consider({.mask = mask, .alternate = true, .odd_takes = odd_takes});
    }
    return best;
}

}  // namespace grundy::detail::kernel
