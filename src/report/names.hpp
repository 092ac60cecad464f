#pragma once

#include "grundy/types.hpp"

// The words that every front end uses for the enumerations.
namespace grundy::detail {

[[nodiscard]] constexpr const char* name_of(Winner winner) {
    if (winner == Winner::draw) return "draw";
    return winner == Winner::first ? "first" : "second";
}

[[nodiscard]] constexpr const char* name_of(Basis basis) {
    if (basis == Basis::computed) return "computed";
    return basis == Basis::theorem ? "theorem" : "period";
}

[[nodiscard]] constexpr const char* name_of(Status status) {
    if (status == Status::none) return "none";
    return status == Status::proven ? "proven" : "conjectured";
}

}  // namespace grundy::detail
