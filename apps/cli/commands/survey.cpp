#include "cli/survey_command.hpp"

namespace grundy::cli {

namespace {

int run_survey(const Arguments& arguments) {
    print_survey(survey(arguments.words("CODES"), survey_options(arguments), arguments.limits()), arguments);
    return 0;
}

const Registration threaded_survey_command(survey_command(run_survey));

}  // namespace

}  // namespace grundy::cli
