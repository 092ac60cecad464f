// The calls about games, and about sums of their positions.
#include "calls/define.hpp"
#include "core/fail.hpp"
#include "core/output_file.hpp"
#include "core/text.hpp"
#include "grundy/each.hpp"
#include "grundy/plot.hpp"

namespace grundy::calls {

namespace {

void read_moves(SolveOptions& options, Task& task) {
    options.moves = task.text("moves") == "all" ? all_moves : task.index("moves");
}

// As text, an answer takes one line, unless moves or reasons are asked for.
void answer_each(Task& task, SolveOptions options) {
    const std::string path(task.text("each"));
    if (path == "-" && task.text("positions_file") == "-")
        detail::fail_input("standard input can be read only once");
    const bool is_brief = !task.has("moves") && !options.explain;
    if (is_brief && !task.request.json) options.moves = 0;
    bool is_empty = true;
    const auto write = [&](const std::string& positions, const Solution& solution) {
        is_empty = false;
        const auto& output = task.request.output;
        if (task.request.json) detail::write_json(solution, task.request.json, task.budget(), positions);
        if (!output) return;
        if (is_brief) return output(detail::brief_text(solution, positions));
        output(fmt::format("position: {}\n", detail::printable(positions)));
        detail::write_text(solution, task.spelled("moves"), output, task.budget());
        output("\n");
    };
    solve_each(task.sum_as_typed(), path, write, options, task.limits());
    if (is_empty) task.note(detail::quote(path) + " holds no position");
}

Call solve_call() {
    using O = SolveOptions;
    return define<O>(
        {"solve", "Who wins a position or a sum of positions, and with which moves",
         sum_parameters(
             {misere_parameter(),
              {"convention", "normal|misere|anti-sg|every-sg", "What ends play, and who then wins"},
              {"positions_file", "FILE", "More positions of the last game; - is standard input", if_wanted,
               "positions", ""},
              of_type(Type::path,
                      {"each", "FILE",
                       "Answer for each line of positions, or each graph6 graph; - is standard input"})})},
        {{Type::number,
          {.name = "moves",
           .placeholder = "N|all",
           .help = "Winning moves to list, or all; 0 skips the search",
           .usual = std::to_string(O{}.moves)},
          read_moves},
         {&O::explain, {"explain", "", "Say why"}},
         {&O::winner_only, {"winner_only", "", "Skip the moves, and the value where that is cheaper"}},
         {&O::remoteness,
          {"remoteness", "", "Count the moves left if the winner hurries and the loser delays"}},
         {&O::checkpoint, checkpoint_parameter()},
         {&O::certificate, {"certificate", "FILE", "Write what the value rests on, for verify to check"}}},
        [](Task& task, O& options) {
            options.convention = task.convention();
            if (task.has("each")) return answer_each(task, options);
            if (task.has("certificate"))
                (void)detail::OutputFile(task.nonempty_text("certificate"), task.files_read());
            task.answer_solution(solve(task.sum(), options, task.limits()));
        });
}

Call verify_call() {
    const Parameter file = of_type(Type::path, {"file", "", "What solve has written", required, "FILE"});
    return {"verify", "Check a certificate, by the game's moves alone",
            std::vector{file} + graph_parameters(), [](Task& task) {
                const auto& own = task.request.sum;
                const Verification found =
                    verify(task.nonempty_text("file"),
                           {own ? own->at(0).game : std::nullopt, task.settings()}, task.limits());
                task.reply.differs = !found.valid();
                task.answer(found);
            }};
}

}  // namespace

std::vector<Call> sum_calls() {
    return {
        solve_call(),
        verify_call(),
        {"game_graph", "Every position that play can reach and every move, in Graphviz's DOT language",
         sum_parameters({misere_parameter()}),
         [](Task& task) { task.answer_bytes(game_graph(task.sum(), {task.convention()}, task.limits())); }},
        {"game", "A handle on a game, which keeps what is computed of it",
         game_parameters() + graph_parameters(),
         [](Task& task) {
             task.reply.game = task.game();
             task.answer_json(detail::to_json(*task.reply.game));
         }},
        {"games",
         "The games that have names, each with its rules and an example",
         {},
         [](Task& task) { task.answer(games()); }},
    };
}

}  // namespace grundy::calls
