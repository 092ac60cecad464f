#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/sprouts/land.hpp"
#include "grundy/detail/core/budget.hpp"

namespace grundy::detail::sprouts {

/// The lands of a number of spots, or of a position such as `0*2.AB|1AB+22`. Throws InputError unless the
/// position can be drawn, and LimitError past `most_lives`.
[[nodiscard]] std::vector<Land> read_lands(std::string_view text, Budget& budget);

/// Text that `read_lands` reads back.
[[nodiscard]] std::string write_lands(std::span<const Land> lands);

}  // namespace grundy::detail::sprouts
