#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "core/text.hpp"
#include "solve/steps.hpp"

namespace grundy::cli {

namespace {

constexpr std::string_view play_help = R"(Type a move as it is listed: '10 -> 3 + 5', or 'cell 4'.
Where it is clear, what the move leaves or the cells' numbers will do; '2: ...' means part 2.
  moves  list the moves            hint  show a winning move
  why    explain the position      last  say whether the last two moves were good
  go     let Grundy move for you   undo  take back your last move
  help   show this                 quit  stop
)";

// Nothing at the end of the input. What is past any sensible length is dropped.
std::optional<std::string> read_typed_line() {
    constexpr std::size_t longest_line = 1 << 20;
    std::string line;
    for (int letter = std::getchar(); letter != '\n'; letter = std::getchar()) {
        if (stop_requested()) throw Interrupted();
        if (letter == EOF) return line.empty() ? std::nullopt : std::optional(line);
        if (line.size() < longest_line) line += static_cast<char>(letter);
    }
    return line;
}

// The conversation. The timeout starts anew for each answer, so the user's time does not count.
class Dialogue {
public:
    explicit Dialogue(calls::Task& task)
        : task_(task),
          match_(*task.reply.match),
          limits_(task.limits()),
          user_turn_(task.has("second") ? 1 : 0) {}

    void run() {
        say("Type a move, or: moves, hint, why, last, go, undo, help, quit.\n");
        while (!match_.winner()) {
            if (match_.history().size() % 2 != user_turn_) {
                task_.budget().restart();
                make_move("Grundy plays", match_.best_move(limits_));
            } else if (!take_turn()) {
                say("The game was not finished.\n");
                return;
            }
        }
        const bool user_won = (match_.winner() == Winner::first) == (user_turn_ == 0);
        say("\n" + detail::to_text(match_));
        if (match_.winner() == Winner::draw)
            say("The game is a draw.\n");
        else
            say(user_won ? "You win.\n" : "Grundy wins.\n");
    }

private:
    // With --json, standard output is kept for the record of the game.
    void say(std::string_view words) const {
        const std::string text = detail::printable_lines(words);
        clear_progress();
        if (task_.has("json"))
            std::fwrite(text.data(), 1, text.size(), stderr);
        else
            print(text);
        flush_output();
    }

    void say_lines(const std::vector<std::string>& lines) const { say(detail::join(lines, "\n") + "\n"); }

    [[nodiscard]] std::string listed(const Move& move) const {
        return detail::printable(detail::move_to_text(move, match_.state().size()));
    }

    void make_move(std::string_view who, const Move& move) {
        const std::string text = listed(move);
        match_.play(move, limits_);
        const std::string label = detail::printable(move.label);
        const bool adds_label = !label.empty() && !text.ends_with(label);
        say(fmt::format("{} {}{}\n", who, text, adds_label ? "  (" + label + ")" : ""));
    }

    // Asks until the position has changed. Returns false if the user stops.
    bool take_turn() {
        say("\n" + detail::to_text(match_));
        for (const std::size_t turns = match_.history().size(); match_.history().size() == turns;) {
            say("Your move> ");
            const auto line = read_typed_line();
            if (!line || isatty(STDIN_FILENO) == 0) say(std::string(detail::trim(line.value_or(""))) + "\n");
            const std::string word = detail::lower_case(detail::trim(line.value_or("quit")));
            if (word == "quit" || word == "q" || word == "exit") return false;
            task_.budget().restart();
            try {
                task_.with_advice([&] { answer(word, *line); });
            } catch (const InputError& error) {
                say(fmt::format("{}\n", error.what()));
            } catch (const LimitError& error) {
                say(fmt::format("{}\n", error.what()));
            }
        }
        return true;
    }

    void answer(const std::string& word, const std::string& line) {
        if (word == "help" || word == "?")
            say(play_help);
        else if (word == "moves")
            list_moves();
        else if (word == "hint")
            hint();
        else if (word == "why" || word == "explain")
            say_lines(match_.analyse(limits_).explanation);
        else if (word == "last")
            review();
        else if (word == "undo")
            undo();
        else if (!word.empty())
            make_move("You play", word == "go" ? match_.best_move(limits_) : match_.read_move(line, limits_));
    }

    void list_moves() const {
        constexpr std::size_t most_listed = 100;
        const auto moves = match_.moves(most_listed + 1, limits_);
        for (const auto& move : std::span(moves).first(std::min(most_listed, moves.size())))
            say(fmt::format("  {}\n", listed(move)));
        if (moves.size() > most_listed) say("  and more\n");
    }

    void hint() const {
        const Winner winner = match_.analyse(limits_).winner;
        if (winner == Winner::second)
            say("Every move loses against perfect play.\n");
        else
            say(fmt::format("{} {}\n",
                            winner == Winner::first ? "A winning move:" : "No move wins. One that draws:",
                            listed(match_.best_move(limits_))));
    }

    void review() const {
        const std::size_t turns = match_.history().size();
        if (turns == 0) throw InputError("no move has been made");
        for (std::size_t turn = turns - std::min<std::size_t>(turns, 2); turn < turns; ++turn)
            say_lines(match_.review(turn, limits_));
    }

    void undo() {
        if (match_.history().size() < 2) throw InputError("you have no move to take back");
        match_.undo();
        match_.undo();
    }

    calls::Task& task_;
    Match& match_;
    Limits limits_;
    std::size_t user_turn_;
};

void run_play(calls::Task& task) {
    task.run(calls::call_named("match"));
    Dialogue(task).run();
    task.answer_json(detail::to_json(*task.reply.match));
}

}  // namespace

calls::Call play_command() {
    calls::Call command = {"play", "Play a position against perfect play, with hints, undo and explanations",
                           calls::call_named("match").parameters, run_play};
    command.parameters.push_back(of_type(calls::Type::flag, {"second", "", "Let Grundy move first"}));
    return command;
}

}  // namespace grundy::cli
