#include "grundy/check.hpp"

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/family.hpp"
#include "report/check.hpp"

namespace grundy::cli {

namespace {

int run_check(const Arguments& arguments) {
    CheckOptions options{.to = *arguments.number("--to")};
    if (arguments.has("--formula")) options.formula = arguments.text("--formula");
    if (arguments.has("--losing-if")) options.losing_if = arguments.text("--losing-if");
    const Check result = check(read_family(arguments), options, arguments.limits());
    print(arguments.json() ? detail::to_json(result) + "\n" : detail::to_text(result));
    return result.holds ? 0 : 1;
}

const Registration check_command({
    .name = "check",
    .summary = "Test a formula, and show the smallest position where it fails",
    .parameters =
        {
            {"GAME", Parameter::Kind::value, "", "A name, a heap code, a rule, or @FILE", true},
            {"--formula", Parameter::Kind::value, "EXPR", "The claimed value; it may call itself as G(...)"},
            {"--losing-if", Parameter::Kind::value, "EXPR", "The claimed condition for a losing position"},
            {"--to", Parameter::Kind::value, "N", "The largest number in a position", true},
        },
    .examples = {"grundy check 'n -> n-1; n-3; n-4' --losing-if 'n % 7 in {0, 2}' --to 1e6",
                 "grundy check 'n -> n-k for k in 1..K' --formula 'n % (K+1)' --set K=1..20 --to 1000"},
    .run = run_check,
});

}  // namespace

}  // namespace grundy::cli
