#pragma once

#include <vector>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "grundy/survey.hpp"

// The survey command, which both `grundy` and `grundy-mpi` have.
namespace grundy::cli {

[[nodiscard]] Command survey_command(int (*run)(const Arguments&));
[[nodiscard]] SurveyOptions survey_options(const Arguments& arguments);
void print_survey(const std::vector<SurveyEntry>& entries, const Arguments& arguments);

}  // namespace grundy::cli
