#pragma once

#include <string>
#include <vector>

#include "misere/monoid.hpp"

namespace grundy::detail::misere {

/// A monoid in words. Words are ordered by their power of the last generator, then of the one before,
/// and so on. An element is named by its least word, and the relations rewrite any word to that one.
struct Presentation {
    std::vector<std::string> generators;
    std::vector<std::string> relations;
    std::vector<std::string> p_portion;  ///< ascending
    std::vector<std::string> names;      ///< by element
};

[[nodiscard]] Presentation present(const Monoid& monoid);

}  // namespace grundy::detail::misere
