#include "discover/guess/theorems.hpp"

#include <array>

namespace grundy::detail::discover {

namespace {

constexpr auto known_theorems = std::to_array<Theorem>({
    {.game = "wythoff",
     .rule = "(a, b) -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, b)",
     .losing_if = "min(a, b) == beatty(abs(a - b), 1, 5, 2)",
     .credit = "Wythoff's theorem"},
});

}  // namespace

const Theorem* theorem_of(const Ruleset& rules) {
    const std::string name = rules.name();
    for (const auto& theorem : known_theorems)
        if (theorem.game == name) return &theorem;
    return nullptr;
}

}  // namespace grundy::detail::discover
