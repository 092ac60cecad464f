// The one ruleset behind every game that a user writes, in C++ or in Python.
#include <algorithm>
#include <utility>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "evaluate/search_checkpoint.hpp"
#include "game/ruleset.hpp"

namespace grundy::detail {

namespace {

class CustomRuleset final : public Ruleset {
public:
    CustomRuleset(std::shared_ptr<EncodedGame> game, CustomText text)
        : game_(std::move(game)), text_(std::move(text)) {}

    [[nodiscard]] std::string name() const override { return text_.name; }

    [[nodiscard]] Traits describe() const override {
        Traits traits{.is_custom = true};
        const Position example(text_.length == 0 ? 3 : text_.length, 1);
        if (text_.parse && text_.length == 0)
            traits.shape = {Shape::Kind::other, 0, "a text that its parser reads"};
        else if (!text_.is_heap)
            traits.shape = {Shape::Kind::tuple, text_.length,
                            join(example, ",") + (example.size() == 1 ? "," : "")};
        return traits;
    }

    [[nodiscard]] Position parse(std::string_view text, Budget& budget) override {
        if (text_.parse) return text_.parse(text);
        if (text == empty_list && text_.length == 0) return {};
        // Numbers may be negative here, so the usual reader sees them without their signs.
        const bool has_last_comma = text.ends_with(',');
        const auto numbers = split(text.substr(0, text.size() - (has_last_comma ? 1 : 0)), ',');
        std::vector<std::string> magnitudes;
        magnitudes.reserve(numbers.size());
        for (const auto number : numbers)
            magnitudes.emplace_back(number.substr(number.starts_with('-') ? 1 : 0));
        Position position = Ruleset::parse(join(magnitudes, ",") + (has_last_comma ? "," : ""), budget);
        for (std::size_t i = 0; i < position.size(); ++i)
            position[i] = parse_integer(numbers[i], "a position");
        return position;
    }

    [[nodiscard]] std::string format(const Position& position) const override {
        if (text_.format) return text_.format(position);
        if (position.empty()) return std::string(empty_list);
        return join(position, ",") + (position.size() == 1 && !text_.is_heap ? "," : "");
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        SearchCall call = saved_.call_under(budget);
        game_->for_each_option(position, call, [&](Option& option) {
            drop_empty_heaps(option, call);
            visit(option);
        });
    }

    [[nodiscard]] Option decompose(const Position& position) override { return game_->reduced(position); }

    [[nodiscard]] Evaluation evaluate(const Position& position, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        return {.value = game_->value(position, call)};
    }

    [[nodiscard]] Outcome outcome(const Position& position, Nimber beside, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        return {.winner = game_->equals({&position, 1}, beside, call) ? Winner::second : Winner::first};
    }

    [[nodiscard]] MoveList moves_to(const Position& position, Nimber target, std::size_t limit,
                                    Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        return select_options(*this, position, limit, budget,
                              [&](const Option& option) { return game_->equals(option, target, call); });
    }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        if (text_.key.empty())
            fail_input(
                "a checkpoint of {} needs a key: give the game one, and change it whenever you change its "
                "rules, since nothing else can tell that they were edited",
                quote(name()));
        saved_.open(path, "custom:" + text_.key, budget);
        return true;
    }

    void close_checkpoint() override { saved_.close(); }

private:
    static constexpr std::string_view empty_list = "()";

    // A checkpoint keeps positions as their texts.
    Facts facts(Budget& budget) {
        return game_->facts([this, &budget](std::string_view text) { return parse(text, budget); },
                            [this](const Position& position) { return format(position); });
    }

    // A user's heap of 0 may have moves, and is then a position like any other.
    void drop_empty_heaps(Option& option, SearchCall& call) {
        const auto is_zero = [](const Position& part) { return part[0] == 0; };
        if (!text_.is_heap || std::none_of(option.begin(), option.end(), is_zero)) return;
        if (!is_zero_empty_) {
            bool has_move = false;
            game_->for_each_option({0}, call, [&](const Option& /*option*/) { has_move = true; });
            is_zero_empty_ = !has_move;
        }
        if (*is_zero_empty_) std::erase_if(option, is_zero);
    }

    std::shared_ptr<EncodedGame> game_;
    CustomText text_;
    std::optional<bool> is_zero_empty_;
    SavedTables saved_{[this](Budget& budget) { return SearchCheckpoint::Tables{{0, facts(budget)}}; }};
};

}  // namespace

std::shared_ptr<Ruleset> make_custom_ruleset(std::shared_ptr<EncodedGame> game, CustomText text) {
    return std::make_shared<CustomRuleset>(std::move(game), std::move(text));
}

}  // namespace grundy::detail
