#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>

#include "brute_force.hpp"
#include "games/registry.hpp"
#include "grundy/error.hpp"
#include "support/minimax.hpp"
#include "support/rulesets.hpp"

namespace grundy::test {

namespace {

using detail::Budget;
using detail::no_limits;
using detail::Position;
using detail::Ruleset;
using detail::ruleset_of;

std::uint64_t bit_of(std::size_t index) {
    return std::uint64_t{1} << index;
}

/// A position as the product reads it, and as the brute force plays it.
struct Case {
    std::string text;
    BruteForce brute;
    std::uint64_t all = 0;
};

void expect_agreement(Ruleset& rules, Case game) {
    SCOPED_TRACE(rules.name() + " " + game.text);
    Budget budget;
    const Position position = rules.parse(game.text, no_limits());
    const Nimber value = game.brute.value(game.all);
    auto counts = game.brute.option_counts(game.all);
    EXPECT_EQ(rules.known_value(position, budget).value_or(value), value);
    // The outcomes come first, so that they are searched and not read off the value.
    for (const Nimber target : {Nimber{0}, Nimber{3}, value + 1, value}) {
        EXPECT_EQ(rules.outcome(position, target, budget).winner == Winner::second, target == value);
        const auto moves = rules.moves_to(position, target, 2, budget);
        EXPECT_EQ(moves.count.to_string(), std::to_string(counts[target]));
        for (const auto& option : moves.options) {
            EXPECT_EQ(rules.parse(rules.format(option[0]), no_limits()), option[0]);
            EXPECT_EQ(rules.evaluate(option[0], budget).value, target);
        }
    }
    EXPECT_EQ(rules.evaluate(position, budget).value, value);
}

Case cram_case(const std::vector<bool>& is_free, std::size_t columns) {
    Case game;
    std::vector<std::uint64_t> bits(is_free.size());
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < is_free.size(); ++cell) {
        if (cell > 0 && cell % columns == 0) game.text += '/';
        game.text += is_free[cell] ? '.' : '#';
        if (!is_free[cell]) continue;
        game.all |= bits[cell] = bit_of(count++);
        for (const std::size_t step : {std::size_t{1}, columns}) {
            const bool is_inside = cell >= step && (step == columns || cell % columns > 0);
            if (is_inside && is_free[cell - step])
                game.brute.add_move(bits[cell] | bits[cell - step], bits[cell] | bits[cell - step]);
        }
    }
    return game;
}

/// A walk from one corner to the other, so that the region spans the board, and cells beside it.
std::vector<bool> spanning_region(std::size_t rows, std::size_t columns, std::size_t more,
                                  std::mt19937& random) {
    std::vector<bool> is_free(rows * columns);
    std::vector<std::size_t> cells{0};
    for (std::size_t row = 0, column = 0; row + 1 < rows || column + 1 < columns;) {
        if (column + 1 == columns || (row + 1 < rows && random() % (rows + columns) < rows))
            ++row;
        else
            ++column;
        cells.push_back((row * columns) + column);
    }
    for (; more > 0; --more)
        cells.push_back((cells[random() % cells.size()] + (random() % 2 == 0 ? 1 : columns)) %
                        is_free.size());
    const bool is_mirrored = random() % 2 == 0;
    for (const auto cell : cells)
        is_free[is_mirrored ? cell + columns - 1 - (2 * (cell % columns)) : cell] = true;
    return is_free;
}

Case graph_case(const std::vector<std::pair<std::size_t, std::size_t>>& edges, std::size_t vertices,
                bool is_node) {
    Case game{.text = "edges:0", .all = bit_of(vertices) - 1};
    std::vector<std::uint64_t> neighbours(vertices);
    for (const auto& [from, to] : edges) {
        game.text += "," + std::to_string(from) + "-" + std::to_string(to);
        neighbours[from] |= bit_of(to);
        neighbours[to] |= bit_of(from);
        if (!is_node) game.brute.add_move(bit_of(from) | bit_of(to), bit_of(from) | bit_of(to));
    }
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        game.text += "," + std::to_string(vertex);
        if (is_node) game.brute.add_move(bit_of(vertex), bit_of(vertex) | neighbours[vertex]);
    }
    return game;
}

TEST(Cram, AgreesWithBruteForceOnRandomBoards) {
    std::mt19937 random(1);
    const auto rules = ruleset_of("cram");
    for (int round = 0; round < 400; ++round) {
        const std::size_t columns = 1 + (random() % 7);
        std::vector<bool> is_free(columns * (1 + (random() % (22 / columns))));
        for (auto&& cell : is_free) cell = random() % 6 != 0;
        // Every third board is its own image under a half turn, for the mirror strategy.
        if (round % 3 == 0) std::copy_n(is_free.begin(), is_free.size() / 2, is_free.rbegin());
        expect_agreement(*rules, cram_case(is_free, columns));
    }
}

TEST(Cram, AgreesWithBruteForceAtTheEdgesOfEachWordSize) {
    std::mt19937 random(2);
    const auto rules = ruleset_of("cram");
    const std::vector<std::pair<std::size_t, std::size_t>> sizes{
        {4, 13}, {13, 4}, {7, 8}, {8, 8}, {3, 16}, {3, 17}, {5, 11}, {10, 11}, {11, 11}, {2, 21}, {2, 22}};
    for (const auto& [rows, columns] : sizes)
        for (int round = 0; round < 4; ++round)
            expect_agreement(*rules,
                             cram_case(spanning_region(rows, columns, 27 - rows - columns, random), columns));
}

TEST(Cram, StripsOfTwoRowsAgreeWithBruteForce) {
    for (std::size_t length = 1; length <= 9; ++length)
        for (const std::size_t columns : {length, std::size_t{2}})
            expect_agreement(*ruleset_of("cram"), cram_case(std::vector<bool>(2 * length, true), columns));
}

TEST(Cram, RegionsKeepTheMisereValueAndAreCanonical) {
    std::mt19937 random(3);
    const auto rules = ruleset_of("cram");
    Minimax misere(true);
    for (int round = 0; round < 100; ++round) {
        std::vector<bool> is_free(round % 4 == 0 ? 64 : 16);
        for (std::size_t cell = 0; cell < 16; ++cell) is_free[cell] = random() % 4 != 0;
        Case game = cram_case(is_free, 4);
        const auto parts = rules->decompose(rules->parse(game.text, no_limits()));
        Minimax::Sum sum;
        for (const auto& part : parts) sum.emplace_back(rules.get(), part);
        EXPECT_EQ(misere.value(sum), game.brute.value(game.all, true)) << game.text;
    }
    EXPECT_EQ(rules->decompose(rules->parse("#####/#...#/#.###", no_limits())),
              rules->decompose(rules->parse("#./#./..", no_limits())));
}

TEST(Kayles, AgreesWithBruteForceOnRandomGraphs) {
    std::mt19937 random(4);
    for (const bool is_node : {true, false}) {
        const auto rules = ruleset_of(is_node ? "node-kayles" : "arc-kayles");
        for (int round = 0; round < 300; ++round) {
            const std::size_t vertices = 1 + (random() % (is_node ? 20 : 14));
            std::vector<std::pair<std::size_t, std::size_t>> edges;
            for (std::size_t count = random() % (2 * vertices); count > 0; --count) {
                const std::size_t from = random() % vertices;
                const std::size_t to = random() % vertices;
                edges.emplace_back(from, to);
                if (round % 3 == 0) edges.emplace_back(vertices - 1 - from, vertices - 1 - to);
            }
            expect_agreement(*rules, graph_case(edges, vertices, is_node));
        }
    }
}

TEST(Kayles, ClosedFormsAgreeWithBruteForce) {
    for (std::size_t vertices = 3; vertices <= 12; ++vertices) {
        std::vector<std::pair<std::size_t, std::size_t>> path;
        std::vector<std::pair<std::size_t, std::size_t>> star;
        std::vector<std::pair<std::size_t, std::size_t>> complete;
        for (std::size_t vertex = 1; vertex < vertices; ++vertex) {
            path.emplace_back(vertex, (vertex + 1) % vertices);
            star.emplace_back(0, vertex);
            for (std::size_t other = 0; other < vertex; ++other) complete.emplace_back(other, vertex);
        }
        auto cycle = path;
        cycle.emplace_back(0, 1);
        for (const auto& edges : {path, cycle, star, complete}) {
            expect_agreement(*ruleset_of("node-kayles"), graph_case(edges, vertices, true));
            expect_agreement(*ruleset_of("arc-kayles"), graph_case(edges, vertices, false));
        }
    }
}

TEST(Chomp, AgreesWithBruteForceOnRandomStaircases) {
    std::mt19937 random(5);
    const auto rules = ruleset_of("chomp");
    for (int round = 0; round < 200; ++round) {
        const std::size_t columns = 1 + (random() % 12);
        std::vector<std::size_t> lengths(1 + (random() % std::min<std::size_t>(20, 48 / columns)));
        for (auto& length : lengths) length = round % 5 == 0 ? columns : 1 + (random() % columns);
        std::sort(lengths.rbegin(), lengths.rend());
        Case game;
        for (std::size_t row = 0; row < lengths.size(); ++row) {
            game.text += std::to_string(lengths[row]) + ",";
            game.all |= (bit_of(lengths[row]) - 1) << (row * columns);
            for (std::size_t column = row == 0 ? 1 : 0; column < columns; ++column) {
                std::uint64_t bite = 0;
                for (std::size_t lower = row; lower < lengths.size(); ++lower)
                    bite |= (bit_of(columns) - bit_of(column)) << (lower * columns);
                game.brute.add_move(bit_of((row * columns) + column), bite);
            }
        }
        expect_agreement(*ruleset_of("chomp"), game);  // with no table of values at hand
        expect_agreement(*rules, game);
    }
}

TEST(Boards, ThreadsAndAForgetfulTableChangeNoValue) {
    const std::vector<std::tuple<std::string, std::string, Nimber>> known{
        {"cram", "5x6", 2}, {"cram", "4x7", 3}, {"node-kayles", "queens:9", 1}, {"chomp", "9x10", 15}};
    for (const auto& [game, board, value] : known) {
        for (const Limits& limits : {Limits{.threads = 4}, Limits{.threads = 1, .memory = 400'000},
                                     Limits{.threads = 3, .memory = 400'000}}) {
            Budget budget(limits);
            const auto rules = ruleset_of(game);
            EXPECT_EQ(rules->evaluate(rules->parse(board, no_limits()), budget).value, value)
                << game << " " << board;
        }
    }
}

TEST(Boards, KnowAValueOnlyOnceItIsProven) {
    const std::vector<std::tuple<std::string, std::string, Nimber>> known{
        {"cram", "5x6", 2}, {"node-kayles", "queens:9", 1}, {"node-kayles", "grid:5x7", 2}};
    for (const auto& [game, board, value] : known) {
        Budget budget;
        const auto rules = ruleset_of(game);
        const Position position = rules->parse(board, no_limits());
        EXPECT_EQ(rules->known_value(position, budget), std::nullopt);
        (void)rules->evaluate(position, budget);
        EXPECT_EQ(rules->known_value(position, budget), value);
    }
}

TEST(Boards, StayRightAfterInterruptions) {
    const std::vector<std::tuple<std::string, std::string, Nimber>> known{{"cram", "5x7", 1},
                                                                          {"chomp", "10x14", 86}};
    for (const auto& [game, board, value] : known) {
        const auto rules = ruleset_of(game);
        for (int polls = 1; polls <= 2; ++polls) {
            Budget stopping({.threads = 2, .should_stop = [left = polls]() mutable { return --left == 0; }});
            EXPECT_THROW((void)rules->evaluate(rules->parse(board, no_limits()), stopping), Interrupted);
        }
        Budget budget;
        EXPECT_EQ(rules->evaluate(rules->parse(board, no_limits()), budget).value, value);
    }
}

}  // namespace

}  // namespace grundy::test
