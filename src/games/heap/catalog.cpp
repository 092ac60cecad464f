#include "games/registry.hpp"
#include "heap/code/code_text.hpp"
#include "heap/heap_game.hpp"

namespace grundy::detail {

namespace {

std::shared_ptr<Ruleset> named_code(const char* name, std::string_view code) {
    return make_heap_game(parse_code(code), name);
}

std::shared_ptr<Ruleset> make_subtract(std::string_view amounts, const GameSettings& /*settings*/) {
    return make_heap_game(parse_takes(amounts, Digit(3), "an amount to subtract"));
}

// A stripe covers free cells in a row, and leaves no, one or two rows: the digit 7.
std::shared_ptr<Ruleset> make_stripes(std::string_view lengths, const GameSettings& /*settings*/) {
    const HeapCode code = parse_takes(lengths, Digit(7), "a stripe's length");
    return make_heap_game(code, "stripes:" + format_takes(code));
}

}  // namespace

std::vector<GameEntry> heap_games() {
    return {
        {{"nim", {}, "take any number of counters from one heap (0.[3])", "nim 3 4 5"},
         [](auto, const auto&) { return named_code("nim", "0.[3]"); },
         {"nim 0 1 7"}},
        {{"subtract:S",
          {"subtraction", "s-nim", "snim"},
          "take an amount in S, which lists numbers and ranges, from one heap",
          "subtract:2,5 10 12"},
         make_subtract,
         {"subtract:2,5 16", "subtract:3-5 17", "subtract:4,6,14 21", "subtract:1,2,1e18 9"}},
        {{"kayles", {}, "knock down one pin, or two next to each other, in a row (0.77)", "kayles 10 7"},
         [](auto, const auto&) { return named_code("kayles", "0.77"); },
         {"kayles 9", "0.3F 9", "0.[37] 8", "0.*!3 8", "{2+}=.0 10", "80.0 7", "0.{1,3?}G 9"}},
        {{"dawsons-chess",
          {"dawson", "dawsons", "dawson-chess", "dawson's-chess"},
          "mark a cell of a row that is not next to a marked one (0.137)",
          "dawsons-chess 20"},
         [](auto, const auto&) { return named_code("dawsons-chess", "0.137"); },
         {"dawsons-chess 12"}},
        {{"dawsons-kayles",
          {"dawson-kayles", "dawson's-kayles"},
          "knock down two pins next to each other in a row (0.07)",
          "dawsons-kayles 20"},
         [](auto, const auto&) { return named_code("dawsons-kayles", "0.07"); },
         {"dawsons-kayles 13"}},
        {{"officers", {}, "take one counter, and leave the rest in one heap or two (0.6)", "officers 20"},
         [](auto, const auto&) { return named_code("officers", "0.6"); },
         {"officers 10"}},
        {{"grundy",
          {"grundys", "grundys-game", "grundy's-game", "grundy-game"},
          "split a heap into two of different sizes (4!.0)",
          "grundy 8"},
         [](auto, const auto&) { return named_code("grundy", "4!.0"); },
         {"grundy 11"}},
        {{"laskers-nim",
          {"lasker", "laskers", "lasker-nim", "lasker's-nim"},
          "take any number from one heap, or split a heap in two (4.[3])",
          "laskers-nim 3 4"},
         [](auto, const auto&) { return named_code("laskers-nim", "4.[3]"); },
         {"laskers-nim 8"}},
        {{"stripes:a,b,c",
          {},
          "lay a stripe of one of the lengths on free cells of a row",
          "stripes:1,5,1 12"},
         make_stripes,
         {"stripes:1,5,1 9", "stripes:2,3,1e9 11"}},
    };
}

}  // namespace grundy::detail
