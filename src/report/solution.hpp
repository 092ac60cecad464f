#pragma once

#include <string>

#include "grundy/solve.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Solution& solution);
[[nodiscard]] std::string to_text(const Solution& solution);

}  // namespace grundy::detail
