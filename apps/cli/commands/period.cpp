#include "grundy/period.hpp"

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "report/period.hpp"

namespace grundy::cli {

namespace {

int run_period(const Arguments& arguments) {
    const PeriodOptions options{.limit = arguments.number("--limit"),
                                .checkpoint = arguments.text("--checkpoint")};
    const Period found = period(arguments.game(), options, arguments.limits());
    print(arguments.json() ? detail::to_json(found) + "\n" : detail::to_text(found));
    return 0;
}

using Kind = Parameter::Kind;

const Registration period_command({
    .name = "period",
    .summary = "The least period of a heap game's values, and whether it is proven",
    .parameters =
        {
            {"GAME", Kind::value, "", "A name, a heap code, a rule, or @FILE", true},
            {"--limit", Kind::value, "N", "The last heap to compute (default: a few seconds' worth)"},
            {"--checkpoint", Kind::value, "FILE", "Save long work here, and resume from it"},
        },
    .examples = {"grundy period kayles", "grundy period 0.354 --limit 1e8 --checkpoint 354.ckpt"},
    .run = run_period,
});

}  // namespace

}  // namespace grundy::cli
