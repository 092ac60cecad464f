#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sprouts/plain_sprouts.hpp"
#include "support/minimax.hpp"
#include "support/rulesets.hpp"

namespace grundy::detail {
namespace {

using test::PlainSprouts;

class Sprouts : public testing::Test {
protected:
    Position parse(const std::string& text) { return rules->parse(text, budget); }
    std::string form(const std::string& text) { return rules->format(parse(text)); }

    std::string refusal(const std::string& text) {
        try {
            return "read as " + form(text);
        } catch (const InputError& error) {
            return error.what();
        }
    }

    int tree_of(Option sum) {
        std::sort(sum.begin(), sum.end());
        if (const auto known = tree_of_sum.find(sum); known != tree_of_sum.end()) return known->second;
        std::set<int> options;
        for (std::size_t part = 0; part < sum.size(); ++part)
            rules->for_each_option(sum[part], budget, [&](Option option) {
                for (std::size_t other = 0; other < sum.size(); ++other)
                    if (other != part) option.push_back(sum[other]);
                options.insert(tree_of(option));
            });
        return tree_of_sum[sum] = trees.with_options(options);
    }

    PlainSprouts any_option(const PlainSprouts& position) {
        const auto options = position.options();
        return options.at(random() % options.size());
    }

    std::shared_ptr<Ruleset> rules = ruleset_of("sprouts");
    Budget budget;
    std::mt19937 random{1};
    test::GameTrees trees;
    std::map<Option, int> tree_of_sum;
};

TEST_F(Sprouts, StartsHaveThePlainGameTree) {
    for (int spots = 0; spots <= 3; ++spots)
        EXPECT_EQ(tree_of({parse(std::to_string(spots))}), trees.of(PlainSprouts(spots))) << spots;
}

TEST_F(Sprouts, EndgamesHaveThePlainGameTree) {
    for (int game = 0; game < 60; ++game) {
        PlainSprouts position(3 + (game % 4));
        while (position.live_lives() > 7) position = any_option(position);
        EXPECT_EQ(tree_of(rules->decompose(parse(position.text()))), trees.of(position)) << position.text();
    }
}

// Forms are not quite canonical, so positions are compared by what does not depend on that.
TEST_F(Sprouts, LargePositionsHaveThePlainOptions) {
    const auto outline = [&](const Option& option) {
        std::multiset<std::string> lands;
        for (const Position& land : option) {
            std::string text = rules->format(land);
            if (text == "AB|AB") text = "22.";  // a move in `12` leaves the one, and in `222` the other
            for (char& letter : text)
                letter = letter >= 'a' && letter <= 'z' ? 'a' : letter >= 'A' && letter <= 'Z' ? 'A' : letter;
            std::sort(text.begin(), text.end());
            lands.insert(text);
        }
        return lands;
    };
    for (int game = 0; game < 12; ++game) {
        for (PlainSprouts position(4 + (game % 4)); position.live_lives() > 0;
             position = any_option(position)) {
            std::set<std::multiset<std::string>> plain;
            std::set<std::multiset<std::string>> found;
            for (const PlainSprouts& option : position.options())
                plain.insert(outline(rules->decompose(parse(option.text()))));
            rules->for_each_option(parse(position.text()), budget,
                                   [&](const Option& option) { found.insert(outline(option)); });
            ASSERT_EQ(found, plain) << position.text();
        }
    }
}

TEST_F(Sprouts, EveryLandOfLongGamesReadsBack) {
    std::size_t longest = 0;
    for (const char* start : {"7", "12", "20", "40", "80"}) {
        for (Option sum = {parse(start)}; !sum.empty();) {
            const Position land = std::move(sum.back());
            sum.pop_back();
            const std::string text = rules->format(land);
            longest = std::max(longest, text.size());
            ASSERT_EQ(parse(text), land) << text;
            // Few boundaries and one land keep the options few, and the land large.
            Option next;
            std::size_t best = ~std::size_t{0};
            std::size_t seen = 0;
            try {
                rules->for_each_option(land, budget, [&](const Option& option) {
                    const std::size_t rank = (option.size() << 20) + (random() % (1 << 20));
                    if (rank < best) std::tie(best, next) = std::tie(rank, option);
                    if (++seen == 400) throw std::length_error("enough");
                });
            } catch (const std::length_error&) {
                EXPECT_FALSE(next.empty() && best >= (1 << 20));
            }
            sum.insert(sum.end(), next.begin(), next.end());
        }
    }
    EXPECT_GT(longest, 60);
}

TEST_F(Sprouts, TheSearchAgreesWithMinimax) {
    test::Minimax plain;
    for (int game = 0; game < 40; ++game) {
        PlainSprouts position(4 + (game % 3));
        while (position.live_lives() > 10) position = any_option(position);
        const Position sum = parse(position.text());
        const Nimber value = plain.value({{rules.get(), sum}});
        const Nimber beside = random() % 4;
        const auto fresh = ruleset_of("sprouts");
        EXPECT_EQ(fresh->outcome(sum, beside, budget).winner,
                  value == beside ? Winner::second : Winner::first);
        EXPECT_EQ(fresh->evaluate(sum, budget).value, value) << position.text();
    }
}

TEST_F(Sprouts, KnownValuesNeedNoSearch) {
    EXPECT_EQ(rules->known_value(parse("4"), budget), std::nullopt);
    EXPECT_EQ(rules->evaluate(parse("4"), budget).value, 1);
    EXPECT_EQ(rules->known_value(parse("4"), budget), 1);
}

TEST_F(Sprouts, Forms) {
    EXPECT_EQ(form("11"), "0*11");
    EXPECT_EQ(form("11."), "11.");
    EXPECT_EQ(form("0"), "!");
    EXPECT_EQ(form("0."), "0*1");
    EXPECT_EQ(form("x1x1.0.0"), "0*2.1a1a");
    EXPECT_EQ(form("QP|PQ.0"), "0.AB|AB");
    EXPECT_EQ(form("A|A1"), "222.");
    EXPECT_EQ(form("0*2|1aa"), "0*2+222");
    EXPECT_EQ(form("ABCD|DCBA"), form("ABCD|ABCD"));
    EXPECT_NE(form("12AB.12CD|AB|CD"), form("12AB.21CD|AB|CD"));
}

TEST_F(Sprouts, ErrorsNameThePlace) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "character 1 "},      {"1a1", "character 2 "},      {"1a.1a", "character 2 "},
        {"AB|A", "character 2 "},  {"AB+AB", "character 1 "},    {"1A1A", "character 4 "},
        {"1A.1A", "character 5 "}, {"AB|AB|A1", "character 7 "}, {"abab", "character 3 "},
        {"01.", "character 1 "},   {"10.", "character 2 "},      {"0*", "character 3 "},
        {"0*0", "character 1 "},   {"1*2", "character 2 "},      {"13.", "character 2 "},
        {"1..1", "character 3 "},  {"11|", "character 4 "},      {"11+", "character 4 "},
        {"1a?a", "character 3 "},  {"-1", "character 1 "}};
    for (const auto& [text, place] : cases)
        EXPECT_TRUE(refusal(text).starts_with(place)) << text << ": " << refusal(text);
    for (const char* text : {"81", "0*80.2", "0*40+0*41", "99999999999999999999999"})
        EXPECT_THROW(parse(text), LimitError) << text;
}

TEST_F(Sprouts, PositionsThatCannotBeDrawn) {
    for (const char* text : {"ABCD|ACBD", "A.B|AB", "aAaB|AB", "A.B|A.B", "AB|BC|C.A", "ABCD|AC|BD",
                             "ABC|DEF|GHI|ADG|BEH|CFI", "ABCD|AEFG|BEHI|CFHJ|DGIJ", "22+ABCDE|ABDCE"})
        EXPECT_NE(refusal(text).find("cannot be drawn"), std::string::npos) << text << ": " << refusal(text);
    for (const char* text : {"ABC|ACB", "ABCD|AB|CD", "ABCD|AD|BC", "ABC|ADE|BDF|CEF", "aAaB|A1|B1"})
        EXPECT_TRUE(refusal(text).starts_with("read as")) << refusal(text);
}

// By Euler's formula, for some way to mirror the regions. Each region here is one boundary.
bool has_plane_drawing(const std::vector<std::string>& regions, std::size_t letters) {
    for (unsigned mirrored = 0; mirrored < 1U << regions.size(); ++mirrored) {
        std::vector<std::size_t> next(2 * letters);
        std::vector<bool> is_used(letters);
        for (std::size_t index = 0; index < regions.size(); ++index) {
            std::vector<std::size_t> ends;
            for (const char letter : regions[index]) {
                const auto number = static_cast<std::size_t>(letter - 'A');
                ends.push_back((2 * number) + (is_used[number] ? 1 : 0));
                is_used[number] = true;
            }
            if (((mirrored >> index) & 1) != 0) std::reverse(ends.begin(), ends.end());
            for (std::size_t at = 0; at < ends.size(); ++at) next[ends[at]] = ends[(at + 1) % ends.size()];
        }
        std::size_t faces = 0;
        std::vector<bool> is_seen(next.size());
        for (std::size_t start = 0; start < next.size(); ++start) {
            faces += is_seen[start] ? 0 : 1;
            for (std::size_t end = start; !is_seen[end]; end = next[end ^ 1]) is_seen[end] = true;
        }
        if (regions.size() + faces == letters + 2) return true;
    }
    return false;
}

TEST_F(Sprouts, DrawingsAgreeWithEulersFormula) {
    std::array<int, 2> counts{};
    for (int trial = 0; trial < 1500; ++trial) {
        std::vector<std::string> regions(2 + (random() % 5));
        const std::size_t letters = regions.size() + (random() % 5);
        for (std::size_t letter = 0; letter < letters; ++letter) {
            // The first letters connect all regions.
            const std::size_t first =
                letter + 1 < regions.size() ? letter + 1 : 1 + (random() % (regions.size() - 1));
            for (const std::size_t region : {first, std::size_t{random() % first}})
                regions[region].insert(random() % (regions[region].size() + 1), 1,
                                       static_cast<char>('A' + letter));
        }
        std::string text;
        for (const std::string& region : regions) text += (text.empty() ? "" : "|") + region;
        const bool is_plane = has_plane_drawing(regions, letters);
        ++counts.at(is_plane ? 1 : 0);
        ASSERT_EQ(refusal(text).starts_with("read as"), is_plane) << text;
    }
    EXPECT_GT(std::min(counts[0], counts[1]), 300);
}

}  // namespace
}  // namespace grundy::detail
