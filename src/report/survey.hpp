#pragma once

#include <string>
#include <vector>

#include "grundy/survey.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const SurveyEntry& entry);
[[nodiscard]] std::string to_json(const std::vector<SurveyEntry>& entries);
[[nodiscard]] std::string to_text(const std::vector<SurveyEntry>& entries);

}  // namespace grundy::detail
