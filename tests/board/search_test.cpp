#include "grundy/search.hpp"

#include <gtest/gtest.h>

#include <random>
#include <stdexcept>

namespace grundy::test {

namespace {

/// A game given by its options, each of whose parts is a smaller number.
struct ListedGame {
    using Position = std::size_t;

    void options(Position position, OptionSink<Position>& sink) const {
        for (const auto& option : listed.at(position))
            if (!sink.add_sum(option) && stops_early) return;
    }
    [[nodiscard]] std::uint64_t hash(Position position) const { return position % hashes; }

    std::vector<std::vector<std::vector<Position>>> listed;
    bool stops_early = true;
    std::uint64_t hashes = ~std::uint64_t{0};
};

ListedGame random_listed_game(std::size_t positions, std::size_t most_options, std::size_t reach,
                              std::mt19937& random) {
    ListedGame game{.listed = {{}}};
    for (std::size_t position = 1; position < positions; ++position) {
        for (auto& option : game.listed.emplace_back(random() % most_options)) {
            option.resize(random() % 4);
            for (auto& part : option) part = position - 1 - (random() % std::min(position, reach));
        }
    }
    return game;
}

Nimber value_of_parts(const std::vector<std::size_t>& parts, const std::vector<Nimber>& values) {
    Nimber total = 0;
    for (const auto part : parts) total ^= values[part];
    return total;
}

std::vector<Nimber> values_by_mex(const ListedGame& game) {
    std::vector<Nimber> values;
    for (const auto& options : game.listed) {
        std::vector<bool> seen(1024);
        for (const auto& option : options) seen[value_of_parts(option, values)] = true;
        values.push_back(static_cast<Nimber>(std::find(seen.begin(), seen.end(), false) - seen.begin()));
    }
    return values;
}

template <typename>
class EachStrategy : public testing::Test {};
using Strategies = testing::Types<Search<ListedGame>, Search<ListedGame, Method::proof_numbers>>;
TYPED_TEST_SUITE(EachStrategy, Strategies);

TYPED_TEST(EachStrategy, AgreesWithMexOnRandomGames) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 30; ++round) {
        ListedGame game = random_listed_game(150, round % 5 == 0 ? 300 : 12, 150, random);
        game.stops_early = round % 2 == 0;
        // With one hash for all, only the comparison of whole positions keeps them apart.
        if (round % 3 == 0) game.hashes = 1;
        const auto values = values_by_mex(game);
        TypeParam search(game);
        const Limits limits{.threads = 1 + (round % 4)};
        for (std::size_t position = values.size() - 1; position >= 130; --position) {
            const Nimber beside = random() % 2 == 0 ? values[position] : random() % 70;
            EXPECT_EQ(search.winner(position, beside, limits) == Winner::second, values[position] == beside);
            auto expected = game.listed[position];
            std::erase_if(expected, [&](const auto& option) { return value_of_parts(option, values) != 1; });
            EXPECT_EQ(search.moves_to(position, 1, limits), expected);
            EXPECT_EQ(search.value(position, limits), values[position]);
        }
    }
}

TYPED_TEST(EachStrategy, AgreesWithMexWhileItsTablesForget) {
    std::mt19937 random(2);
    ListedGame game = random_listed_game(20'000, 9, 20'000, random);
    // Short plays keep the cost of forgetting low.
    for (auto& options : game.listed)
        for (auto& option : options)
            for (auto& part : option) part /= 2;
    const auto values = values_by_mex(game);
    for (const unsigned threads : {1U, 3U}) {
        TypeParam search(game, {.threads = threads, .memory = 64 << 10});
        for (std::size_t position = 19'850; position < values.size(); ++position)
            ASSERT_EQ(search.value(position), values[position]) << position;
        EXPECT_GT(search.positions_searched(), 2000U);
    }
}

TYPED_TEST(EachStrategy, FindsValuesPastTheSetsOfItsTable) {
    ListedGame nim;
    for (std::size_t heap = 0; heap <= 100; ++heap) {
        auto& options = nim.listed.emplace_back();
        for (std::size_t rest = 0; rest < heap; ++rest) options.push_back({rest});
    }
    TypeParam search(nim);
    EXPECT_EQ(search.winner(90, 70), Winner::first);
    EXPECT_EQ(search.winner(95, Nimber{1} << 63), Winner::first);
    EXPECT_EQ(search.winner(99, 99), Winner::second);
    EXPECT_EQ(search.value(100), 100U);
    EXPECT_LT(search.positions_searched(), 101U * 50);
}

TYPED_TEST(EachStrategy, RefusesEndlessPlayAndPassesOnErrorsOfTheRules) {
    TypeParam search({.listed = {{}, {{0}}, {{3}}, {{2}}, {{9}}}});
    EXPECT_THROW((void)search.value(2), LimitError);
    EXPECT_THROW((void)search.value(4), std::out_of_range);
    EXPECT_EQ(search.value(1), 1U);
}

TEST(SearchTable, StaysWithinItsMemoryAndForgetsTheCheapestFirst) {
    using detail::Knowledge;
    constexpr std::uint64_t allowed = 200'000;
    const detail::Budget budget({.memory = 2 * allowed});
    const auto hash_of = [](const std::string& key) { return std::uint64_t{std::hash<std::string>()(key)}; };
    const auto effort_of = [](Nimber number) { return number % 100 == 0 ? 9U : 1U; };
    detail::SearchTable<std::string> table;
    table.allow(budget);
    for (Nimber number = 0; number < 20'000; ++number) {
        if (table.is_crowded()) table.make_room(hash_of, budget);
        ASSERT_LE(table.bytes(), allowed);
        const std::string key = std::to_string(number);
        table.learn(key, hash_of(key), Knowledge::exactly(number).with_effort(effort_of(number)));
    }
    std::uint64_t kept = 0;
    for (Nimber number = 0; number < 20'000; ++number) {
        const std::string key = std::to_string(number);
        const Knowledge known = table.find(key, hash_of(key));
        EXPECT_TRUE(known.is_stored() ? known.value() == number : effort_of(number) == 1) << number;
        kept += known.is_stored() ? 1 : 0;
    }
    EXPECT_EQ(kept, table.size());
    EXPECT_LT(kept, 5'000U);
}

}  // namespace

}  // namespace grundy::test
