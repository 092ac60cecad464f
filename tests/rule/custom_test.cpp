#include "grundy/custom.hpp"

#include <gtest/gtest.h>

#include <set>

#include "grundy/solve.hpp"
#include "grundy/values.hpp"
#include "long_chains.hpp"

namespace grundy {
namespace {

/// One type of function for all games of a position, which keeps the templates few.
template <typename Position>
using Options = std::vector<std::vector<Position>>;

template <typename Position>
auto listed_game(std::function<Options<Position>(const Position&)> options, const Limits& limits = {}) {
    const auto rule = [options = std::move(options)](const Position& position, auto& move) {
        for (const auto& parts : options(position)) {
            if (parts.empty()) move();
            if (parts.size() == 1) move(parts[0]);
            if (parts.size() == 2) move(parts[0], parts[1]);
            if (parts.size() > 2) move.sum(parts);
        }
    };
    return custom<Position>(rule, limits);
}

Options<int> kayles_options(int n) {
    Options<int> options;
    for (int take = 1; take <= 2; ++take)
        for (int left = 0; left <= n - take; ++left) options.push_back({left, n - take - left});
    return options;
}

template <typename Error, typename Work>
std::string message_of(const Work& work) {
    try {
        (void)work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TEST(CustomGame, SearchAndTableMatchTheRule) {
    const auto options = [](int n) {
        Options<int> found;
        for (int k = 1; k <= n / 2; ++k) found.push_back({n - k});
        if (n % 7 == 3) found.emplace_back();
        if (n % 9 == 5) found.push_back({n / 2, n / 3, n / 4});
        if (n % 50 == 20) return Options<int>{{n + 1}};
        if (n % 50 == 21) return Options<int>{{n - 5}};
        return found;
    };
    const Game rule(
        "n -> n-k for k in 1..n/2 if n % 50 not in 20..21; [] if n % 7 == 3 and n % 50 not in 20..21\n"
        "[n/2, n/3, n/4] if n % 9 == 5 and n % 50 not in 20..21; n+1 if n % 50 == 20; n-5 if n % 50 == 21");
    const auto expected = values(rule, {.to = 300});
    const auto searched = listed_game<int>(options);
    const auto tabulated = listed_game<int>(options);
    tabulated.tabulate(20);
    tabulated.tabulate(300);
    for (int n = 300; n >= 0; --n) {
        ASSERT_EQ(searched.value(n), expected[n]) << n;
        ASSERT_EQ(tabulated.value(n), expected[n]) << n;
    }
}

TEST(CustomGame, PairsMayLeaveTheirTable) {
    using Pair = std::pair<int, int>;
    const auto game = listed_game<Pair>([](const Pair& at) {
        Options<Pair> options;
        for (int k = 1; k <= at.first; ++k) options.push_back({{at.first - k, at.second + k}});
        for (int k = 1; k <= at.second; ++k) options.push_back({{at.first, at.second - k}});
        return options;
    });
    game.tabulate({3, 9});
    game.tabulate({7, 5});
    const auto expected =
        values(Game("(a, b) -> (a-k, b+k) for k in 1..a; (a, b-k) for k in 1..b"), {.to = 9});
    EXPECT_EQ(values(game.as_game("stairs"), {.to = 9}), expected);
    EXPECT_THROW(game.tabulate({-1, 2}), InputError);
    EXPECT_THROW(game.tabulate({2'000'000'000, 2'000'000'000}), LimitError);
}

TEST(CustomGame, FindsDistinctWinningMoves) {
    const auto found = listed_game<int>(kayles_options).solve({10, 7, 5});
    const auto expected = solve(Game("kayles"), {10, 7, 5}, {.moves = all_moves});
    EXPECT_EQ(found.winner, expected.winner);
    EXPECT_EQ(found.value, expected.value);
    EXPECT_EQ(std::to_string(found.moves.size()), expected.move_count);
    EXPECT_TRUE(listed_game<int>(kayles_options).solve({7, 7}).moves.empty());
}

TEST(CustomGame, JoinsSumsAndMiserePlay) {
    const Game kayles = listed_game<int>(kayles_options).as_game("nim");
    for (const auto convention : {Convention::normal, Convention::misere}) {
        const SolveOptions options{.convention = convention};
        const auto found = solve({{kayles, {"6", "4"}}, {Game("nim"), {"5"}}}, options);
        const auto expected = solve({{Game("kayles"), {"6", "4"}}, {Game("nim"), {"5"}}}, options);
        EXPECT_EQ(found.winner, expected.winner);
        EXPECT_EQ(found.move_count, expected.move_count);
        EXPECT_EQ(found.moves.at(0).to, expected.moves.at(0).to);
    }
    EXPECT_THROW((void)solve(kayles, {std::int64_t{1} << 40}), InputError);

    const auto climb =
        listed_game<int>([](int n) { return n < -1 ? Options<int>{{n + 1}} : Options<int>{}; });
    EXPECT_EQ(solve({{climb.as_game("climb"), {"-4"}}}).moves.at(0).to, std::vector<std::string>{"-3"});
}

TEST(CustomGame, TakesNestedContainers) {
    using Piles = std::vector<std::set<int>>;
    const auto game = custom<Piles>([](const Piles& piles, auto& move) {
        for (std::size_t i = 0; i < piles.size(); ++i)
            for (const int card : piles[i]) {
                Piles next = piles;
                next[i].erase(next[i].find(card), next[i].end());
                move(next);
            }
    });
    EXPECT_EQ(game.value({{1, 5, 9}, {2, 3, 4, 6, 7}}), 3 ^ 5);
}

TEST(CustomGame, ReportsCyclesAndStaysUsable) {
    const auto game =
        listed_game<int>([](int n) { return n == 0 ? Options<int>{} : Options<int>{{n == 3 ? 5 : n - 1}}; });
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_TRUE(message_of<InputError>([&] { return game.value(6); }).ends_with("6 -> 5 -> 4 -> 3 -> 5"));
    EXPECT_THROW(game.tabulate(9), InputError);
    EXPECT_EQ(game.value(1), 1);
}

TEST(CustomGame, ObeysItsLimits) {
    const auto rise = [](int n) { return Options<int>{{n + 1}}; };
    const auto fail = [&](const Limits& limits) {
        return message_of<Error>([&] { return listed_game<int>(rise, limits).value(0); });
    };
    EXPECT_NE(fail({.memory = 1 << 20}).find("memory"), std::string::npos);
    EXPECT_NE(fail({.timeout = 0.01}).find("timeout"), std::string::npos);
    EXPECT_EQ(fail({.should_stop = [] { return true; }}), "interrupted");
}

TEST(CustomGame, RefusesAFunctionThatAsksItsOwnGame) {
    std::function<Nimber(int)> ask;
    const auto game = listed_game<int>([&](int n) { return Options<int>(ask(n + 1)); });
    ask = [&](int n) { return game.value(n); };
    EXPECT_THROW((void)game.value(1), InputError);
}

TEST(CustomGame, FollowsAChainOfTenMillion) {
    EXPECT_EQ(test::value_of_falling_chain(10'000'001), 1);
}

}  // namespace
}  // namespace grundy
