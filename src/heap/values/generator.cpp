#include "heap/values/generator.hpp"

#include <utility>

#include "core/mex.hpp"
#include "heap/code/options.hpp"
#include "heap/kernel/heap_kernel.hpp"

namespace grundy::detail {

namespace {

class KernelGenerator final : public Generator {
public:
    explicit KernelGenerator(SplitRule rule) : kernel_(std::move(rule)) {}

    void extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) override {
        kernel_.extend(store, count, budget, total);
    }

private:
    HeapKernel kernel_;
};

class PlainGenerator final : public Generator {
public:
    explicit PlainGenerator(const HeapCode& code) : code_(code) {}

    void extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t) override {
        std::vector<Nimber> values;
        while (store.size() < count) {
            values.clear();
            for_each_code_option(code_, store.size(), budget, [&](std::span<const std::int64_t> heaps) {
                Nimber value = 0;
                for (const auto heap : heaps) value ^= store[heap];
                values.push_back(value);
            });
            store.push_back(mex(values));
        }
    }

private:
    const HeapCode& code_;
};

}  // namespace

std::optional<SplitRule> split_rule_of(const HeapCode& code) {
    constexpr std::int64_t most_takes = 1 << 20;
    if (!code.finite() || code.most_heaps() != 2 || code.most_added() > 0) return std::nullopt;
    std::int64_t takes = 0;
    for (const auto& run : code.runs()) {
        takes += std::min(run.last - run.first, most_takes) + 1;
        if (takes > most_takes || run.digit.sorts(2) == all_equal) return std::nullopt;
    }
    SplitRule rule;
    code.for_each_digit(code.largest_take(), [&](std::int64_t take, const Digit& digit) {
        if (digit.sorts(0) != no_split) rule.leave_none.push_back(take);
        if (digit.sorts(1) != no_split) rule.leave_one.push_back(take);
        if (digit.sorts(2) == any_split) rule.leave_two.push_back(take);
        if (digit.sorts(2) == all_unequal) rule.leave_two_unequal.push_back(take);
    });
    return rule;
}

std::unique_ptr<Generator> make_generator(const HeapCode& code) {
    if (auto rule = split_rule_of(code)) return std::make_unique<KernelGenerator>(std::move(*rule));
    return std::make_unique<PlainGenerator>(code);
}

}  // namespace grundy::detail
