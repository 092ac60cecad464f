#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "report/misere.hpp"

namespace grundy::cli {

namespace {

int run_quotient(const Arguments& arguments) {
    const Limits limits = arguments.limits();
    const QuotientOptions options{.to = arguments.number("--to")};
    const Quotient found = quotient(arguments.game(), options, limits);
    print(arguments.json() ? detail::to_json(found) + "\n" : detail::to_text(found));
    if (options.to && !found.proven && found.checked_to < *options.to)
        arguments.note("stopped before --to: " + found.reason);
    return 0;
}

const Registration quotient_command({
    .name = "quotient",
    .summary = "The misère quotient of a heap game: a monoid that decides all its sums",
    .parameters =
        {
            {"GAME", Parameter::Kind::value, "", "A name, a heap code, a rule, or @FILE", true},
            {"--to", Parameter::Kind::value, "N", "The last heap to compute (default: a few seconds' worth)"},
        },
    .examples = {"grundy quotient kayles", "grundy quotient 0.07 --to 33"},
    .run = run_quotient,
});

}  // namespace

}  // namespace grundy::cli
