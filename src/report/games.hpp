#pragma once

#include <string>
#include <vector>

#include "grundy/game.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const std::vector<GameInfo>& games);
[[nodiscard]] std::string to_text(const std::vector<GameInfo>& games);

}  // namespace grundy::detail
