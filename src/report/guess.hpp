#pragma once

#include <string>

#include "grundy/guess.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Guess& guess);
[[nodiscard]] std::string to_text(const Guess& guess);

}  // namespace grundy::detail
