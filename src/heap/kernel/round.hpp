#pragma once

#include <cstdint>

#include "core/crew.hpp"
#include "grundy/detail/core/budget.hpp"
#include "heap/kernel/ends.hpp"
#include "heap/kernel/moves.hpp"
#include "heap/kernel/sparse_space.hpp"

namespace grundy::detail::kernel {

/// One stretch of work, some tens of milliseconds long, in which the store does not change.
/// A kernel writes the values from heap `ends.stored()` on into the tail, and may stop before `end`.
template <typename Word>
struct RoundOf {
    const Moves& moves;
    Ends<Word>& ends;
    Budget& budget;
    const SparseSpace* space;  ///< null for the dense method
    unsigned bound;            ///< a power of two above all stored values
    std::int64_t end;
    Crew& crew;
    unsigned threads;
};

/// A round of the planes.
using Round = RoundOf<Value>;

}  // namespace grundy::detail::kernel
