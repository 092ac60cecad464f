#pragma once

#include <cstdint>

#include "games/sprouts/land.hpp"
#include "grundy/detail/evaluate/search_options.hpp"

namespace grundy::detail::sprouts {

/// Sprouts, as the search takes it.
struct Rules {
    using Position = Land;

    /// Makes them one at a time, for as long as the list wants more. Some come twice.
    static void options(const Land& land, OptionList<Land>& list);
    [[nodiscard]] static std::uint64_t hash(const Land& land) { return land.hash(); }
    [[nodiscard]] static std::uint32_t difficulty(const Land& land);
};

}  // namespace grundy::detail::sprouts
