#pragma once

#include <cstddef>
#include <vector>

namespace grundy::detail::sprouts {

/// A stretch of a drawing as one region sees it: a boundary, cut at its lower-case letters, which are
/// bridges.
struct Shore {
    std::size_t region = 0;
    std::vector<std::size_t> letters;  ///< those that it shares, in cyclic order; numbered from 0
};

/// Whether some drawing on the sphere has these shores, if each region may be mirrored. Each of the `letters`
/// must occur twice, in two regions.
[[nodiscard]] bool can_be_drawn(const std::vector<Shore>& shores, std::size_t letters);

}  // namespace grundy::detail::sprouts
