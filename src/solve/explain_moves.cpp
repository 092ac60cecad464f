#include "solve/explain_moves.hpp"

#include <algorithm>
#include <map>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "solve/steps.hpp"

namespace grundy::detail {

namespace {

constexpr std::size_t most_moves_explained = 2000;
constexpr std::size_t longest_cell = 40;

void within_steps(double steps, Budget& budget, const std::function<void()>& work) {
    (void)budget.attempt([&] {
        const Allowance allowance(budget, steps, "the explanation");
        work();
    });
}

std::string cut_short(std::string text) {
    if (text.size() <= longest_cell) return text;
    std::size_t end = longest_cell - 3;
    while ((text[end] & 0xC0) == 0x80) --end;  // not within a character
    return text.substr(0, end) + "...";
}

std::string game_of(const Part& part) {
    constexpr std::size_t longest_name = 30;
    const std::string game = part.rules->name();
    if (game.size() <= longest_name && game.find("->") == std::string::npos) return game + " ";
    return part.rules->traits().shape.kind == Shape::Kind::heap ? "heap " : "position ";
}

// A label says more than a drawing or a graph does.
bool goes_by_label(const Move& move) {
    constexpr std::size_t longest_position = 16;
    return !move.label.empty() &&
           (!move.picture.empty() || std::any_of(move.to.begin(), move.to.end(), [](const std::string& text) {
               return text.size() > longest_position || text.find('X') != std::string::npos;
           }));
}

std::string target_of(const Move& move) {
    if (goes_by_label(move)) return move.label;
    return move.to.empty() ? "nothing" : cut_short(join(move.to, " + "));
}

}  // namespace

void add_table(TextLines& lines, const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const auto& row : rows) {
        std::string& line = lines.emplace_back();
        for (std::size_t i = 0; i < row.size(); ++i)
            line += fmt::format("  {:{}}", row[i], i + 1 < row.size() ? widths[i] : 1);
    }
}

std::string name_part(const Part& part) {
    return game_of(part) + cut_short(part.rules->format(part.position));
}

std::string name_move(std::span<const Part> parts, const Move& move) {
    const Part& part = parts[move.part];
    const bool is_one_game =
        std::all_of(parts.begin(), parts.end(), [&](const Part& other) { return other.rules == part.rules; });
    if (goes_by_label(move))
        return parts.size() == 1 ? move.label : fmt::format("{} of {}", move.label, name_part(part));
    return fmt::format("{}{} -> {}", is_one_game ? "" : game_of(part), cut_short(move.from), target_of(move));
}

void add_options(TextLines& lines, const Part& part, Nimber value, Budget& budget) {
    constexpr std::size_t most_values = 20;
    constexpr std::size_t most_of_one_value = 3;
    within_steps(steps_per_second / 5, budget, [&] {
        std::map<Nimber, std::vector<Option>> by_value;
        for (Option& option : list_options(part, budget, most_moves_explained)) {
            // Such a move lets the opponent win at once.
            if (!std::all_of(option.begin(), option.end(),
                             [&](const Position& left) { return part.rules->has_value(left); }))
                continue;
            Nimber total = 0;
            for (const Position& left : option) {
                const Evaluation found = part.rules->evaluate(left, budget);
                if (found.infinite) return;
                total ^= found.value;
            }
            by_value[total].push_back(std::move(option));
        }
        std::vector<std::vector<std::string>> rows;
        for (const auto& [reached, options] : by_value) {
            if (rows.size() == most_values) break;
            std::vector<std::string> texts;
            for (const Option& option : std::span(options).first(std::min(options.size(), most_of_one_value)))
                texts.push_back(target_of(describe_move(0, part, option)));
            if (options.size() > texts.size())
                texts.push_back(fmt::format("{} more", options.size() - texts.size()));
            rows.push_back({fmt::format("to value {}:", reached), join(texts, "; ")});
        }
        add_table(lines, rows);
        if (by_value.size() > rows.size())
            lines.push_back(
                fmt::format("  and to {} more values, but not to {}", by_value.size() - rows.size(), value));
    });
}

void add_replies(TextLines& lines, std::span<const Part> parts, Convention convention, Budget& budget) {
    constexpr std::size_t most_replies = 120;
    std::vector<std::vector<std::string>> rows = {{"move", "reply"}};
    bool is_whole = false;
    within_steps(steps_per_second / 2, budget, [&] {
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const auto is_same = [&](const Part& other) {
                budget.tick();
                return other.rules == parts[index].rules && other.position == parts[index].position;
            };
            if (std::any_of(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(index), is_same))
                continue;
            for (const Option& option : list_options(parts[index], budget, most_moves_explained)) {
                if (rows.size() > most_replies) return;
                const MatchStep step{index, option};
                const std::vector<Part> left = apply_step(parts, step);
                const std::optional<Move> reply = winning_move(left, convention, budget);
                if (!reply && convention == Convention::normal) return;
                rows.push_back({name_move(parts, describe_step(parts, step)),
                                reply ? name_move(left, *reply) : "none is needed: that was the last move"});
            }
        }
        is_whole = true;
    });
    if (rows.size() == 1 && is_whole) lines.emplace_back("No move is left.");
    if (rows.size() == 1) return;
    lines.emplace_back("Each move has a reply that leaves a lost position again:");
    add_table(lines, rows);
    if (!is_whole) lines.emplace_back("  and so on");
}

void add_reason_in_moves(TextLines& lines, std::span<const Part> parts, const Solution& solution,
                         const SolveOptions& options, Budget& budget) {
    if (solution.winner == Winner::draw) return;
    if (solution.winner == Winner::second) {
        lines.emplace_back("The player to move loses.");
        if (options.moves > 0) add_replies(lines, parts, options.convention, budget);
    } else if (solution.moves.empty()) {
        lines.emplace_back(solution.move_count == "0"
                               ? "No move is left, so the player to move has won."
                               : "A winning move leaves the opponent a lost position.");
    } else {
        const Move& move = solution.moves.front();
        lines.push_back(
            fmt::format("The player to move wins by {}, which leaves the opponent a lost position.",
                        name_move(parts, move)));
        add_replies(lines, apply_step(parts, parse_step(parts, move, budget)), options.convention, budget);
    }
}

}  // namespace grundy::detail
