#include "grundy/each.hpp"

#include <algorithm>

#include "calls/task.hpp"
#include "core/fail.hpp"
#include "core/text.hpp"
#include "game/ruleset.hpp"
#include "graph/graph_file.hpp"
#include "solve/by_theorem.hpp"

namespace grundy {

namespace {

bool reads_position(const Game& game, std::string_view text, detail::Budget& budget) {
    try {
        (void)game.ruleset().parse(text, budget);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

// Reads lines as nauty's programs write them, if the positions of a game are graphs.
class GraphLines {
public:
    GraphLines(const Game& game, detail::Budget& budget) : game_(game), budget_(budget) {
        const detail::Traits& traits = game.ruleset().traits();
        takes_graphs_ = traits.is_board && !traits.is_custom && reads_position(game, "graph6:A_", budget);
    }

    /// Empty for a line of any other kind, as `@FILE` and `petersen` are, though they have the letters of a
    /// code.
    [[nodiscard]] std::optional<Summand> read(std::string_view line) {
        if (!takes_graphs_) return std::nullopt;
        std::string_view code = detail::without_graph6_header(line);
        if (code.empty() && line.find('>') != std::string_view::npos) return Summand{game_};
        if (code.size() > 2 && code.starts_with('"') && code.ends_with('"'))
            code = code.substr(1, code.size() - 2);
        const bool has_mark = code.starts_with(':') || code.starts_with('&');
        const auto is_letter = [](char letter) { return letter >= '?' && letter <= '~'; };
        if (code.empty() || !std::all_of(code.begin() + (has_mark ? 1 : 0), code.end(), is_letter))
            return std::nullopt;
        if ((code.size() > 1 && code[0] == '@') || detail::lower_case(code) == "petersen")
            return std::nullopt;
        // A game keeps each graph that it has read.
        constexpr std::uint64_t graphs_for_each_game = 256;
        if (count_++ % graphs_for_each_game == 0) game_ = Game(game_.name(), {}, budget_.limits());
        return Summand{game_, {"graph6:" + std::string(code)}};
    }

private:
    Game game_;
    detail::Budget& budget_;
    bool takes_graphs_ = false;
    std::uint64_t count_ = 0;
};

}  // namespace

void solve_each(std::vector<Summand> sum, const std::string& path, const SolutionSink& sink,
                const SolveOptions& options, const Limits& limits) {
    if (sum.empty()) detail::fail_input("give a game, as in: kayles");
    if (!options.checkpoint.empty())
        detail::fail_input({Advice{"checkpoint", "", "must be left out"}},
                           "a checkpoint saves the work of one sum, not of each line");
    if (!options.certificate.empty())
        detail::fail_input({Advice{"certificate", "", "must be left out"}},
                           "a certificate is of one sum, not of each line");
    detail::Budget budget(limits);
    const Game game = sum.back().game;
    if (sum.back().positions.empty()) sum.pop_back();
    GraphLines graphs(game, budget);
    detail::TheoremSolver solver;
    const auto answer = [&](std::string_view line) {
        detail::Holding held;
        const std::optional<Summand> graph = graphs.read(line);
        Summand own = graph.value_or(Summand{game});
        if (!graph) calls::append_line_of_positions(own, line, held, budget);
        if (own.positions.empty()) return;
        const std::string positions = detail::join(own.positions, " ");
        std::vector<Summand> whole = sum;
        whole.push_back(std::move(own));
        sink(positions,
             detail::solve_sum(calls::with_forms_apart(std::move(whole)), options, solver, budget.limits()));
    };
    calls::for_each_line_of(path, budget, answer);
}

}  // namespace grundy
