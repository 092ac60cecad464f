#pragma once

#include <functional>

#include "grundy/survey.hpp"
#include "survey/ledger.hpp"

// A survey in two halves, so that a driver can carry the games to other processes.
namespace grundy::detail {

/// The unit of work: seeks one game's period. A long search resumes from its checkpoint in the folder.
[[nodiscard]] SurveyRecord survey_game(const std::string& game, const SurveyOptions& options,
                                       const Limits& limits);

/// Has `survey_game` called for `game`. Each worker calls it on a thread of its own, with its share of the
/// limits.
using SurveyWorker =
    std::function<SurveyRecord(unsigned worker, const std::string& game, const Limits& limits)>;

/// `survey`, with one worker for each of `limits.threads`.
[[nodiscard]] std::vector<SurveyEntry> run_survey(const std::vector<std::string>& codes,
                                                  const SurveyOptions& options, const Limits& limits,
                                                  const SurveyWorker& work);

}  // namespace grundy::detail
