#include "heap/rulesets/coded_game.hpp"

#include <fmt/format.h>

#include <utility>

#include "game/layout.hpp"
#include "heap/code/code_text.hpp"
#include "heap/code/options.hpp"
#include "heap/moves/code_moves.hpp"

namespace grundy::detail {

CodedGame::CodedGame(HeapCode rules, std::string text, std::shared_ptr<const rule::Rule> rule)
    : code_(std::move(rules)),
      name_(std::move(text)),
      rule_(std::move(rule)),
      values_(&code_, make_generator(code_)) {}

std::string CodedGame::checkpoint_name() const {
    if (code_.is_subtraction() && !code_.runs().empty()) return "subtract:" + format_takes(code_);
    return format_code(code_);
}

Traits CodedGame::describe() const {
    return {.code = &code_, .rule = rule_.get(), .layout = [this](const Position& start) {
                return make_code_layout(code_, start[0]);
            }};
}

void CodedGame::for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) {
    for_each_code_option(code_, position[0], budget,
                         [&](std::span<const std::int64_t> heaps) { visit(option_of(heaps)); });
}

bool CodedGame::by_period(std::int64_t heap) const {
    return values_.proven() && heap > values_.proven()->checked_to;
}

Evaluation CodedGame::evaluate(const Position& position, Budget& budget) {
    const std::int64_t heap = position[0];
    values_.reach(heap, budget);
    return {.value = values_[heap], .basis = by_period(heap) ? Basis::period : Basis::computed};
}

MoveList CodedGame::moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) {
    values_.reach(position[0], budget);
    const SmallerHeaps known{.of = [this](std::int64_t heap) { return values_[heap]; },
                             .period = values_.proven() ? &*values_.proven() : nullptr};
    return find_code_moves(code(), known, position[0], target, limit, budget);
}

std::string CodedGame::explain(const Position& position, Budget& budget) {
    if (!rule_) return explain_value(position, budget);
    constexpr std::size_t longest_name = 60;
    const std::string game = checkpoint_name();
    return fmt::format("The rule is {}. {}", game.size() > longest_name ? "a heap code" : "the game " + game,
                       explain_value(position, budget));
}

std::string CodedGame::explain_value(const Position& position, Budget& budget) {
    values_.reach(position[0], budget);
    if (by_period(position[0])) return explain_period(*values_.proven());
    return "The values were computed from heap 0 upwards.";
}

std::string CodedGame::explain_period(const Period& period) {
    return fmt::format("From heap {} on, value(n + {}) = value(n){}, by {}.", period.preperiod, period.period,
                       period.saltus == 0 ? "" : fmt::format(" + {}", period.saltus), period.reason);
}

bool CodedGame::open_checkpoint(const std::string& path, Budget& budget) {
    // A rule's values are stored under its text, where it was not seen to be a code.
    const auto respell = [this](std::string_view stored) {
        return stored == name() ? checkpoint_name() : respell_stored_code(stored);
    };
    values_.open_checkpoint(path, checkpoint_name(), respell, budget);
    return true;
}

}  // namespace grundy::detail
