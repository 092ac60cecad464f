#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "discover/guess/bank.hpp"

namespace grundy::detail::discover {

/// How hard to look.
struct Effort {
    std::size_t terms;            ///< in the bank
    std::size_t condition_terms;  ///< of those, in the conditions between cases
    std::int64_t work;            ///< for one set of samples
};

/// An expression under `size_limit` that gives the target at all `samples`, in cases if need be. The cases
/// are residue classes, or each is a term that is often right, under a condition learned from where it is
/// wrong.
[[nodiscard]] std::optional<Expr> fit_in_cases(Bank& bank, const Samples& samples, const Effort& effort,
                                               int size_limit, Budget& budget);

}  // namespace grundy::detail::discover
