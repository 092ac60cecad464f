#pragma once

#include <string>

#include "grundy/period.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Period& period);
[[nodiscard]] std::string to_text(const Period& period);

}  // namespace grundy::detail
