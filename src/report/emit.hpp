#pragma once

#include <string>

#include "grundy/emit.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Program& program);
[[nodiscard]] std::string to_text(const Program& program);

}  // namespace grundy::detail
