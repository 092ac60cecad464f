#include "grundy/stress.hpp"

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "core/fail.hpp"
#include "report/stress.hpp"

namespace grundy::cli {

namespace {

int run_stress(const Arguments& arguments) {
    if (arguments.has("GAME") == arguments.has("--judge"))
        detail::fail_input(
            "give either a GAME or --judge PROBLEM, and the program after --, as in: grundy stress kayles "
            "--max 1000 -- ./a.out");
    StressOptions options{.command = arguments.words("COMMAND"),
                          .max = arguments.number("--max"),
                          .heaps = arguments.number("--heaps"),
                          .write = arguments.text("--write")};
    options.runs = arguments.number("--runs").value_or(options.runs);
    options.seed = arguments.number("--seed").value_or(options.seed);
    options.time_limit = arguments.seconds("--time-limit").value_or(options.time_limit);
    const StressResult result = arguments.has("GAME")
                                    ? stress(arguments.game(), options, arguments.limits())
                                    : stress_judge(arguments.text("--judge"), options, arguments.limits());
    print(arguments.json() ? detail::to_json(result) + "\n" : detail::to_text(result, options));
    return result.failure ? 1 : 0;
}

using Kind = Parameter::Kind;

const Registration stress_command({
    .name = "stress",
    .summary = "Test your own program on generated cases, and shrink a failure",
    .parameters =
        {
            {"GAME", Kind::value, "", "A name, a heap code, a rule, or @FILE"},
            {"COMMAND", Kind::values, "", "After --, the program and its arguments"},
            {"--judge", Kind::value, "PROBLEM", "Use a contest's format and limits instead of a GAME"},
            {"--max", Kind::value, "N", "The largest number in a position (required with a GAME)"},
            {"--heaps", Kind::value, "K", "The most positions in a case (default: 6, or the contest's)"},
            {"--runs", Kind::value, "N", "How many inputs to make (default: 60)"},
            {"--seed", Kind::value, "N", "Another seed gives other inputs (default: 1)"},
            {"--time-limit", Kind::value, "SECONDS", "For one run of the program (default: 5)"},
            {"--write", Kind::value, "DIR", "Save the inputs and answers as .in and .out files"},
        },
    .examples = {"grundy stress kayles --max 1e18 -- ./a.out",
                 "grundy stress --judge splitting -- python3 solution.py",
                 "grundy stress --judge s-nim --write tests"},
    .run = run_stress,
});

}  // namespace

}  // namespace grundy::cli
