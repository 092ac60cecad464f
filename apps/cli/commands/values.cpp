#include "grundy/values.hpp"

#include <unistd.h>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "core/fail.hpp"
#include "report/summary.hpp"
#include "report/value_writer.hpp"

namespace grundy::cli {

namespace {

ValuesOptions values_options(const Arguments& arguments) {
    ValuesOptions options{.from = arguments.number("--from").value_or(0),
                          .to = *arguments.number("--to"),
                          .checkpoint = arguments.text("--checkpoint"),
                          .verify = arguments.has("--verify")};
    if (!arguments.text("--verify").empty()) {
        options.verify_sample = *arguments.number("--verify");
        if (options.verify_sample == 0)
            detail::fail_input("--verify=0 would check nothing; --verify alone checks every heap");
    }
    return options;
}

int run_values(const Arguments& arguments) {
    const ValuesOptions options = values_options(arguments);
    const std::string format = arguments.text("--format", arguments.json() ? "json" : "table");
    if (arguments.json() && format != "json")
        detail::fail_input("give either --json or --format {}, not both", format);
    const Game game = arguments.game();
    if (arguments.has("--summary")) {
        if (format != "json" && format != "table")
            detail::fail_input("--summary prints text or JSON, not {}", format);
        const Summary summary = summarize(game, options, arguments.limits());
        print(format == "json" ? detail::to_json(summary, game, options) + "\n"
                               : detail::to_text(summary, game, options));
    } else {
        if (format == "npy" && isatty(STDOUT_FILENO) != 0)
            detail::fail_input("npy is binary: send it to a file, as with > values.npy");
        detail::write_values(game, options, format, print, arguments.limits());
    }
    if (options.verify) {
        const bool sampled = options.verify_sample != 0;
        arguments.note(fmt::format("verified: a second method agrees on {}",
                                   sampled ? fmt::format("a sample of {}", options.verify_sample)
                                           : "every value that no proven period implies"));
    }
    return 0;
}

using Kind = Parameter::Kind;

const Registration values_command({
    .name = "values",
    .summary = "The Grundy values of a range of heaps, or a grid of them for tuples",
    .parameters =
        {
            {"GAME", Kind::value, "", "A name, a heap code, a rule, or @FILE", true},
            {"--to", Kind::value, "N", "The last heap", true},
            {"--from", Kind::value, "N", "The first heap (default: 0)"},
            {"--format", Kind::value, "table|csv|bfile|json|npy", "How to print the values (default: table)"},
            {"--summary", Kind::flag, "", "Print only the maximum, the sum and the zeros"},
            {"--checkpoint", Kind::value, "FILE", "Save long work here, and resume from it"},
            {"--verify", Kind::optional_value, "N",
             "Recompute by a second method; --verify=N for a sample of N heaps"},
        },
    .examples = {"grundy values kayles --to 99",
                 "grundy values 0.6 --to 1e7 --summary --checkpoint officers.ckpt"},
    .run = run_values,
});

}  // namespace

}  // namespace grundy::cli
