// Sprouts (Conway and Paterson): join two spots, or one to itself, by a curve that crosses none, and put a
// new spot on it. No spot may have more than three curves.
#include <algorithm>
#include <cstring>

#include "core/fail.hpp"
#include "evaluate/search_checkpoint.hpp"
#include "games/registry.hpp"
#include "games/sprouts/notation.hpp"
#include "games/sprouts/rules.hpp"
#include "grundy/detail/evaluate/search_engine.hpp"

namespace grundy::detail::sprouts {

namespace {

// A Position is its lands in ascending order. Each is its number of symbols, and then those, eight to a
// number.

Position position_of(const Land& land) {
    const Symbols symbols = land.symbols();
    Position position(1 + ((symbols.size() + 7) / 8));
    position[0] = static_cast<std::int64_t>(symbols.size());
    std::memcpy(&position[1], symbols.data(), symbols.size());
    return position;
}

Option option_of(std::span<const Land> lands) {
    Option option;
    option.reserve(lands.size());
    for (const Land& land : lands) option.push_back(position_of(land));
    std::sort(option.begin(), option.end());
    return option;
}

std::vector<Land> lands_of(const Position& position) {
    std::vector<Land> lands;
    for (std::size_t at = 0; at < position.size() && position[at] != 0;) {
        const auto size = static_cast<std::size_t>(position[at]);
        lands.emplace_back(Symbols(reinterpret_cast<const Symbol*>(&position[at + 1]), size));
        at += 1 + ((size + 7) / 8);
    }
    return lands;
}

class Sprouts final : public Ruleset {
public:
    std::string name() const override { return "sprouts"; }
    Traits describe() const override {
        return {.shape = {.kind = Shape::Kind::other, .example = "5"}, .is_board = true};
    }

    Position parse(std::string_view text, Budget& budget) override {
        Position position;
        for (const Position& land : option_of(read_lands(text, budget)))
            position.insert(position.end(), land.begin(), land.end());
        return position.empty() ? Position{0} : position;
    }

    std::string format(const Position& position) const override { return write_lands(lands_of(position)); }

    Option decompose(const Position& position) override { return option_of(lands_of(position)); }

    std::size_t size(const Position& part, Budget& /*budget*/) override {
        constexpr std::size_t size_of_half_life = 28;
        std::size_t halves = 0;
        for (const Land& land : lands_of(part)) {
            const Symbols symbols = land.symbols();
            for (std::size_t at = 0; at < symbols.size(); ++at) {
                const Symbol symbol = symbols[at];
                if (symbol == zeros) halves += std::size_t{6} * symbols[++at];
                halves += symbol == one ? 4U : symbol == two ? 2U : symbol >= first_letter ? 1U : 0U;
            }
        }
        return size_of_half_life * halves;
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        const std::vector<Land> lands = lands_of(position);
        OptionSpace space(budget);
        OptionList<Land> list(space);
        std::vector<Land> left;
        for (std::size_t index = 0; index < lands.size(); ++index) {
            if (index > 0 && lands[index] == lands[index - 1]) continue;
            list.clear();
            Rules::options(lands[index], list);
            for (std::size_t option = 0; option < list.size(); ++option) {
                budget.tick(steps_per_option * lands.size());
                left = lands;
                left.erase(left.begin() + static_cast<std::ptrdiff_t>(index));
                left.insert(left.end(), list.parts(option).begin(), list.parts(option).end());
                visit(option_of(left));
            }
        }
    }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        const Allowance allowance = call.allow(usual_options);
        return {.value = search_.value(lands_of(position), call)};
    }

    Outcome outcome(const Position& position, Nimber beside, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        const Allowance allowance = call.allow(usual_options);
        return {.winner = search_.equals(lands_of(position), beside, call) ? Winner::second : Winner::first};
    }

    std::optional<Nimber> known_value(const Position& part, Budget& /*budget*/) override {
        Nimber value = 0;
        for (const Land& land : lands_of(part)) {
            const Knowledge known = search_.find(land);
            if (!known.is_exact()) return std::nullopt;
            value ^= known.value();
        }
        return value;
    }

    MoveList moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        const Allowance allowance = call.allow(usual_options);
        return select_options(*this, position, limit, budget, [&](const Option& option) {
            std::vector<Land> lands;
            for (const Position& part : option) lands.push_back(lands_of(part).front());
            return search_.equals(lands, target, call);
        });
    }

    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return fmt::format("A pruned search proved the value; it has searched {} positions of this game.",
                           search_.positions_searched());
    }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        saved_.open(path, name(), budget);
        return true;
    }

    void close_checkpoint() override { saved_.close(); }

private:
    /// In options of a bitboard, of which one of Sprouts costs two or three.
    static constexpr double usual_options = 2 * usual_options_of_search;

    // The key of a land is its symbols.
    Facts facts() {
        const auto write = [](const Land& land) {
            return std::string_view(reinterpret_cast<const char*>(land.symbols().data()),
                                    land.symbols().size());
        };
        const auto read = [](std::string_view key) {
            return Land({reinterpret_cast<const Symbol*>(key.data()), key.size()});
        };
        return {search_, write, read, 0};
    }

    SearchEngine<Rules, Strategy::proof_numbers> search_{Rules()};
    SavedTables saved_{[this](Budget& /*budget*/) { return SearchCheckpoint::Tables{{0, facts()}}; }};
};

}  // namespace

}  // namespace grundy::detail::sprouts

namespace grundy::detail {

void list_sprouts(GameList& games) {
    games.push_back(
        {.info = {.name = "sprouts",
                  .rules = "Join two spots by a curve with a new spot on it; three curves end a spot",
                  .example = "sprouts 5"},
         .make = construct<sprouts::Sprouts>,
         .samples = {"sprouts 0 1 2 3 1a1a+0.AB|AB 1AB.2|AB2C|1C"},
         .absurd = {"sprouts 80", "sprouts 1000000000", "sprouts {2*240}.", "sprouts {1.12.112.1112.*8}"}});
}

}  // namespace grundy::detail
