#define HWY_WANT_AVX3_DL
#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "grundy/error.hpp"
#include "heap/kernel/heap_kernel.hpp"
#include "heap/kernel/recompute.hpp"
#include "kernel/textbook.hpp"
#include "support/reference.hpp"
#include "support/tiers.hpp"

namespace grundy::test {
namespace {

using detail::Budget;
using detail::KernelMethod;
using detail::KernelTuning;
using detail::make_heap_kernel;
using detail::SplitRule;
using detail::ValueStore;

constexpr std::uint64_t ample_memory = 1 << 30;

ValueStore computed(const SplitRule& rule, std::int64_t count, unsigned threads = 0,
                    KernelMethod method = KernelMethod::automatic, KernelTuning tuning = {},
                    std::uint64_t memory = ample_memory, std::span<const Nimber> prefix = {}) {
    Budget budget({.threads = threads, .memory = memory});
    ValueStore store;
    store.append(prefix, budget);
    make_heap_kernel(rule, method, tuning)->extend(store, count, budget, 0);
    return store;
}

std::vector<Nimber> all_of_store(const ValueStore& store) {
    std::vector<Nimber> values(store.size());
    store.read(0, values);
    return values;
}

// Each way that a heap can get its value, with and without deep splits and distant probes.
void expect_all_paths(const SplitRule& rule, const std::vector<Nimber>& expected, unsigned threads,
                      std::span<const Nimber> prefix = {}) {
    for (const std::int64_t window : {0, 1024})
        for (const int path : {0, 1, 2, 3, 4}) {
            constexpr std::array methods = {KernelMethod::automatic, KernelMethod::dense,
                                            KernelMethod::sparse, KernelMethod::sparse, KernelMethod::dense};
            const KernelTuning tuning{
                .window = window, .planes = path != 3, .shared_sets = path < 3, .eager_threads = true};
            ASSERT_EQ(first_difference(computed(rule, std::ssize(expected), threads, methods[path], tuning,
                                                ample_memory, prefix),
                                       expected),
                      -1)
                << describe_takes(rule) << " path " << path << ", window " << window << ", " << threads
                << " threads";
        }
}

// Rules out the better instruction sets for a while.
struct OnlyTarget {
    explicit OnlyTarget(std::int64_t target) {
        hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & -target);
    }
    ~OnlyTarget() { hwy::SetSupportedTargetsForTest(0); }
};

void check_random_rules(std::uint64_t seed, int rules, std::int64_t count) {
    std::mt19937_64 random(seed);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        const OnlyTarget only(target);
        SCOPED_TRACE(hwy::TargetName(target));
        for (int i = 0; i < rules; ++i) {
            const SplitRule rule = random_split_rule(random);
            expect_all_paths(rule, textbook_values(rule, count), 1);
        }
    }
}

TEST(HeapKernel, EveryTargetAgreesWithTheTextbookOnRandomRules) {
    check_random_rules(1, 8, 3000);
}

TEST(HeapKernel, EveryTargetAgreesWithTheTextbookOnManyRandomRules) {
    GRUNDY_LONG_TEST();
    check_random_rules(2, 60, 7000);
}

TEST(HeapKernel, EveryTargetAgreesOnSparseGames) {
    // The classes of 0.106 and 0.127 alternate.
    for (const char* name : {"grundy", "0.161", "0.106", "0.127", "0.354", "0.126", "4.045"}) {
        const auto expected = textbook_values(split_rule_of(name), 6000);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            const OnlyTarget only(target);
            SCOPED_TRACE(hwy::TargetName(target));
            expect_all_paths(split_rule_of(name), expected, 1);
        }
    }
}

TEST(HeapKernel, AnyNumberOfThreadsGivesTheSameValues) {
    std::mt19937_64 random(3);
    for (unsigned threads = 1; threads <= 4; ++threads) {
        const SplitRule rule = random_split_rule(random);
        expect_all_paths(rule, textbook_values(rule, 2500), threads);
        const SplitRule sparse = split_rule_of(threads % 2 == 0 ? "0.16" : "0.56");
        expect_all_paths(sparse, textbook_values(sparse, 12000), threads);
    }
}

TEST(HeapKernel, AnyNumberOfThreadsCountsTheSameSteps) {
    for (const char* name : {"0.007", "0.161", "0.106"}) {
        const auto steps_on = [&](unsigned threads) {
            Budget budget({.threads = threads});
            ValueStore store;
            make_heap_kernel(split_rule_of(name), KernelMethod::automatic, {.eager_threads = true})
                ->extend(store, 20'000, budget, 0);
            return budget.steps();
        };
        const std::uint64_t steps = steps_on(1);
        EXPECT_GT(steps, 20'000U) << name;
        EXPECT_EQ(steps_on(3), steps) << name;
    }
}

TEST(HeapKernel, ThePlainMethodIsTheTextbook) {
    std::mt19937_64 random(4);
    for (int i = 0; i < 10; ++i) {
        const SplitRule rule = random_split_rule(random);
        EXPECT_EQ(first_difference(computed(rule, 2500, 1, KernelMethod::plain), textbook_values(rule, 2500)),
                  -1);
    }
}

TEST(HeapKernel, HandlesEmptyRulesAndHugeTakes) {
    constexpr auto huge = std::numeric_limits<std::int64_t>::max();
    const std::vector<std::int64_t> stripes = {1000, 2500, 4100};
    for (const SplitRule& rule : {SplitRule{}, SplitRule{{huge, 2}, {huge, 1}, {huge, 3, 3}, {huge / 8, 3}},
                                  SplitRule{stripes, stripes, stripes}, SplitRule{{1, 3}, {1, 3, 4}}})
        expect_all_paths(rule, textbook_values(rule, 9000), 1);
}

TEST(HeapKernel, WideValuesAreNeverCutShort) {
    // Values grow with the heap until the takes run out.
    SplitRule rule{.leave_two = {1}};
    for (std::int64_t take = 1; take <= 5000; ++take) rule.leave_one.push_back(take);
    const auto expected = textbook_values(rule, 9000);
    ASSERT_GT(facts_of(computed(rule, 9000), 0).max, 4096U);
    EXPECT_EQ(first_difference(computed(rule, 9000), expected), -1);
    EXPECT_EQ(first_difference(computed(rule, 9000, 1, KernelMethod::sparse), expected), -1);
    EXPECT_EQ(
        first_difference(computed(rule, 9000, 1, KernelMethod::dense, {.shared_sets = false}), expected), -1);
}

TEST(HeapKernel, EveryTargetAgreesWhereManyTakesLeaveOneHeap) {
    SplitRule rule{.leave_two = {1, 2}};
    for (std::int64_t take = 1; take <= 2600; ++take) rule.leave_one.push_back(take);
    const auto expected = textbook_values(rule, 3600);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        const OnlyTarget only(target);
        SCOPED_TRACE(hwy::TargetName(target));
        expect_all_paths(rule, expected, 2);
    }
}

// No game has these values. Most of those below `bound` occur once, at random, and face zeros in the splits
// of the next `heaps`. These fill the gaps one by one, so that a single wrong split changes a value, and then
// pass `bound`.
std::vector<Nimber> prefix_with_gaps(std::size_t bound, std::size_t heaps, std::mt19937_64& random) {
    std::vector<Nimber> values(bound - heaps / 4);
    std::iota(values.begin(), values.end(), 0);
    std::shuffle(values.begin(), values.end(), random);
    values.resize(values.size() - heaps / 4);
    values.insert(values.begin(), heaps + 8, 0);
    values.resize(2 * values.size() + 8);
    return values;
}

TEST(HeapKernel, EveryTargetAgreesWithThePlainMexAcrossEachChangeOfWidth) {
    constexpr std::size_t heaps = 56;
    std::mt19937_64 random(8);
    for (std::size_t bound = 512; bound <= 65536; bound *= 2) {
        SplitRule rule{.leave_one = {1, 2, 3, 4}, .leave_two = {1 + static_cast<std::int64_t>(random() % 2)}};
        (random() % 2 == 0 ? rule.leave_two : rule.leave_two_unequal).push_back(3);
        const auto prefix = prefix_with_gaps(bound, heaps, random);
        const auto expected = all_of_store(computed(rule, std::ssize(prefix) + std::int64_t{heaps}, 1,
                                                    KernelMethod::plain, {}, ample_memory, prefix));
        ASSERT_GT(expected.back(), bound + heaps / 4);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            const OnlyTarget only(target);
            SCOPED_TRACE(hwy::TargetName(target));
            expect_all_paths(rule, expected, 1 + random() % 2, prefix);
        }
    }
}

// Values that are spread unevenly leave many missing at once, and the mex among them.
TEST(HeapKernel, EveryTargetAgreesWithThePlainMexAfterRandomValues) {
    std::mt19937_64 random(9);
    for (const Nimber bound : {700, 3000, 6000, 40000}) {
        const SplitRule rule = random_split_rule(random);
        std::vector<Nimber> prefix(40'000);
        for (Nimber& value : prefix)
            value = (random() % bound) >> random() % 3 & ~(random() % 8 == 0 ? 0 : 16);
        const auto expected =
            all_of_store(computed(rule, 40'100, 1, KernelMethod::plain, {}, ample_memory, prefix));
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            const OnlyTarget only(target);
            SCOPED_TRACE(hwy::TargetName(target));
            expect_all_paths(rule, expected, 1, prefix);
        }
    }
}

TEST(HeapKernel, ValuesPassSixteenBits) {
    GRUNDY_LONG_TEST();
    SplitRule nim;
    for (std::int64_t take = 1; take <= 66000; ++take) nim.leave_one.push_back(take);
    nim.leave_none = nim.leave_one;
    const ValueStore store = computed(nim, 66001);
    for (std::int64_t heap = 0; heap < store.size(); ++heap)
        ASSERT_EQ(store[heap], static_cast<Nimber>(heap));
}

TEST(HeapKernel, ResumesFromAnyPrefixAndInSmallSteps) {
    std::mt19937_64 random(5);
    for (const char* name : {"0.007", "0.354", "0.106", "grundy", "0.007000700007"}) {
        const SplitRule rule = split_rule_of(name);
        const auto expected = textbook_values(rule, 12000);
        Budget budget;
        ValueStore store;
        store.append(std::span(expected).first(random() % 6000), budget);
        const auto kernel = make_heap_kernel(rule);
        while (store.size() < 11000) {
            kernel->extend(store, store.size() + 1 + static_cast<std::int64_t>(random() % 400), budget, 0);
            if (random() % 4 == 0)
                store.append(std::span(expected).subspan(store.size(), random() % 300), budget);
        }
        kernel->extend(store, 12000, budget, 0);
        EXPECT_EQ(first_difference(store, expected), -1) << name;
    }
}

TEST(HeapKernel, StopsOnRequestWithAStoreThatCanGoOn) {
    const SplitRule rule = split_rule_of("0.161");
    ValueStore store;
    const auto kernel = make_heap_kernel(rule);
    std::uint64_t total = 0;
    Budget stopping({.should_stop = [&] { return store.size() > 50'000; },
                     .on_progress = [&](const Progress& progress) { total = progress.total; }});
    EXPECT_THROW(kernel->extend(store, 1'000'000'000, stopping, 1'000'000'000), Interrupted);
    EXPECT_EQ(total, 1'000'000'000U);

    Budget budget;
    const std::int64_t count = store.size() + 5000;
    kernel->extend(store, count, budget, 0);
    EXPECT_EQ(first_difference(store, all_of_store(computed(rule, count))), -1);
}

TEST(HeapKernel, LateRareHeapsAreFoundWithOldValuesOnDisk) {
    const SplitRule rule = split_rule_of("0.034");
    const ValueStore store = computed(rule, 400'000, 2, KernelMethod::automatic, {.window = 1 << 15}, 1);
    const auto facts = facts_of(store, 0x1FF);
    EXPECT_EQ(facts.rare.size(), 1079U);
    EXPECT_EQ(facts.rare.back(), 374'473);
    EXPECT_EQ(first_difference(store, all_of_store(computed(rule, 400'000))), -1);
}

TEST(Recompute, FindsTheFirstWrongValue) {
    std::mt19937_64 random(6);
    for (const char* name : {"0.007", "0.161", "0.106", "grundy"}) {
        const SplitRule rule = split_rule_of(name);
        auto values = textbook_values(rule, 9000);
        Budget budget;
        ValueStore right;
        right.append(values, budget);
        EXPECT_FALSE(find_wrong_value(rule, right, 0, 8999, budget)) << name;

        const auto heap = static_cast<std::int64_t>(1000 + random() % 8000);
        values[heap] ^= 1 + random() % 7;
        ValueStore wrong;
        wrong.append(values, budget);
        const auto found = find_wrong_value(rule, wrong, 0, 8999, budget);
        ASSERT_TRUE(found) << name;
        EXPECT_EQ(found->heap, heap);
        EXPECT_EQ(found->stored, values[heap]);
        EXPECT_EQ(found->recomputed, right[heap]);
        EXPECT_EQ(plain_mex(rule, wrong, heap, budget), right[heap]);
    }
}

TEST(Recompute, AgreesWithTheKernelsPastItsOwnWindow) {
    Budget budget;
    for (const char* name : {"0.376", "0.106"})
        EXPECT_FALSE(find_wrong_value(split_rule_of(name), computed(split_rule_of(name), 300'000), 200'000,
                                      299'999, budget));
}

// Runs of equal width, of uneven lengths that cross the ends of chunks.
std::vector<Nimber> values_of_mixed_widths() {
    std::mt19937_64 random(7);
    std::vector<Nimber> values;
    for (const int bits : {8, 1, 16, 8, 8, 32, 3, 64, 9})
        for (auto count = 30'000 + random() % 40'000; count > 0; --count)
            values.push_back(random() >> (64 - bits));
    return values;
}

TEST(ValueStore, KeepsEveryWidthInMemoryAndOnDisk) {
    const auto values = values_of_mixed_widths();
    for (const std::uint64_t memory : {ample_memory, std::uint64_t{300'000}, std::uint64_t{1}}) {
        const Budget budget({.memory = memory});
        ValueStore store;
        for (std::size_t done = 0, step = 1; done < values.size(); done += step, step = step * 7 % 9973)
            store.append(std::span(values).subspan(done, std::min(step, values.size() - done)), budget);
        EXPECT_EQ(first_difference(store, values), -1);
        EXPECT_EQ(store.max(), *std::max_element(values.begin(), values.end()));
        EXPECT_EQ(store.width(), 8U);
        for (std::int64_t heap = 0; heap < store.size(); heap += 997) ASSERT_EQ(store[heap], values[heap]);
        std::vector<std::uint8_t> narrow(50'000);
        store.read(3, narrow);
        EXPECT_TRUE(std::equal(narrow.begin(), narrow.end(), values.begin() + 3));
    }
}

TEST(ValueStore, SharesOneJobsMemoryWithOthers) {
    const auto values = values_of_mixed_widths();
    const Budget budget({.memory = 1 << 20});
    {
        std::array<ValueStore, 3> stores;
        for (ValueStore& store : stores) store.append(values, budget);
        EXPECT_LT(budget.memory_left(), budget.memory());
        for (const ValueStore& store : stores) EXPECT_EQ(first_difference(store, values), -1);
    }
    EXPECT_EQ(budget.memory_left(), budget.memory());
}

TEST(ValueStore, AFullDiskIsALimitErrorAndLosesNothing) {
    auto values = values_of_mixed_widths();
    const Budget budget({.memory = 1});
    ValueStore store;
    EXPECT_THROW(store.require_room(std::int64_t{1} << 60, budget), LimitError);

    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{200'000, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THROW(store.append(values, budget), LimitError);
    setrlimit(RLIMIT_FSIZE, &before);

    ASSERT_LT(store.size(), std::ssize(values));
    store.append(std::span(values).subspan(store.size()), budget);
    EXPECT_EQ(first_difference(store, values), -1);
}

// The table's ranges read "n<2^21", "n<=2^20" or "n<200000".
std::int64_t count_in_range(const std::string& range) {
    const std::size_t digits = range.find_first_of("0123456789");
    const std::size_t power = range.find('^');
    const std::int64_t end = power == std::string::npos
                                 ? std::stoll(range.substr(digits))
                                 : std::int64_t{1} << std::stoi(range.substr(power + 1));
    return range[digits - 1] == '=' ? end + 1 : end;
}

TEST(PublishedValues, UnsolvedGames) {
    GRUNDY_LONG_TEST();
    const auto rows = reference_table("octal-unsolved.tsv");
    for (const Row& row : rows) {
        if (row.at("recomputed") != "yes") continue;
        SCOPED_TRACE(row.at("code"));
        const auto facts = facts_of(computed(split_rule_of(row.at("code")), count_in_range(row.at("range"))),
                                    std::stoi(row.at("mask"), nullptr, 16));
        EXPECT_EQ(facts.max, std::stoull(row.at("max")));
        EXPECT_EQ(facts.max_at, std::stoll(row.at("max_at")));
        EXPECT_EQ(facts.rare.size(), std::stoull(row.at("rare_count")));
        EXPECT_EQ(facts.rare.back(), std::stoll(row.at("last_rare")));
        EXPECT_EQ(facts.zeros.size(), std::stoull(row.at("zero_count")));
        EXPECT_EQ(facts.zeros.back(), std::stoll(row.at("last_zero")));
    }
}

// From Flammenkamp's tables of octal games. Each run covers the range that Guy and Smith's theorem asks for.
TEST(PublishedValues, LongPeriods) {
    GRUNDY_LONG_TEST();
    struct Known {
        const char* code;
        std::int64_t preperiod;
        std::int64_t period;
    };
    for (const Known& known :
         {Known{"0.376", 2'268'248, 4}, Known{"0.354", 10'061'916, 1180},
          Known{"0.454", 160'949'019, 60'620'715}, Known{"0.104", 197'769'598, 11'770'282}}) {
        const auto store = computed(split_rule_of(known.code), 2 * (known.preperiod + known.period) + 4);
        EXPECT_EQ(preperiod_of(store, known.period), known.preperiod) << known.code;
    }
}

// From Flammenkamp's table of Grundy's game. With 8 MiB, the late rare heaps need values from the disk.
TEST(PublishedValues, GrundysGameHasThirteenLateRareHeaps) {
    GRUNDY_LONG_TEST();
    for (const std::uint64_t memory : {ample_memory, std::uint64_t{8} << 20}) {
        const auto store =
            computed(split_rule_of("grundy"), 50'000'001, 0, KernelMethod::automatic, {}, memory);
        const auto rare = facts_of(store, 0x1FE).rare;
        ASSERT_EQ(rare.size(), 1274U + 13);
        EXPECT_EQ(rare[1273], 82'860);
        EXPECT_EQ(rare[1274], 47'461'861);
        EXPECT_EQ(rare.back(), 48'399'022);
    }
}

}  // namespace
}  // namespace grundy::test
