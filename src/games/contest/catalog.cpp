#include "games/contest/crosses.hpp"
#include "games/contest/silver_dollar.hpp"
#include "games/contest/splitting.hpp"
#include "games/contest/staircase.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

template <auto make>
std::shared_ptr<Ruleset> without_parameters(std::string_view /*parameters*/,
                                            const GameSettings& /*settings*/) {
    return make();
}

}  // namespace

std::vector<GameEntry> contest_games() {
    return {
        {{"splitting",
          {"hnoi2007", "bzoj1188"},
          "Take a bean from bottle i, and add one each to bottles j and k, where i < j <= k.",
          "splitting 1,0,1,5000"},
         without_parameters<make_splitting>,
         {"splitting 1,0,0,0,0 0,2,1,0 3,"}},
        {{"staircase",
          {"staircase-nim"},
          "Move tokens one step down. The first number is the ground.",
          "staircase 0,2,1"},
         without_parameters<make_staircase>,
         {"staircase 0,2,1,2,1 1,0,4 3,"}},
        {{"silver-dollar",
          {"georgia-and-bob", "poj1704"},
          "Slide a pawn left, not past another pawn or cell 1.",
          "silver-dollar 1,2,5"},
         without_parameters<make_silver_dollar>,
         {"silver-dollar 9,2,5,7 3,6,8 4,"}},
        {{"crosses",
          {"treblecross", "poj3537"},
          "Put an X on a strip; who makes three in a row wins.",
          "crosses '..X....X'"},
         without_parameters<make_crosses>,
         {"crosses 3 4 5 6 7 8 9 11"}},
    };
}

}  // namespace grundy::detail
