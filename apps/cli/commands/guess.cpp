#include "grundy/guess.hpp"

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/family.hpp"
#include "report/guess.hpp"

namespace grundy::cli {

namespace {

int run_guess(const Arguments& arguments) {
    const Guess found = guess(read_family(arguments), {.to = arguments.number("--to")}, arguments.limits());
    print(arguments.json() ? detail::to_json(found) + "\n" : detail::to_text(found));
    return 0;
}

const Registration guess_command({
    .name = "guess",
    .summary = "Find a formula for the values, and for the losing positions",
    .parameters =
        {
            {"GAME", Parameter::Kind::value, "", "A name, a heap code, a rule, or @FILE", true},
            {"--to", Parameter::Kind::value, "N",
             "The largest number in the table (default: a second's worth)"},
        },
    .examples = {"grundy guess 'n -> n-k for k in 1..n/2'", "grundy guess 'n -> n-1; n-2; n-K' --set K=1..9"},
    .run = run_guess,
});

}  // namespace

}  // namespace grundy::cli
