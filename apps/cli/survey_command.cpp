#include "cli/survey_command.hpp"

#include "cli/console.hpp"
#include "report/survey.hpp"

namespace grundy::cli {

Command survey_command(int (*run)(const Arguments&)) {
    using Kind = Parameter::Kind;
    return {
        .name = "survey",
        .summary = "Seek the periods of many games; a second run resumes the first",
        .parameters =
            {
                {"CODES", Kind::values, "", "Games, patterns such as 0.xxx, or @FILE with a list of those",
                 true},
                {"--limit", Kind::value, "N", "The last heap to compute for each game", true},
                {"--out", Kind::value, "DIR", "The folder for results.jsonl", true},
            },
        .examples = {"grundy survey 0.xx --limit 1e5 --out two-digits",
                     "mpirun -n 4 grundy-mpi survey 0.xxx --limit 1e6 --out three-digits"},
        .run = run,
    };
}

SurveyOptions survey_options(const Arguments& arguments) {
    return {.limit = *arguments.number("--limit"),
            .out = arguments.text("--out"),
            .settings = arguments.settings()};
}

void print_survey(const std::vector<SurveyEntry>& entries, const Arguments& arguments) {
    print(arguments.json() ? detail::to_json(entries) + "\n" : detail::to_text(entries));
}

}  // namespace grundy::cli
