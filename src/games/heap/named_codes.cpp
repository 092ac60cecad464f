// The heap codes that have names. All that such a game can do comes from its code.
#include "games/registry.hpp"
#include "heap/code/code_text.hpp"
#include "heap/heap_game.hpp"

namespace grundy::detail {

namespace {

std::shared_ptr<Ruleset> make_subtract(const GameSource& source) {
    return make_heap_game(parse_takes(source.parameters, Digit(3), "an amount to subtract"));
}

// A stripe covers free cells in a row, and leaves no, one or two rows: the digit 7.
std::shared_ptr<Ruleset> make_stripes(const GameSource& source) {
    const HeapCode code = parse_takes(source.parameters, Digit(7), "a stripe's length");
    return make_heap_game(code, "stripes:" + format_takes(code));
}

}  // namespace

void list_named_codes(GameList& games) {
    const auto add = [&](const char* code, GameInfo info, std::vector<std::string> samples) {
        const std::string name = info.name;
        info.rules += std::string(" (") + code + ")";
        games.push_back({.info = std::move(info),
                         .make = [=](const GameSource&) { return make_heap_game(parse_code(code), name); },
                         .samples = std::move(samples),
                         .absurd = {name + " 1e18 3e7"}});
    };
    add("0.[3]", {"nim", {}, "take any number of counters from one heap", "nim 3 4 5"}, {"nim 0 1 7"});
    games.push_back(
        {.info = {.name = "subtract:S",
                  .aliases = {"subtraction", "s-nim", "snim"},
                  .rules = "take an amount in S, which lists numbers and ranges, from one heap",
                  .example = "subtract:2,5 10 12"},
         .make = make_subtract,
         .samples = {"subtract:2,5 16", "subtract:3-5 17", "subtract:4,6,14 21", "subtract:1,2,1e18 9"},
         .absurd = {"subtract:999983,31415926,1e9 1e18", "subtract:1e9-1e15 1e18"}});
    add("0.77", {"kayles", {}, "knock down one pin, or two next to each other, in a row", "kayles 10 7"},
        {"kayles 9", "0.3F 9", "0.[37] 8", "0.*!3 8", "{2+}=.0 10", "80.0 7", "0.{1,3?}G 9"});
    add("0.137",
        {"dawsons-chess",
         {"dawson", "dawsons", "dawson-chess", "dawson's-chess"},
         "mark a cell of a row that is not next to a marked one",
         "dawsons-chess 20"},
        {"dawsons-chess 12"});
    add("0.07",
        {"dawsons-kayles",
         {"dawson-kayles", "dawson's-kayles"},
         "knock down two pins next to each other in a row",
         "dawsons-kayles 20"},
        {"dawsons-kayles 13"});
    add("0.6", {"officers", {}, "take one counter, and leave the rest in one heap or two", "officers 20"},
        {"officers 10"});
    add("4!.0",
        {"grundy",
         {"grundys", "grundys-game", "grundy's-game", "grundy-game"},
         "split a heap into two of different sizes",
         "grundy 8"},
        {"grundy 11"});
    add("4.[3]",
        {"laskers-nim",
         {"lasker", "laskers", "lasker-nim", "lasker's-nim"},
         "take any number from one heap, or split a heap in two",
         "laskers-nim 3 4"},
        {"laskers-nim 8"});
    games.push_back({.info = {.name = "stripes:a,b,c",
                              .rules = "cover a, b or c free cells that lie side by side in a row",
                              .example = "stripes:1,5,1 12"},
                     .make = make_stripes,
                     .samples = {"stripes:1,5,1 9", "stripes:2,3,1e9 11"},
                     .absurd = {"stripes:3,1000,1e6 1e18", "stripes:3,1000,1e6 3e6"}});
}

}  // namespace grundy::detail
