#pragma once

#include "cli/arguments.hpp"
#include "grundy/family.hpp"

namespace grundy::cli {

/// From GAME, and from --set, which here takes ranges too: `K=1..8`.
[[nodiscard]] Family read_family(const Arguments& arguments);

}  // namespace grundy::cli
