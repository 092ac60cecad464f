// Every way to write a game, under each search, against minimax over whole sums.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <map>
#include <random>
#include <set>

#include "grundy/custom.hpp"
#include "grundy/match.hpp"

namespace grundy::test {

namespace {

using Heaps = std::vector<int>;
/// The options of each position. Position 0 has none.
using Listing = std::vector<std::vector<Heaps>>;

constexpr int kinds = 8;

// Position p + kinds plays as p does, and position 2 * kinds as 3 + 4.
Listing random_listing(std::mt19937& random) {
    Listing listing(1);
    for (unsigned position = 1; position < kinds; ++position) {
        for (Heaps& option : listing.emplace_back(1 + (random() % 3))) {
            option.resize(position == 1 ? 0 : random() % 3);
            for (int& part : option)
                part = static_cast<int>(1 + (random() % (position - 1)) + (kinds * (random() % 2)));
        }
    }
    listing.reserve((2 * kinds) + 1);
    for (int position = 0; position < kinds; ++position) listing.push_back(listing[position]);
    listing.emplace_back();
    for (const int part : {3, 4}) {
        for (Heaps option : listing[part]) {
            option.push_back(7 - part);
            listing.back().push_back(option);
        }
    }
    return listing;
}

struct Listed {
    using Position = int;

    void options(int position, OptionSink<int>& sink) const {
        for (const Heaps& option : listing.at(position))
            if (!sink.add_sum(option)) return;
    }

    Listing listing;
};

auto game_of_numbers(const Listing& listing) {
    return custom<int>([listing](int position, auto& move) {
        for (const Heaps& option : listing.at(position)) move.sum(option);
    });
}

auto game_of_texts(const Listing& listing) {
    return custom<std::string>([listing](const std::string& position, auto& move) {
        for (const Heaps& option : listing.at(std::stoi(position))) {
            if (option.empty()) move();
            if (option.size() == 1) move(std::to_string(option[0]));
            if (option.size() == 2) move(std::to_string(option[0]), std::to_string(option[1]));
            if (option.size() == 3)
                move(std::to_string(option[0]), std::to_string(option[1]), std::to_string(option[2]));
        }
    });
}

std::vector<Game> all_forms(const Listing& listing, const std::string& key = "") {
    const auto numbers = game_of_numbers(listing);
    const auto reduced =
        numbers.with_split([](int whole) { return whole == 2 * kinds ? Heaps{3, 4} : Heaps{whole}; })
            .with_symmetry([](int position) { return position % kinds; });
    const auto same = [](const std::string& text) { return text; };
    const auto texts = game_of_texts(listing);
    return {numbers.as_game("own", key),
            numbers.pruned().as_game("own", key),
            reduced.as_game("own", key),
            reduced.pruned().as_game("own", key),
            reduced.by_proof_numbers().as_game("own", key),
            texts.as_game("own", same, same, key),
            texts.pruned().as_game("own", same, same, key),
            Search<Listed>({listing}).as_game("own", key),
            Search<Listed, Method::table>({listing}).as_game("own", key)};
}

class PlainMinimax {
public:
    PlainMinimax(const Listing& listing, bool misere) : listing_(listing), misere_(misere) {}

    std::set<std::pair<std::size_t, Heaps>> winning_moves(const Heaps& sum) {
        std::set<std::pair<std::size_t, Heaps>> moves;
        for (std::size_t part = 0; part < sum.size(); ++part) {
            for (Heaps option : listing_[sum[part]]) {
                Heaps left = sum;
                left.erase(left.begin() + static_cast<std::ptrdiff_t>(part));
                left.insert(left.end(), option.begin(), option.end());
                std::sort(option.begin(), option.end());
                if (!wins(left)) moves.emplace(part, option);
            }
        }
        return moves;
    }

    bool wins(Heaps sum) {
        std::erase_if(sum, [&](int part) { return listing_[part].empty(); });
        std::sort(sum.begin(), sum.end());
        if (sum.empty()) return misere_;
        if (!known_.contains(sum)) known_.emplace(sum, !winning_moves(sum).empty());
        return known_.at(sum);
    }

private:
    const Listing& listing_;
    bool misere_;
    std::map<Heaps, bool> known_;
};

Heaps sorted_numbers(const std::vector<std::string>& texts) {
    Heaps numbers(texts.size());
    std::transform(texts.begin(), texts.end(), numbers.begin(),
                   [](const auto& text) { return std::stoi(text); });
    std::sort(numbers.begin(), numbers.end());
    return numbers;
}

void expect_perfect_play(const Game& game, Convention convention, PlainMinimax& minimax) {
    const Heaps start = {2 * kinds, 14};
    const std::vector<Summand> sum = {{game, {"16", "14"}}};
    const Winner winner = minimax.wins(start) ? Winner::first : Winner::second;
    EXPECT_EQ(solve(sum, {.convention = convention, .winner_only = true}).winner, winner);
    std::set<std::pair<std::size_t, Heaps>> moves;
    for (const Move& move : solve(sum, {.convention = convention, .moves = all_moves}).moves)
        moves.emplace(move.part, sorted_numbers(move.to));
    EXPECT_EQ(moves, minimax.winning_moves(start));
    Match match(sum, convention);
    while (!match.winner()) match.play(match.best_move());
    EXPECT_EQ(match.winner(), winner);
}

TEST(OwnGame, AgreesWithMinimaxInEveryForm) {
    std::mt19937 random(1);
    for (int round = 0; round < 12; ++round) {
        const Listing listing = random_listing(random);
        for (const bool misere : {false, true}) {
            PlainMinimax minimax(listing, misere);
            for (const Game& game : all_forms(listing))
                expect_perfect_play(game, misere ? Convention::misere : Convention::normal, minimax);
        }
        EXPECT_EQ(game_of_numbers(listing).pruned().solve({16, 14}).moves.size(),
                  PlainMinimax(listing, false).winning_moves({16, 14}).size());
    }
}

TEST(OwnGame, TwoOfOneNameAreTwoGames) {
    const Game one = game_of_numbers({{}, {{0}}}).as_game("own");
    const Game other = game_of_numbers({{}, {}}).as_game("own");
    EXPECT_EQ(one.name(), "own");
    const Match match({{one, {"1"}}, {other, {"1"}}});
    EXPECT_EQ(match.analyse().value, 1U);
    EXPECT_EQ(match.parts().at(1).summand, 1U);
}

TEST(OwnGame, MiserePlayFindsACycle) {
    for (const Game& game : all_forms({{}, {{2}}, {{1}, {0}}}))
        EXPECT_THROW((void)solve({{game, {"1"}}}, {.convention = Convention::misere}), Error);
}

TEST(OwnGame, ACheckpointNeedsItsKeyAndSparesTheRules) {
    const std::string path = testing::TempDir() + "grundy-own-" + std::to_string(getpid());
    const auto value = [&](const Game& game) {
        return solve({{game, {"7"}}}, {.moves = 0, .checkpoint = path}).value;
    };
    Listing nim;
    for (int heap = 0; heap < kinds; ++heap) {
        nim.emplace_back();
        for (int rest = 0; rest < heap; ++rest) nim.back().push_back({rest});
    }
    EXPECT_THROW((void)value(all_forms(nim)[0]), InputError);
    EXPECT_FALSE(std::filesystem::exists(path));
    for (const Game& writer : all_forms(nim, "1")) {
        EXPECT_EQ(value(writer), 7U);
        // These throw if they are asked for any options.
        for (const Game& reader : all_forms({}, "1")) EXPECT_EQ(value(reader), 7U);
        EXPECT_THROW((void)value(all_forms(nim, "2")[0]), InputError);
        std::filesystem::remove(path);
    }
}

}  // namespace

}  // namespace grundy::test
