#include "game/ruleset.hpp"

#include <algorithm>
#include <set>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace grundy::detail {

Position Ruleset::parse(std::string_view text, Budget& /*budget*/) {
    const Shape& form = traits().shape;
    const bool has_comma = text.find(',') != std::string_view::npos;
    if (form.kind == Shape::Kind::heap) {
        if (has_comma)
            fail_input("{} is a tuple, but a position of {} is one heap: write heaps apart, as in 10 7",
                       quote(text), quote(name()));
        return {parse_natural(text, "a heap")};
    }
    // A comma at the end marks a tuple of one number.
    Position tuple = parse_naturals(text.ends_with(',') ? text.substr(0, text.size() - 1) : text,
                                    "each number of a tuple");
    if (!has_comma || (form.length != 0 && tuple.size() != form.length))
        fail_input(
            "a position of {} is a tuple of {}numbers with commas and no spaces, as in {}; {} is not{}",
            quote(name()), form.length == 0 ? "" : fmt::format("{} ", form.length), form.example, quote(text),
            form.length == 0 ? fmt::format(" (a tuple of one number is written {},)", tuple[0]) : "");
    return tuple;
}

std::string Ruleset::format(const Position& position) const {
    const bool needs_comma = position.size() == 1 && traits().shape.kind == Shape::Kind::tuple;
    return join(position, ",") + (needs_comma ? "," : "");
}

std::string Ruleset::label(const Position& /*from*/, const Option& /*to*/) const {
    return {};
}

std::string Ruleset::picture(const Position& /*from*/, const Option& /*to*/) const {
    return {};
}

std::string Ruleset::explain(const Position& /*position*/, Budget& /*budget*/) {
    return {};
}

std::size_t Ruleset::size(const Position& part, Budget& budget) {
    std::size_t moves = 0;
    for_each_option(part, budget, [&](const Option& /*option*/) { ++moves; });
    return 32 * moves;
}

Outcome Ruleset::outcome(const Position& position, Nimber beside, Budget& budget) {
    const Evaluation found = evaluate(position, budget);
    if (!found.infinite) return {found.value == beside ? Winner::second : Winner::first, found.basis};
    const bool can_reach = std::binary_search(found.infinite->begin(), found.infinite->end(), beside);
    return {can_reach ? Winner::first : Winner::draw, found.basis};
}

MoveList Ruleset::moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) {
    return select_options(*this, position, limit, budget, [&](const Option& option) {
        Nimber value = 0;
        for (const auto& part : option) {
            const Evaluation found = evaluate(part, budget);
            if (found.infinite) return false;
            value ^= found.value;
        }
        return value == target;
    });
}

MoveList select_options(Ruleset& rules, const Position& position, std::size_t limit, Budget& budget,
                        const std::function<bool(const Option&)>& wanted) {
    constexpr double bytes_per_vector = 64;
    std::set<Option> found;
    Holding held;
    rules.for_each_option(position, budget, [&](const Option& option) {
        if (!wanted(option)) return;
        Option sorted = option;
        std::sort(sorted.begin(), sorted.end());
        if (!found.insert(std::move(sorted)).second) return;
        double bytes = 2 * bytes_per_vector;
        for (const auto& part : option)
            bytes += bytes_per_vector + static_cast<double>(part.size() * sizeof part[0]);
        held.add(budget, bytes, "counting the moves");
    });
    MoveList moves{.count = found.size()};
    while (!found.empty() && moves.options.size() < limit)
        moves.options.push_back(std::move(found.extract(found.begin()).value()));
    return moves;
}

}  // namespace grundy::detail
