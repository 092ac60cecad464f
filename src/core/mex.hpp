#pragma once

#include <span>
#include <vector>

#include "grundy/types.hpp"

namespace grundy::detail {

/// The least number that is not among `values`.
[[nodiscard]] inline Nimber mex(std::span<const Nimber> values) {
    std::vector<bool> seen(values.size() + 1);
    for (const Nimber value : values)
        if (value < seen.size()) seen[value] = true;
    Nimber least = 0;
    while (seen[least]) ++least;
    return least;
}

}  // namespace grundy::detail
