// Each way to solve a misère sum, on its own and through `solve`, against minimax.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "grundy/misere.hpp"
#include "misere/solve/method.hpp"
#include "misere/sum_search.hpp"
#include "support/minimax.hpp"
#include "support/rulesets.hpp"
#include "support/tiers.hpp"

namespace grundy::detail::misere {

namespace {

using test::Minimax;

class RandomSums {
public:
    explicit RandomSums(unsigned seed) : random_(seed) {}

    std::uint32_t below(std::uint32_t bound) { return static_cast<std::uint32_t>(random_() % bound); }

    std::string code() {
        const bool hexadecimal = below(4) == 0;
        std::string text = below(5) == 0 ? "4." : "0.";
        for (auto digits = 1 + below(3); digits > 0; --digits)
            text += fmt::format("{:X}", below(hexadecimal ? 16 : 8));
        return below(8) == 0 ? text + "[3]" : text;
    }

    std::vector<Summand> sum() {
        std::vector<Summand> summands{{Game(code()), {std::to_string(3 + below(9))}}};
        for (auto more = below(3); more > 0; --more)
            summands[0].positions.push_back(std::to_string(below(6)));
        const std::vector<std::pair<std::string, std::string>> others{
            {"nim", std::to_string(below(10))},
            {"subtract:2,5", std::to_string(below(12))},
            {code(), std::to_string(below(7))},
            {"cram", "2x3"},
            {"chomp", "2x3"},
            {"grundy", std::to_string(below(8))}};
        if (const auto pick = below(8); pick < others.size())
            summands.push_back({Game(others[pick].first), {others[pick].second}});
        return summands;
    }

private:
    std::mt19937 random_;
};

Minimax::Sum minimax_sum(const std::vector<Part>& parts) {
    Minimax::Sum sum;
    for (const Part& part : parts) sum.emplace_back(part.rules, part.position);
    return sum;
}

std::string text_of(const std::vector<Part>& parts) {
    std::string text;
    for (const Part& part : parts)
        text += part.rules->name() + " " + part.rules->format(part.position) + " + ";
    return text;
}

// Returns false where the method gives up.
bool check_method(Method& method, std::size_t parts, Nimber value, const std::set<Minimax::Move>& winning) {
    try {
        EXPECT_EQ(method.loses(), value == 0) << method.name();
        std::vector<Minimax::Move> moves;
        for (std::size_t part = 0; part < parts; ++part) {
            const MoveList found = method.winning_moves(part, all_moves);
            EXPECT_EQ(found.count.saturated(), found.options.size());
            for (const Option& option : found.options) moves.emplace_back(part, option);
        }
        EXPECT_EQ(moves, std::vector<Minimax::Move>(winning.begin(), winning.end())) << method.name();
        EXPECT_EQ(method.value(), value) << method.name();
        return true;
    } catch (const LimitError&) {
        return false;
    }
}

void check_random_sums(unsigned seed, int count) {
    RandomSums random(seed);
    std::vector<int> answered(4);
    for (int i = 0; i < count; ++i) {
        const std::vector<Summand> sum = random.sum();
        const std::vector<Part> parts = parse_sum(sum, no_limits());
        SCOPED_TRACE(text_of(parts));
        Minimax minimax(true);
        const Nimber value = minimax.value(minimax_sum(parts));
        const auto winning = minimax.moves_to(minimax_sum(parts));

        std::size_t index = 0;
        for (const auto make : {by_tameness, by_canonical_forms, by_search, by_quotient}) {
            Budget budget;
            Workspace work(parts, budget);
            const auto method = make(work);
            const Allowance allowance(budget, steps_per_second / 100, "the method");
            answered[index++] += check_method(*method, parts.size(), value, winning) ? 1 : 0;
        }
        const Solution solution = solve(sum, {.convention = Convention::misere, .explain = true});
        EXPECT_EQ(solution.value, value);
        EXPECT_EQ(solution.move_count, std::to_string(winning.size()));
    }
    for (const int times : answered) EXPECT_GT(times, count / 3);
}

TEST(MisereMethods, AgreeWithMinimax) {
    check_random_sums(1, 100);
}

TEST(MisereMethods, AgreeWithMinimaxAtLength) {
    GRUNDY_LONG_TEST();
    check_random_sums(2, 1500);
}

// These are too large to be replaced by their forms.
TEST(MisereMethods, TheSearchOfBoardsAgreesWithMinimax) {
    const std::vector<std::vector<Summand>> sums = {
        {{Game("cram"), {"3x6"}}},
        {{Game("cram"), {"..../..../..../..../..XX"}}, {Game("nim"), {"1"}}},
        {{Game("node-kayles"), {"grid:3x5", "path:3"}}, {Game("nim"), {"2", "3"}}},
        {{Game("node-kayles"), {"petersen:8,3"}}, {Game("cram"), {"2x3"}}},
        {{Game("arc-kayles"), {"petersen:7,2"}}, {Game("nim"), {"2"}}},
        {{Game("poset"), {"divisors:15"}}},
        {{Game("chomp"), {"4x5"}}, {Game("cram"), {"1x4"}}},
        {{Game("sprouts"), {"4"}}}};
    for (const auto& sum : sums) {
        const std::vector<Part> parts = parse_sum(sum, no_limits());
        Minimax minimax(true);
        Workspace work(parts, no_limits());
        EXPECT_TRUE(check_method(*by_search(work), parts.size(), minimax.value(minimax_sum(parts)),
                                 minimax.moves_to(minimax_sum(parts))))
            << text_of(parts);
    }
}

TEST(MisereMethods, WythoffIsTame) {
    const Game wythoff("wythoff");
    Minimax minimax(true);
    for (int i = 0; i < 12 * 12 * 3; ++i) {
        const std::vector<Summand> sum{{wythoff, {fmt::format("{},{}", i / 36, i / 3 % 12)}},
                                       {Game("nim"), {std::to_string(i % 3)}}};
        const std::vector<Part> parts = parse_sum(sum, no_limits());
        Workspace work(parts, no_limits());
        EXPECT_TRUE(check_method(*by_tameness(work), parts.size(), minimax.value(minimax_sum(parts)),
                                 minimax.moves_to(minimax_sum(parts))))
            << text_of(parts);
    }
}

// Turns of a few steps stop a method at every kind of place.
TEST(MisereMethods, ResumeAfterGivingUp) {
    const std::vector<Summand> sum{{Game("0.07"), {"25", "14"}}, {Game("cram"), {"2x3"}}};
    const std::vector<Part> parts = parse_sum(sum, no_limits());
    const Solution expected = solve(sum, {.convention = Convention::misere});
    for (const auto make : {by_canonical_forms, by_search, by_quotient}) {
        Budget budget;
        Workspace work(parts, budget);
        const auto method = make(work);
        std::optional<MoveList> moves;
        int turns = 0;
        for (std::uint64_t steps = 10; !moves; steps += 1 + (steps / 16), ++turns) {
            const Allowance allowance(budget, static_cast<double>(steps), "the turn");
            try {
                moves = method->winning_moves(0, 1);
            } catch (const LimitError& stop) {
                ASSERT_EQ(stop.reason(), Limit::steps) << stop.what();
            }
        }
        EXPECT_GT(turns, 20);
        moves->count += method->winning_moves(1, 1).count + method->winning_moves(2, 1).count;
        EXPECT_EQ(moves->count.to_string(), expected.move_count);
    }
}

// With no part small enough for a form, the search goes through every move itself.
TEST(MisereMethods, SearchWithoutFormsAgreesWithMinimax) {
    RandomSums random(3);
    for (int i = 0; i < 40; ++i) {
        const std::vector<Summand> sum = random.sum();
        const std::vector<Part> parts = parse_sum(sum, no_limits());
        Budget budget;
        Workspace work(parts, budget);
        SumSearch search(work.graph, work.forms, work.position_forms, work.budget, random.below(3));
        MixedSum mixed;
        for (const Part& part : parts)
            for (const Node node : work.nodes(part)) mixed.nodes.push_back(node);
        const Nimber value = Minimax(true).value(minimax_sum(parts));
        EXPECT_EQ(search.loses(mixed), value == 0) << text_of(parts);
        EXPECT_EQ(search.value(mixed), value) << text_of(parts);
    }
}

TEST(MisereMethods, SearchFindsLargeValues) {
    const Game nim("nim");
    const Game kayles("kayles");
    const std::vector<Part> parts{{&nim.ruleset(), {45}}, {&kayles.ruleset(), {5}}};
    Budget budget;
    Workspace work(parts, budget);
    SumSearch search(work.graph, work.forms, work.position_forms, work.budget, 0);
    EXPECT_EQ(search.value({.nodes = {work.nodes(parts[0])[0], work.nodes(parts[1])[0]}}),
              Minimax(true).value(minimax_sum(parts)));
}

TEST(MisereNim, AgreesWithMinimax) {
    const Game nim("nim");
    Minimax minimax(true);
    for (std::int64_t heaps = 0; heaps < 625; ++heaps) {
        MisereNim theorem;
        Minimax::Sum sum;
        for (std::int64_t rest = heaps; rest > 0; rest /= 5) {
            theorem.add(static_cast<Nimber>(rest % 5));
            sum.emplace_back(&nim.ruleset(), Position{rest % 5});
        }
        ASSERT_EQ(theorem.value(), minimax.value(sum)) << heaps;
    }
}

TEST(MisereNim, LargeHeapsBesideWildGamesAgreeWithMinimax) {
    const Game kayles("kayles");
    const Game nim("nim");
    Minimax minimax(true);
    for (const auto& heaps :
         {std::vector<std::string>{"40"}, {"18", "20"}, {"19", "22"}, {"17", "18", "2"}}) {
        const std::vector<Summand> sum{{kayles, {"5"}}, {nim, heaps}};
        const Minimax::Sum plain = minimax_sum(parse_sum(sum, no_limits()));
        const Solution solution = solve(sum, {.convention = Convention::misere});
        EXPECT_EQ(solution.value, minimax.value(plain));
        EXPECT_EQ(solution.move_count, std::to_string(minimax.moves_to(plain).size()));
    }
}

TEST(MisereNim, RowsRepeatAsMinimaxSays) {
    const Game nim("nim");
    for (const auto& position : {std::pair{"kayles", 5}, {"kayles", 9}, {"0.07", 12}, {"0.07", 0}}) {
        const Game game(position.first);
        Budget budget;
        Workspace work({}, budget);
        const Form form = work.position_forms.form_of_sum(work.nodes({&game.ruleset(), {position.second}}));
        NimRow row(work.forms.followers(form), work.budget);
        const Nimber far = row.value(Nimber{1} << 62);
        EXPECT_LT((far + 16) - (Nimber{1} << 62), 32);
        Minimax minimax(true);
        for (std::int64_t heap = 0; heap < 100; ++heap)
            ASSERT_EQ(row.value(static_cast<Nimber>(heap)),
                      minimax.value({{&game.ruleset(), {position.second}}, {&nim.ruleset(), {heap}}}));
    }
}

// Conway counts 1, 2, 3, 5 and 22 games born by the days 0 to 4.
TEST(MisereForms, CountTheGamesBornByEachDay) {
    Budget budget;
    Forms forms(budget);
    std::vector<Form> born;
    for (const std::size_t expected : {1U, 2U, 3U, 5U, 22U}) {
        std::set<Form> made;
        for (unsigned subset = 0; subset < 1U << born.size(); ++subset) {
            std::vector<Form> options;
            for (std::size_t i = 0; i < born.size(); ++i)
                if (((subset >> i) & 1) != 0) options.push_back(born[i]);
            made.insert(forms.make(options));
        }
        EXPECT_EQ(made.size(), expected);
        born.assign(made.begin(), made.end());
    }
    for (const Form form : born) EXPECT_EQ(forms.add(forms.add(form, star_form), star_form), form);
}

TEST(MisereGenus, AgreesWithMinimax) {
    RandomSums random(4);
    const Game nim("nim");
    for (int i = 0; i < 50; ++i) {
        const std::vector<Summand> sum{{Game(random.code()), {std::to_string(4 + random.below(9))}}};
        const Genus found = genus(sum);
        Minimax::Sum plain = minimax_sum(parse_sum(sum, no_limits()));
        EXPECT_EQ(found.nimber, Minimax().value(plain)) << found.position;
        Minimax minimax(true);
        std::vector<Nimber> values = found.misere_values;
        for (std::size_t twos = 0; twos < 6; ++twos) {
            if (twos == values.size()) values.push_back(values[twos - 2]);
            EXPECT_EQ(values[twos], minimax.value(plain)) << found.position;
            plain.emplace_back(&nim.ruleset(), Position{2});
        }
    }
}

}  // namespace

}  // namespace grundy::detail::misere
