#pragma once

#include <string>

#include "grundy/check.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Check& check);
[[nodiscard]] std::string to_text(const Check& check);

}  // namespace grundy::detail
