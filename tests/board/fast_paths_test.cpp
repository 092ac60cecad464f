// The paths that depend on the processor, each on every instruction set that it has.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "brute_force.hpp"
#include "games/board/cram_rules.hpp"
#include "games/board/dense_kayles.hpp"
#include "games/registry.hpp"
#include "support/rulesets.hpp"

namespace grundy::test {

namespace {

using detail::Budget;
using detail::DenseGraph;
using detail::bits::Narrow;
using detail::bits::Wide;
using NarrowRules = detail::CramRules<Narrow>;
using NarrowList = detail::OptionList<Narrow>;

template <typename Check>
void on_each_target(const Check& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

DenseGraph random_dense_graph(unsigned vertices, unsigned percent, std::mt19937& random) {
    DenseGraph graph{.vertices = vertices};
    for (unsigned a = 0; a < vertices; ++a) {
        for (unsigned b = 0; b < a; ++b) {
            if (random() % 100 >= percent) continue;
            graph.neighbours[a] |= Wide{1} << b;
            graph.neighbours[b] |= Wide{1} << a;
        }
    }
    return graph;
}

Nimber plain_node_kayles(const DenseGraph& graph, Wide left, std::map<Wide, Nimber>& known) {
    if (const auto place = known.find(left); place != known.end()) return place->second;
    std::set<Nimber> seen;
    for (unsigned vertex = 0; vertex < graph.vertices; ++vertex)
        if (((left >> vertex) & 1) != 0)
            seen.insert(
                plain_node_kayles(graph, left & ~(graph.neighbours[vertex] | (Wide{1} << vertex)), known));
    Nimber value = 0;
    while (seen.contains(value)) ++value;
    return known[left] = value;
}

TEST(DenseKayles, AgreesWithMexAtEachStage) {
    std::mt19937 random(1);
    std::vector<std::pair<DenseGraph, Nimber>> cases;
    const auto add = [&](unsigned vertices, unsigned percent) {
        const DenseGraph graph = random_dense_graph(vertices, percent, random);
        std::map<Wide, Nimber> known;
        cases.emplace_back(graph, plain_node_kayles(graph, (Wide{1} << vertices) - 1, known));
    };
    for (unsigned round = 0; round < 300; ++round) add(round % 15, random() % 100);
    for (const unsigned vertices : {20, 25, 30, 35, 40}) add(vertices, 40);
    for (const unsigned vertices : {63, 64, 65, 66, 90, 127}) add(vertices, 70);
    // A vertex with few neighbours leaves a second graph that needs 128 bits.
    DenseGraph sparse_corner = random_dense_graph(80, 75, random);
    sparse_corner.neighbours[0] = 0;
    for (Wide& neighbours : sparse_corner.neighbours) neighbours &= ~Wide{1};
    std::map<Wide, Nimber> known;
    cases.emplace_back(sparse_corner, plain_node_kayles(sparse_corner, (Wide{1} << 80) - 1, known));

    on_each_target([&] {
        Budget budget;
        for (const auto& [graph, value] : cases) {
            for (Nimber target = 0; target <= value + 2; ++target) {
                const detail::Knowledge found = settle_dense(graph, target, budget).known;
                ASSERT_TRUE(found.decides(target)) << graph.vertices;
                ASSERT_FALSE(found.rules_out(value)) << graph.vertices;
            }
        }
    });
}

// Two paths with all edges between them: dense, but each move leaves pieces of one path.
TEST(DenseKayles, LeavesSparseGraphsToTheSearchThatSplits) {
    constexpr int length = 40;
    std::string text = "edges:a0-b0";
    for (int a = 0; a < length; ++a) {
        for (int b = 0; b < length; ++b) text += ",a" + std::to_string(a) + "-b" + std::to_string(b);
        for (const std::string side : {"a", "b"})
            if (a > 0)
                text.append(",")
                    .append(side)
                    .append(std::to_string(a - 1))
                    .append("-")
                    .append(side)
                    .append(std::to_string(a));
    }
    Budget budget;
    const auto rules = detail::ruleset_of("node-kayles");
    const auto value_of = [&](const std::string& graph) {
        return rules->evaluate(rules->parse(graph, budget), budget).value;
    };
    EXPECT_EQ(value_of(text), value_of("path:40"));
    EXPECT_LT(budget.steps(), 10'000'000U);
}

Narrow random_board(unsigned width, unsigned height, unsigned percent, std::mt19937& random) {
    Narrow cells = 0;
    for (unsigned row = 0; row < height; ++row)
        for (unsigned column = 0; column < width; ++column)
            if (random() % 100 < percent) cells |= Narrow{1} << ((row * (width + 1)) + column);
    return cells;
}

Nimber plain_cram(Narrow cells, unsigned stride) {
    BruteForce game;
    for (unsigned cell = 0; cell < 64; ++cell) {
        for (const unsigned other : {cell + 1, cell + stride}) {
            if (other >= 64) continue;
            const Narrow domino = (Narrow{1} << cell) | (Narrow{1} << other);
            if ((cells & domino) == domino) game.add_move(domino, domino);
        }
    }
    return game.value(cells);
}

void expect_values_of_options(const NarrowRules& rules, Narrow region, std::map<Narrow, Nimber>& known) {
    const auto value_of = [&](Narrow cells) {
        if (!known.contains(cells)) known[cells] = plain_cram(cells, rules.stride());
        return known[cells];
    };
    Budget budget;
    detail::OptionSpace space(budget);
    NarrowList options(space);
    rules.options(region, options);
    std::multiset<Nimber> found;
    for (std::size_t option = 0; option < options.size(); ++option) {
        Nimber total = options.heap(option);
        for (const Narrow part : options.parts(option)) total ^= value_of(part);
        found.insert(total);
    }
    std::multiset<Nimber> expected;
    for (unsigned cell = 0; cell < 64; ++cell)
        for (const unsigned other : {cell + 1, cell + rules.stride()})
            if (other < 64 && ((region >> cell) & (region >> other) & 1) != 0)
                expected.insert(value_of(region ^ (Narrow{1} << cell) ^ (Narrow{1} << other)));
    EXPECT_EQ(found, expected) << rules.stride() << " " << region;
}

TEST(CramLanes, KeepTheValueOfEveryOption) {
    on_each_target([] {
        std::mt19937 random(2);
        Budget budget;
        detail::OptionSpace space(budget);
        for (unsigned width = 2; width <= detail::CramFrame::most_width; ++width) {
            const NarrowRules rules(width);
            std::map<Narrow, Nimber> known;
            NarrowList boards(space);
            for (int round = 0; round < 40; ++round)
                rules.add_option(random_board(width, 65 / (width + 1), 55 + (round % 20), random), boards);
            for (const Narrow region : boards.all_parts())
                if (detail::bits::count(region) <= 16) expect_values_of_options(rules, region, known);
        }
    });
}

// A board that is one region already, and too large for the plain search, must get the plain twin's form.
TEST(CramLanes, GiveLargeRegionsTheFormsOfThePlainRules) {
    on_each_target([] {
        const detail::CramLanes* lanes = detail::cram_lanes();
        std::mt19937 random(3);
        Budget budget;
        detail::OptionSpace space(budget);
        for (unsigned width = 2; lanes != nullptr && width <= detail::CramFrame::most_width; ++width) {
            const NarrowRules rules(width);
            for (int round = 0; round < 2000; ++round) {
                const Narrow board =
                    random_board(width, 1 + (random() % (65 / (width + 1))), 80 + (round % 21), random);
                NarrowList plain(space);
                rules.add_option(board, plain);
                detail::CramSums sums;
                lanes->split(rules.frame(), {&board, 1}, sums);
                if (plain.all_parts().size() != 1 ||
                    detail::bits::count(plain.all_parts()[0]) != detail::bits::count(board) ||
                    detail::bits::count(board) == 2)
                    continue;
                ASSERT_EQ(sums.ends[0], 1U) << width << " " << board;
                ASSERT_EQ(sums.regions[0], plain.all_parts()[0]) << width << " " << board;
            }
        }
    });
}

TEST(CramTwins, HaveEqualValues) {
    std::mt19937 random(4);
    Budget budget;
    detail::OptionSpace space(budget);
    for (const unsigned width : {3U, 5U, 7U}) {
        const NarrowRules rules(width);
        NarrowList boards(space);
        for (int round = 0; round < 1500; ++round)
            rules.add_option(random_board(width, 65 / (width + 1), 62, random), boards);
        int twins = 0;
        for (const Narrow region : boards.all_parts()) {
            if (rules.twins().is_crowded()) rules.twins().make_room(budget);
            const auto twin = rules.twins().twin_of(region, rules.twins().key_of(region), [](Narrow) {});
            if (!twin || detail::bits::count(region) < 9 || detail::bits::count(region) > 17) continue;
            ++twins;
            ASSERT_EQ(plain_cram(*twin, width + 1), plain_cram(region, width + 1)) << region << " " << *twin;
        }
        EXPECT_GT(twins, 50);
    }
}

// Two corridors with one side passage each. No cell sees both an end and the passage, so their colours agree.
TEST(CramTwins, AreNotMistakenWhereTheirKeysAgree) {
    constexpr unsigned stride = 3;
    const auto corridor = [](unsigned passage) {
        Narrow cells = Narrow{2} << (stride * passage);
        for (unsigned row = 0; row < 21; ++row) cells |= Narrow{1} << (stride * row);
        return cells;
    };
    detail::CramTwins twins(stride);
    const auto twin_of = [&](Narrow region) {
        return twins.twin_of(region, twins.key_of(region), [](Narrow) {});
    };
    const Narrow one = corridor(9);
    const Narrow other = corridor(10);
    ASSERT_EQ(twins.key_of(one), twins.key_of(other));
    EXPECT_EQ(twin_of(one), std::nullopt);
    EXPECT_EQ(twin_of(other), std::nullopt);
}

}  // namespace

}  // namespace grundy::test
