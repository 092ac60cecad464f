// Reads a typed move: [PART:] [FROM ->] what it leaves, or [PART:] its label or the label's numbers.
#include <algorithm>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "grundy/match.hpp"
#include "solve/steps.hpp"

namespace grundy::detail {

namespace {

constexpr std::string_view decimal_digits = "0123456789";

struct TypedMove {
    std::optional<std::size_t> part;
    std::optional<std::string_view> from;
    std::string_view rest;
};

TypedMove split_typed_move(std::string_view text, std::size_t parts) {
    TypedMove typed{.rest = trim(text)};
    if (typed.rest.starts_with("part ")) typed.rest = trim(typed.rest.substr(5));
    const auto end = typed.rest.find_first_not_of(decimal_digits);
    if (end != 0 && end != std::string_view::npos && typed.rest[end] == ':') {
        const std::uint64_t part = parse_unsigned(typed.rest.substr(0, end), "the part");
        if (part >= parts) fail_input("there is no part {}: the last is {}", part, parts - 1);
        typed.part = static_cast<std::size_t>(part);
        typed.rest = trim(typed.rest.substr(end + 1));
    }
    if (const auto arrow = typed.rest.find("->"); arrow != std::string_view::npos) {
        if (arrow > 0) typed.from = trim(typed.rest.substr(0, arrow));
        typed.rest = trim(typed.rest.substr(arrow + 2));
    }
    return typed;
}

// Nothing where a word is no position of this game: it may be one of another game in the sum.
std::optional<Option> read_positions(Ruleset& rules, std::string_view text, Budget& budget) {
    Option option;
    try {
        for (const auto word : split_words(text))
            if (word != "+" && word != "nothing") option.push_back(rules.parse(word, budget));
    } catch (const InputError&) {
        return std::nullopt;
    }
    std::sort(option.begin(), option.end());
    return option;
}

std::vector<std::string_view> numbers_in(std::string_view text) {
    std::vector<std::string_view> numbers;
    for (auto start = text.find_first_of(decimal_digits); start != std::string_view::npos;) {
        const auto end = text.find_first_not_of(decimal_digits, start);
        numbers.push_back(text.substr(start, end - start));
        start = text.find_first_of(decimal_digits, end);
    }
    return numbers;
}

std::vector<Option> options_by_label(const Part& part, const std::vector<Option>& options,
                                     std::string_view text) {
    const bool only_numbers = text.find_first_not_of("0123456789 ,()") == std::string_view::npos;
    const auto numbers = numbers_in(text);
    // The two cells of a domino may be typed in either order.
    auto swapped = numbers;
    if (swapped.size() == 4) std::rotate(swapped.begin(), swapped.begin() + 2, swapped.end());
    std::vector<Option> found;
    for (const auto& option : options) {
        const std::string label = part.rules->label(part.position, option);
        const auto in_label = numbers_in(label);
        const bool same_numbers = !in_label.empty() && (in_label == numbers || in_label == swapped);
        if (only_numbers ? same_numbers : lower_case(label) == lower_case(text)) found.push_back(option);
    }
    return found;
}

std::vector<Option> options_by_positions(const Part& part, const std::vector<Option>& options,
                                         std::string_view text, Budget& budget) {
    auto left = read_positions(*part.rules, text, budget);
    if (!left) return {};
    // Options leave out empty heaps, which a user may well type.
    if (!std::binary_search(options.begin(), options.end(), *left)) std::erase(*left, Position{0});
    if (!std::binary_search(options.begin(), options.end(), *left)) return {};
    return {*left};
}

std::vector<Option> options_meant(const Part& part, const TypedMove& typed, Budget& budget) {
    if (typed.from && read_positions(*part.rules, *typed.from, budget) != Option{part.position}) return {};
    const std::vector<Option> options = list_options(part, budget);
    const bool labels_first = !typed.from && part.rules->traits().shape.kind == Shape::Kind::other;
    auto found = labels_first ? options_by_label(part, options, typed.rest) : std::vector<Option>{};
    if (found.empty()) found = options_by_positions(part, options, typed.rest, budget);
    if (found.empty() && !typed.from && !labels_first) found = options_by_label(part, options, typed.rest);
    return found;
}

}  // namespace

}  // namespace grundy::detail

namespace grundy {

Move Match::read_move(std::string_view text, const Limits& limits) const {
    using detail::quote;
    require_a_move();
    detail::Budget budget(limits);
    const std::vector<detail::Part>& parts = state();
    const detail::TypedMove typed = detail::split_typed_move(text, parts.size());
    const auto in_full = [&](const Move& move) { return detail::move_to_text(move, parts.size()); };
    std::optional<Move> meant;
    for (std::size_t i = 0; i < parts.size() && (typed.from || !typed.rest.empty()); ++i) {
        if (typed.part.value_or(i) != i) continue;
        const detail::Part& part = parts[i];
        if (meant && parts[meant->part].rules == part.rules && parts[meant->part].position == part.position)
            continue;
        for (auto& option : detail::options_meant(part, typed, budget)) {
            Move move = describe_step(parts, {i, std::move(option)});
            if (meant)
                detail::fail_input("{} could be '{}' or '{}'", quote(text), in_full(*meant), in_full(move));
            meant = std::move(move);
        }
    }
    if (meant) return *meant;
    detail::fail_input("{} is not a move here; one that is: {}", quote(text),
                       in_full(moves(1, budget.limits()).front()));
}

}  // namespace grundy
