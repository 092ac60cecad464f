#include "report/games.hpp"

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace grundy::cli {

namespace {

int run_games(const Arguments& arguments) {
    print(arguments.json() ? detail::to_json(games()) + "\n" : detail::to_text(games()));
    return 0;
}

const Registration games_command({
    .name = "games",
    .summary = "The games that have names, each with its rules and an example",
    .examples = {"grundy games"},
    .run = run_games,
});

}  // namespace

}  // namespace grundy::cli
