#pragma once

#include <chrono>
#include <cstdint>
#include <thread>

#include "core/budget.hpp"
#include "heap/kernel/ends.hpp"
#include "heap/kernel/moves.hpp"
#include "heap/kernel/sparse_space.hpp"

namespace grundy::detail::kernel {

/// One stretch of work, some tens of milliseconds long, in which the store does not change.
/// A kernel writes the values from heap `ends.stored()` on into the tail, and may stop before `end`.
struct Round {
    const Moves& moves;
    Ends& ends;
    Budget& budget;
    const SparseSpace* space;  ///< null for the dense method
    unsigned bound;            ///< a power of two above all stored values
    std::int64_t end;
    unsigned threads;
};

/// For a helper thread that has found no work `tries` times in a row. It gives its core away, since
/// the thread that it waits for may have none.
inline void wait_for_work(unsigned tries) {
    if (tries < 64)
        std::this_thread::yield();
    else
        std::this_thread::sleep_for(std::chrono::microseconds(50));
}

}  // namespace grundy::detail::kernel
