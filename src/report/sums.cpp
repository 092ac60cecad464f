// The results about games, and about sums of their positions.
#include <fmt/format.h>

#include "core/text.hpp"
#include "game/ruleset.hpp"
#include "report/json.hpp"
#include "report/report.hpp"

namespace grundy::detail {

namespace {

constexpr std::uint64_t steps_per_move_written = 100;

std::string move_text(const Move& move) {
    std::string text = fmt::format("  part {}: ", move.part);
    if (move.picture.empty()) {
        text += fmt::format("{} -> {}", move.from, move.to.empty() ? "nothing" : join(move.to, " + "));
        return printable(move.label.empty() ? text : fmt::format("{}  ({})", text, move.label)) + "\n";
    }
    text += printable(move.label) + "\n";
    for (const auto line : split(move.picture, '\n'))
        if (!line.empty()) text += fmt::format("    {}\n", line);
    return text;
}

Json move_json(const Move& move) {
    Json item = {{"part", move.part}, {"from", move.from}, {"to", move.to}};
    if (!move.label.empty()) item["label"] = move.label;
    return item;
}

std::string remoteness_text(const Solution& solution) {
    return solution.remoteness == endless_play ? "infinite" : std::to_string(*solution.remoteness);
}

}  // namespace

std::string to_json(const Game& game) {
    const Shape& shape = game.ruleset().traits().shape;
    return dump({{"name", game.name()},
                 {"numbers", shape.kind == Shape::Kind::other ? 0 : shape.length},
                 {"example", shape.example}});
}

Report report_of(const std::vector<GameInfo>& games) {
    Json list = Json::array();
    std::string text;
    for (const auto& [name, aliases, rules, example] : games) {
        list.push_back({{"name", name}, {"aliases", aliases}, {"rules", rules}, {"example", example}});
        const std::string also = aliases.empty() ? "" : fmt::format(" (also {})", join(aliases, ", "));
        text += fmt::format("{}{}\n    {}\n    grundy solve {}\n", name, also, rules, example);
    }
    text += "\nA game may also be a heap code such as 0.77, a rule such as 'n -> n-1; n-3', or @FILE.\n";
    return {dump({{"games", std::move(list)}}), text};
}

Report report_of(const Verification& found) {
    Json json = {{"valid", found.valid()},          {"game", found.game},
                 {"position", found.position},      {"value", or_null(found.value)},
                 {"winner", name_of(found.winner)}, {"misere", found.misere},
                 {"entries", found.entries},        {"failure", nullptr}};
    if (const auto& failure = found.failure) {
        json["failure"] = {{"line", failure->line}, {"entry", failure->entry}, {"reason", failure->reason}};
        return {dump(json), fmt::format("not valid: line {} fails: {}\n  {}\n", failure->line,
                                        printable(failure->entry), printable(failure->reason))};
    }
    return {dump(json),
            fmt::format(
                "valid: {} {} {}{}, by {} entries\n", printable(found.game), printable(found.position),
                found.value ? fmt::format("has the value {}", *found.value) : "is won by the first player",
                found.misere ? " in misere play" : "", found.entries)};
}

std::string brief_text(const Solution& solution, const std::string& positions) {
    return fmt::format("{}: {}{}{}\n", printable(positions), name_of(solution.winner),
                       solution.value ? fmt::format(", value {}", *solution.value) : "",
                       solution.remoteness ? ", remoteness " + remoteness_text(solution) : "");
}

void write_json(const Solution& solution, const ByteSink& sink, Budget& budget,
                const std::optional<std::string>& positions) {
    sink(positions ? R"({"position":)" + to_json(*positions) + "," : "{");
    sink(fmt::format(R"("winner":"{}","value":{},"move_count":{},"moves":[)", name_of(solution.winner),
                     dump(or_null(solution.value)), dump(or_null(solution.move_count))));
    for (const auto& move : solution.moves) {
        budget.tick(steps_per_move_written);
        sink((&move == solution.moves.data() ? "" : ",") + dump(move_json(move)));
    }
    sink(fmt::format(R"(],"basis":"{}")", name_of(solution.basis)));
    if (solution.remoteness)
        sink(fmt::format(R"(,"remoteness":{},"best_move":{})",
                         solution.remoteness == endless_play ? "null" : to_json(*solution.remoteness),
                         solution.best_move ? dump(move_json(*solution.best_move)) : "null"));
    if (!solution.explanation.empty()) sink(R"(,"explanation":)" + dump(solution.explanation));
    sink("}\n");
}

void write_text(const Solution& solution, const std::string& more, const ByteSink& sink, Budget& budget) {
    std::string text = fmt::format("winner: {}\n", name_of(solution.winner));
    if (solution.value) text += fmt::format("value: {}\n", *solution.value);
    text += fmt::format("basis: {}\n", name_of(solution.basis));
    if (solution.move_count) {
        const std::string shown = std::to_string(solution.moves.size());
        text += fmt::format("winning moves: {}", *solution.move_count);
        if (shown != *solution.move_count)
            text += fmt::format(" (showing {}{})", shown, more.empty() ? "" : "; see " + more);
        text += "\n";
    } else if (!solution.moves.empty()) {
        text += "winning moves: too hard to count; these are some\n";
    }
    sink(text);
    for (const auto& move : solution.moves) {
        budget.tick(steps_per_move_written);
        sink(move_text(move));
    }
    if (solution.remoteness) sink(fmt::format("remoteness: {}\n", remoteness_text(solution)));
    if (solution.best_move)
        sink((solution.winner == Winner::first ? "quickest win:\n" : "slowest loss:\n") +
             move_text(*solution.best_move));
    if (!solution.explanation.empty()) sink("\n");
    for (const auto& line : solution.explanation) sink(printable(line) + "\n");
}

}  // namespace grundy::detail
