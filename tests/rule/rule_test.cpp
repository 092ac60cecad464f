#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "games/registry.hpp"
#include "grundy/error.hpp"
#include "heap/heap_game.hpp"
#include "random_rules.hpp"
#include "rule/formula.hpp"
#include "rule/interval.hpp"
#include "rule/recognise/recognise.hpp"
#include "rule/rewrite.hpp"
#include "rule/rule_ruleset.hpp"
#include "rule/syntax.hpp"
#include "support/minimax.hpp"
#include "support/rulesets.hpp"
#include "support/tiers.hpp"

namespace grundy::detail::rule {
namespace {

using test::RandomRules;

std::set<Option> options_of(Ruleset& rules, const Position& position) {
    Budget budget({.threads = 1, .memory = 1 << 28});
    std::set<Option> options;
    rules.for_each_option(position, budget, [&](Option option) {
        std::sort(option.begin(), option.end());
        options.insert(option);
    });
    return options;
}

std::int64_t value_of(const std::string& formula, std::int64_t n) {
    return Formula(formula, {"n"}).evaluate(std::array{n});
}

void fuzz_parser(unsigned rounds) {
    unsigned accepted = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        RandomRules random(seed);
        const std::string text = random.damage(seed % 3 == 0 ? random.nearly_recognised_rule()
                                                             : random.any_rule(1 + random.below(2)));
        std::shared_ptr<Ruleset> game;
        try {
            game = make_rule_ruleset(parse_rule(text, {}));
        } catch (const InputError& error) {
            ASSERT_TRUE(std::string(error.what()).ends_with("^")) << text;
            continue;
        }
        ++accepted;
        ASSERT_EQ(to_text(parse_rule(game->name())), game->name()) << text;
    }
    EXPECT_GT(accepted, rounds / 25);
}

TEST(RuleParser, AnswersDamagedTextWithARuleOrACaret) {
    fuzz_parser(7'000);
}

TEST(RuleParser, WritesNoSlipWhereParametersBecomeNumbers) {
    for (const char* text :
         {"n -> n ^ K", "n -> K ^ n ^ K", "n -> K; -K + n", "n -> n - -K", "n -> n - (K or L)", "n -> K/L*n",
          "n -> n-1 if n == 1 or K", "n -> n-k for k in 1..(n or K) if not (K | k)"})
        for (const std::int64_t value : {-2, 1, 2}) {
            const std::string name = to_text(parse_rule(text, {{"K", value}, {"L", 3}}));
            EXPECT_EQ(to_text(parse_rule(name)), name);
            EXPECT_EQ(respell_stored_rule(name), name);
        }
}

TEST(RuleParser, KnowsTheSpellingsOfStoredNames) {
    EXPECT_EQ(respell_stored_rule("n -> n - (k ^ 2) for k in 1..n"), "n -> n - xor(k, 2) for k in 1..n");
    EXPECT_EQ(respell_stored_rule("n -> n - (5 ^ (6)) * (2 / 3)"), "n -> n - xor(5, 6) * (2 // 3)");
    EXPECT_EQ(respell_stored_rule("n -> ("), "n -> (");
}

TEST(RuleParser, SurvivesLongFuzzing) {
    GRUNDY_LONG_TEST();
    fuzz_parser(300'000);
}

TEST(RuleExpressions, PrintingFoldingAndIntervalsAgreeWithEvaluation) {
    const std::vector<std::string> names = {"a", "b"};
    for (unsigned seed = 0; seed < 4'000; ++seed) {
        RandomRules random(seed);
        const std::string text = random.expression(names, 3);
        Formula typed(text, names);
        Formula printed(to_text(typed.expr()), names);
        Formula folded(fold(typed.expr()), names);
        const std::int64_t low = random.below(12) - 6;
        const Interval bounds = interval_of(typed.expr(), {{low, low + 5}, {0, 70}});
        for (int i = 0; i < 12; ++i) {
            const Position at = {low + i % 6, i < 2 ? 70 * i : random.below(71)};
            const Result result = typed.try_evaluate(at);
            ASSERT_TRUE(result.ok() ? bounds.contains(result.value) : bounds.may_fail) << text;
            for (Formula* other : {&printed, &folded}) {
                ASSERT_EQ(other->try_evaluate(at).fault, result.fault) << text;
                ASSERT_EQ(other->try_evaluate(at).value, result.value) << text;
            }
        }
    }
}

TEST(RuleFormula, UnfoldsRecurrences) {
    EXPECT_EQ(value_of("n == 0 ? 0 : n % 2 == 0 ? n / 2 : G(n / 2)", (std::int64_t{13} << 50) - 1), 6);
    EXPECT_EQ(value_of("n < 2 ? n : G(n - 1) + G(n - 2)", 92), 7540113804746346429);
    EXPECT_EQ(value_of("n == 0 ? 0 : 1 + G(n - 1)", 100'000), 100'000);
    EXPECT_THROW(value_of("G(n)", 1), InputError);
    EXPECT_THROW(value_of("n == 0 ? 1 / n : G(n - 1)", 3), InputError);
    EXPECT_THROW(value_of("G(n - 1)", 1), LimitError);

    Formula next("n == 0 ? 0 : G(n - 1) + 1", {"n"});
    EXPECT_EQ(next.evaluate(std::array<std::int64_t, 1>{5},
                            [](auto at) { return at[0] == 2 ? std::optional(100) : std::nullopt; }),
              103);
    EXPECT_EQ(next.evaluate(std::array<std::int64_t, 1>{5}), 5);
}

/// The mex over the bytecode's options, where the table has all of those; otherwise unknown.
SweptTable::Value expected_cell(RuleRuleset& rules, const SweptTable& table, const Position& position,
                                Cell cell) {
    std::set<SweptTable::Value> reached;
    try {
        for (const Option& option : options_of(rules, position)) {
            SweptTable::Value value = 0;
            for (const Position& part : option) {
                const Cell other = table.box().cell_of(part);
                if (other >= cell || table.values()[other] == SweptTable::unknown) return SweptTable::unknown;
                value ^= table.values()[other];
            }
            reached.insert(value);
        }
    } catch (const Error&) {
        return SweptTable::unknown;
    }
    SweptTable::Value least = 0;
    while (reached.contains(least)) ++least;
    return least;
}

void compare_tables(unsigned first_seed, unsigned rounds) {
    Budget budget;
    std::size_t known = 0;
    std::size_t missed = 0;
    for (unsigned seed = first_seed; seed < first_seed + rounds; ++seed) {
        RandomRules random(seed);
        const int length = 1 + random.below(5) / 2;
        const std::string text = random.any_rule(length);
        RuleRuleset rules(parse_rule(text));
        std::vector<std::size_t> order(static_cast<std::size_t>(length));
        std::iota(order.begin(), order.end(), 0);
        if (seed % 5 == 0) std::reverse(order.begin(), order.end());
        SweptTable table(*rules.traits().rule,
                         PositionBox(Position(order.size(), length == 1   ? 45
                                                            : length == 2 ? 8
                                                                          : 4),
                                     order),
                         nullptr, budget);
        table.fill(table.box().size(), budget);
        for (Cell cell = 0; cell < table.box().size(); ++cell) {
            Position position;
            for (std::size_t axis = 0; axis < order.size(); ++axis)
                position.push_back(table.box().number_at(cell, axis));
            const SweptTable::Value expected = expected_cell(rules, table, position, cell);
            if (table.values()[cell] == SweptTable::unknown) {
                missed += expected != SweptTable::unknown ? 1 : 0;
                continue;
            }
            ASSERT_EQ(table.values()[cell], expected) << text << " at " << rules.format(position);
            ++known;
        }
    }
    EXPECT_GT(known, 20 * std::size_t{rounds});
    EXPECT_LT(missed, known / 100);
}

TEST(RuleTable, AgreesWithTheBytecodeOnEveryInstructionSet) {
    unsigned seed = 0;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        compare_tables(seed, 250);
        seed += 250;
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(RuleTable, AgreesWithTheBytecodeOnManyRules) {
    GRUNDY_LONG_TEST();
    compare_tables(10'000, 10'000);
}

// Long loops fill whole batches with one position, and large numbers need the exact divisions.
TEST(RuleTable, AgreesWithTheBytecodeOnLongLoops) {
    Budget budget;
    for (const char* text : {
             "n -> [k, n-k] for k in 1..n/2 if (n + k) % 3 != 0 if n % 5 != k % 7",
             "n -> n-k for k in 1..n if (n * k - 700) * 911 / (k + 2) % -7 == -1",
             "n -> n-k for k in 1..n if (n * k * k * k * 70001 - 9**15) / (k + n) % 5 == 1",
             "n -> [k, j] for k in 0..n-1 for j in 0..k % 3 if j < n and is_prime(n - k + j)",
             "n -> [d for d in 1..n-1 if d % k == 1] for k in {97, 200, 301} if n > k",
         }) {
        RuleRuleset rules(parse_rule(text));
        SweptTable table(*rules.traits().rule, PositionBox({2500}, {0}), nullptr, budget);
        table.fill(table.box().size(), budget);
        for (Cell cell = 3; cell < table.box().size(); cell += 104) {
            ASSERT_NE(table[cell], SweptTable::unknown) << text << " at " << cell;
            ASSERT_EQ(table[cell], expected_cell(rules, table, {cell}, cell)) << text << " at " << cell;
        }
    }
}

// Fills a table and then a larger one from it, which has known cells between the new ones.
std::vector<SweptTable::Value> values_on_threads(const std::string& text, const Position& extents,
                                                 unsigned threads, bool eagerly) {
    RuleRuleset rules(parse_rule(text));
    Budget budget({.threads = threads});
    std::vector<std::size_t> order(extents.size());
    std::iota(order.begin(), order.end(), 0);
    Position halves = extents;
    for (auto& extent : halves) extent /= 2;
    std::unique_ptr<SweptTable> table;
    for (const Position& box : {halves, extents}) {
        table =
            std::make_unique<SweptTable>(*rules.traits().rule, PositionBox(box, order), table.get(), budget);
        if (eagerly) table->share_eagerly();
        table->fill(table->box().size(), budget);
    }
    return {table->values().begin(), table->values().end()};
}

TEST(RuleTable, AnyNumberOfThreadsGivesTheSameValues) {
    for (unsigned seed = 0; seed < 400; ++seed) {
        RandomRules random(seed);
        const int length = 1 + random.below(5) / 2;
        const std::string text = random.any_rule(length);
        const Position extents(static_cast<std::size_t>(length), length == 1 ? 90 : 24 / length);
        ASSERT_EQ(values_on_threads(text, extents, 2 + seed % 2, true),
                  values_on_threads(text, extents, 1, false))
            << text;
    }
    for (const auto& [text, extents] : std::vector<std::pair<std::string, Position>>{
             {"n -> n-k for k in 1..n/2", {12'000}},
             {"n -> n-k for k in 1..200 if k <= n", {100'000}},
             {"n -> [k, n-k-1] for k in 0..n/3 if n > 0", {12'000}},
             {"n -> [k, j, 1] for k in 0..n-1 for j in 0..k % 3 if j < n and n > 1", {2000}},
             {"n -> [d for d in 1..n-1 if d % k == 1] for k in {97, 200, 301} if n > k", {2500}},
             {"(a, b) -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, b)",
              {400, 400}},
         }) {
        const auto alone = values_on_threads(text, extents, 1, false);
        EXPECT_NE(alone.back(), SweptTable::unknown) << text;
        for (const bool eagerly : {false, true})
            EXPECT_TRUE(values_on_threads(text, extents, 2, eagerly) == alone) << text;
    }
}

TEST(RuleValues, MatchGameTreeSearch) {
    const std::vector<std::pair<std::string, Position>> games = {
        {"n -> n-k for k in 1..n/3; [n/4, n/5] if n > 3", {70}},
        {"n -> n+1 if n % 2; n/2 - 1 if n % 2 == 0; n-3", {90}},
        {"n -> [d for d in divisors(n) if d != n and d != x] for x in divisors(n) if x != n", {12}},
        {"(a, b) -> (a-k, b+k) for k in 1..a; (a, b-k) for k in 1..b", {9, 8}},
        {"(a, b) -> (a+k, b-k) for k in 1..b; (a-1, b)", {9, 8}},
        {"(n, m) -> (n-k, 2*k) for k in 1..min(n, m)", {34, 33}},
    };
    Budget budget;
    for (const auto& [text, position] : games) {
        const auto game = make_rule_ruleset(parse_rule(text, {}));
        EXPECT_EQ(game->evaluate(position, budget).value, test::Minimax().value({{game.get(), position}}))
            << text;
    }
}

/// Values from options alone, with no table, code or period.
class SearchedRule final : public MemoRuleset {
public:
    explicit SearchedRule(const std::string& text) : rules_(parse_rule(text)) {}
    [[nodiscard]] std::string name() const override { return rules_.name(); }
    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        if (position[0] > 1000) throw InputError("play rises for ever");
        rules_.for_each_option(position, budget, visit);
    }

private:
    RuleRuleset rules_;
};

void compare_subtraction_set(const std::string& text, const std::vector<std::int64_t>& amounts,
                             std::int64_t last) {
    SearchedRule plain(text);
    const auto game = make_heap_game(HeapCode::subtracting(amounts));
    for (std::int64_t n = 0; n <= last; ++n)
        ASSERT_EQ(options_of(*game, {n}), options_of(plain, {n})) << text << " at " << n;
}

void compare_period(const std::string& text, const Period& period, Ruleset& game) {
    Budget budget;
    SearchedRule plain(text);
    const auto value = [&](std::int64_t n) { return plain.evaluate({n}, budget).value; };
    for (std::int64_t n = 0; n < 150; ++n)
        ASSERT_EQ(game.evaluate({n}, budget).value, value(n)) << text << " at " << n;
    if (period.preperiod > 0) {
        EXPECT_NE(value(period.preperiod - 1), value(period.preperiod - 1 + period.period)) << text;
    }
}

void compare_recognition(unsigned rounds) {
    constexpr std::int64_t last = 16;
    Budget budget;
    std::array<unsigned, 3> found = {};
    for (unsigned seed = 0; seed < rounds; ++seed) {
        const std::string text = RandomRules(seed).nearly_recognised_rule();
        const auto game = make_rule_ruleset(parse_rule(text, {}));
        const Rule& rule = *game->traits().rule;
        if (game->traits().code != nullptr) {
            ++found[0];
            SearchedRule plain(text);
            for (std::int64_t n = 0; n <= last; ++n)
                ASSERT_EQ(options_of(*game, {n}), options_of(plain, {n})) << text << " at " << n;
        } else if (find_window(rule, {0})) {
            Tabulator tabulator(rule);
            (void)tabulator.find_period({0}, 0, 500, budget);
            if (tabulator.period_for({0}) == nullptr) continue;
            ++found[1];
            compare_period(text, game->sequence()->find_period(500, budget), *game);
        } else if (const auto set = SubtractionSet::recognise(rule)) {
            Holding holding;
            const auto amounts = set->amounts(last, holding, budget);
            if (!amounts) continue;
            ++found[2];
            compare_subtraction_set(text, *amounts, last);
        }
    }
    for (const unsigned count : found) EXPECT_GT(count, rounds / 100);
}

TEST(RuleRecognition, KeepsTheMovesOfEveryRuleThatItAccepts) {
    compare_recognition(3'000);
}

TEST(RuleRecognition, KeepsTheMovesOfManyRules) {
    GRUNDY_LONG_TEST();
    compare_recognition(40'000);
}

TEST(RuleRecognition, FindsTheUsualWaysToWriteACode) {
    const std::vector<std::pair<std::string, std::string>> codes = {
        {"n -> n-1; n-3; n-4", "subtract:1,3,4"},
        {"n -> n-k for k in {2, 5, 10**18}", "subtract:2,5,1000000000000000000"},
        {"n -> n - k*k for k in 1..3", "subtract:1,4,9"},
        {"n -> k for k in max(0, n-2)..n-1", "0.33"},
        {"n -> n-k for k in 1..min(n, 3) if n > 0", "0.333"},
        {"n -> k for k in 0..n-1", "nim"},
        {"n -> n-k for k in 1..n if k % 2 == 1", "0.[30]"},
        {"n -> n-k for k in 1..n if k not in {2, 3, 7}", "0.3003330[3]"},
        {"n -> [k, n-k] for k in 1..n-1 if k != n-k", "4!.0"},
        {"n -> [k, n-k] for k in 1..(n-1)/2", "4!.0"},
        {"n -> [k, n-t-k] for t in 1..2 for k in 0..n-t", "0.77"},
        {"n -> [i, n-2-i] for i in 0..n/2", "0.07"},
        {"n -> [] if n == 1; n-2 if n > 2", "0.12"},
        {"n -> n-k for k in 1..n; [k, n-k] for k in 1..n-1", "4.[3]"},
        {"n -> [a, b] for a in 0..n-1 for b in 0..n-1-a", "0.[7]"},
        {"n -> [a, b, n-1-a-b] for a in 0..n for b in 0..n", "0.F"},
    };
    for (const auto& [rule, code] : codes) {
        const auto game = ruleset_of(rule);
        ASSERT_NE(game->traits().code, nullptr) << rule;
        EXPECT_TRUE(*game->traits().code == *ruleset_of(code)->traits().code) << rule;
    }
}

TEST(RuleBounds, CoverTheOptions) {
    const Rule rule = parse_rule("n -> n-k-j for k in 1..n/2 for j in {1, 2}; n-1");
    EXPECT_EQ(option_bound(rule, {100}), 101);
    EXPECT_GE(option_bound(rule, {greatest_integer}), 9e18);
}

}  // namespace
}  // namespace grundy::detail::rule
