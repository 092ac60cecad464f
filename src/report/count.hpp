#pragma once

#include <string>

#include "grundy/count.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Count& count);
[[nodiscard]] std::string to_text(const Count& count);

}  // namespace grundy::detail
