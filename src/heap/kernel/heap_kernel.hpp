#pragma once

#include <cstdint>
#include <memory>

#include "heap/kernel/moves.hpp"
#include "heap/values/generator.hpp"

namespace grundy::detail {

/// All methods give the same values. `automatic` switches between the last two as the game goes on.
enum class KernelMethod { automatic, plain, dense, sparse };

/// Lets a test reach, on a short sequence, the paths that long ones take. None of it changes a value.
struct KernelTuning {
    std::int64_t window = 0;     ///< heaps kept at hand, a power of two from 1024; 0: as memory allows
    bool planes = true;          ///< whether the sparse method may use bit planes
    bool shared_sets = true;     ///< whether the sieve may share sets of splits between takes
    bool eager_threads = false;  ///< start all the budget's threads, however small the work or the machine
};

/// Computes the values of a `SplitRule`. docs/kernels.md describes the methods.
[[nodiscard]] std::unique_ptr<Generator> make_heap_kernel(SplitRule rule,
                                                          KernelMethod method = KernelMethod::automatic,
                                                          KernelTuning tuning = {});

}  // namespace grundy::detail
