#include "solve/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "solve/explain_moves.hpp"
#include "solve/steps.hpp"

namespace grundy::detail {

namespace {

constexpr std::size_t most_parts_explained = 50;
constexpr std::size_t most_parts_with_options = 6;

std::string describe_value(const Evaluation& found) {
    if (!found.infinite) return fmt::format("has value {}", found.value);
    return fmt::format("has no finite value; its moves reach the finite values {{{}}}",
                       fmt::join(*found.infinite, ", "));
}

std::string xor_equation(std::span<const Nimber> terms, Nimber total) {
    if (terms.size() < 2 || terms.size() > most_parts_explained) return std::to_string(total);
    return fmt::format("{} = {}", fmt::join(terms, " xor "), total);
}

/// The reasons for one sum of normal play.
class Reasons {
public:
    Reasons(std::span<const Part> parts, const SolveOptions& options, Budget& budget)
        : parts_(parts), options_(options), budget_(budget) {}

    TextLines of(const Solution& solution) {
        lines_.emplace_back("A position's value is the least of 0, 1, 2, ... that no move from it leads to.");
        if (parts_.size() > 1)
            lines_.push_back(fmt::format(
                "There are {} parts, counted from 0, and a move is made in one of them.", parts_.size()));
        add_parts();
        if (solution.value) {
            if (parts_.size() > 1) add_xor(*solution.value);
            add_verdict(solution);
        } else {
            lines_.emplace_back(
                solution.winner == Winner::first
                    ? "The endless part can move to the xor of the other parts' values, which "
                      "leaves a sum of value 0."
                    : "No move leaves a sum of value 0, and neither player can be forced into "
                      "one: it is a draw.");
        }
        return std::move(lines_);
    }

private:
    [[nodiscard]] std::string binary(Nimber value) const { return fmt::format("{:0{}b}", value, bits_); }

    void add_parts() {
        // A game tells of its work before the tables below add to it.
        std::vector<std::pair<Evaluation, std::string>> found;
        for (const Part& part : parts_.first(std::min(parts_.size(), most_parts_explained))) {
            Evaluation evaluation = part.rules->evaluate(part.position, budget_);
            found.emplace_back(std::move(evaluation), part.rules->explain(part.position, budget_));
        }
        for (std::size_t index = 0; index < found.size(); ++index) {
            const auto& [evaluation, method] = found[index];
            const Part& part = parts_[index];
            const bool is_new = !method.empty() && (index == 0 || method != found[index - 1].second);
            lines_.push_back(
                fmt::format("{} {}.{}{}",
                            parts_.size() == 1 ? "Here " + name_part(part)
                                               : fmt::format("Part {}, {},", index, name_part(part)),
                            describe_value(evaluation), is_new ? " " : "", is_new ? method : ""));
            values_.push_back(evaluation.value);
            bits_ = std::max(bits_, static_cast<int>(std::bit_width(evaluation.value)));
            if (options_.moves > 0 && index < most_parts_with_options && !evaluation.infinite)
                add_options(lines_, part, evaluation.value, budget_);
        }
        if (parts_.size() == found.size()) return;
        lines_.push_back(fmt::format("The other {} parts are not shown.", parts_.size() - found.size()));
        values_.clear();
    }

    void add_xor(Nimber total) {
        lines_.push_back(
            fmt::format("The value of a sum is the xor of its parts' values, {}: in binary, it has a "
                        "1 in each column with an odd number of 1s.",
                        xor_equation(values_, total)));
        if (values_.empty()) return;
        const std::size_t digits =
            std::to_string(std::max(total, *std::max_element(values_.begin(), values_.end()))).size();
        const auto number = [&](Nimber value) {
            return fmt::format("{:{}} = {}", value, digits, binary(value));
        };
        std::vector<std::vector<std::string>> rows;
        rows.reserve(values_.size() + 1);
        for (std::size_t i = 0; i < values_.size(); ++i)
            rows.push_back({name_part(parts_[i]), number(values_[i])});
        rows.push_back({"xor", number(total)});
        add_table(lines_, rows);
    }

    void add_verdict(const Solution& solution) {
        if (solution.value == Nimber{0}) {
            lines_.emplace_back(
                "The value is 0, so the player to move loses: no move keeps it at 0, and from any "
                "other value a move leads back to 0.");
            if (options_.moves > 0) add_replies(lines_, parts_, Convention::normal, budget_);
            return;
        }
        lines_.emplace_back(
            "The value is not 0, so the player to move wins: by moving to 0, and doing so again after "
            "every reply, until the opponent has no move.");
        if (solution.moves.empty()) return;
        add_move(strategic_move(parts_, Convention::normal, budget_).value_or(solution.moves.front()),
                 *solution.value);
    }

    void add_move(const Move& move, Nimber total) {
        const Part& part = parts_[move.part];
        const Nimber before = part.rules->evaluate(part.position, budget_).value;
        std::vector<Nimber> terms;
        for (const auto& text : std::span(move.to).first(move.to.size() > 1 ? move.to.size() : 0))
            terms.push_back(part.rules->evaluate(part.rules->parse(text, budget_), budget_).value);
        const std::string after = xor_equation(terms, before ^ total);
        if (parts_.size() == 1) {
            lines_.push_back(fmt::format("The move {} leaves the value {}.", name_move(parts_, move), after));
            return;
        }
        lines_.push_back(
            fmt::format("The move {} changes the value of part {} from {} to {}, in binary from {} to "
                        "{}. That flips the xor's highest 1, which is worth {}, and its other 1s if "
                        "any, so the xor is then 0.",
                        name_move(parts_, move), move.part, before, after, binary(before),
                        binary(before ^ total), std::bit_floor(total)));
    }

    std::span<const Part> parts_;
    const SolveOptions& options_;
    Budget& budget_;
    TextLines lines_;
    std::vector<Nimber> values_;  // empty unless all parts are shown
    int bits_ = 1;
};

}  // namespace

std::string list_numbers(std::span<const std::uint64_t> numbers) {
    const auto shown = numbers.first(std::min(numbers.size(), most_parts_explained));
    return fmt::format("{}{}", fmt::join(shown, ", "), shown.size() < numbers.size() ? ", ..." : "");
}

std::vector<std::string> explain_values(std::span<const Part> parts, const Solution& solution,
                                        const SolveOptions& options, Budget& budget) {
    return Reasons(parts, options, budget).of(solution);
}

std::vector<std::string> explain_outcome(std::span<const Part> parts, std::size_t chosen,
                                         const Solution& solution, const SolveOptions& options,
                                         Budget& budget) {
    std::vector<std::string> lines;
    if (std::string method = parts[chosen].rules->explain(parts[chosen].position, budget); !method.empty())
        lines.push_back(std::move(method));
    add_reason_in_moves(lines, parts, solution, options, budget);
    return lines;
}

std::vector<std::string> explain_misere(std::span<const Part> parts, const Solution& solution,
                                        const SolveOptions& options, Budget& budget) {
    std::vector<std::string> lines = {"In misère play, who makes the last move loses."};
    add_reason_in_moves(lines, parts, solution, options, budget);
    lines.insert(lines.end(), solution.explanation.begin(), solution.explanation.end());
    return lines;
}

}  // namespace grundy::detail
