#include "games/board/games.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

std::vector<GameEntry> board_games() {
    return {
        {.info = {.name = "cram",
                  .rules = "Place a domino on two free cells of a board",
                  .example = "cram 4x5"},
         .make = [](std::string_view, const GameSettings&) { return make_cram(); },
         .samples = {"cram 1x1 1x7 3x3 2x4 ..#./..../#..."}},
        {.info = {.name = "chomp",
                  .rules = "Eat a cell and all below it and to its right; the top left cell is never eaten",
                  .example = "chomp 4x7"},
         .make = [](std::string_view, const GameSettings&) { return make_chomp(); },
         .samples = {"chomp 1x1 3x4 4,2,2,1,1"}},
    };
}

}  // namespace grundy::detail
