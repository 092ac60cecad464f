#pragma once

// What one heap costs by each method, in cycles of one core. The costs choose the method, and are
// the steps that a round counts, so they must not look at the machine. None of them changes a value.
//
// To refit a method, force it with `KernelMethod` and `KernelTuning`, time a few games on one thread at two
// sizes, and solve for its constants. The steps of a run should then be within a factor of two of its time.
namespace grundy::detail::kernel {

inline constexpr int cycles_per_step = 30;

namespace cost {

// The sieve, for each heap, for each value that it follows, and for each value and take whose set is merged.
inline constexpr double sieve_heap = 300;
inline constexpr double sieved_value = 4;
inline constexpr double merged_value = 1.0 / 256;
// A sweep, for each split. The more values there are, the dearer is the filter, until marking is cheaper.
inline constexpr double swept_split = 0.25;
inline constexpr double swept_split_per_value = 1.0 / 20000;
inline constexpr double searched_split = 0.1;
// With a sparse space: for each rare heap. The sweep has a split for each, and these for each value.
inline constexpr double rare_part = 1.2;
inline constexpr double sparse_splits_per_value = 4;
// The planes, for each value below the bound, and for each probe and value.
inline constexpr double planes_heap = 100;
inline constexpr double planes_value = 0.5;
inline constexpr double probed_value = 1.0 / 1200;
// The plain mex, for each split.
inline constexpr double plain_split = 2;

// In heaps: marking every move beats starting the vector kernels below both of these.
inline constexpr int small_heaps = 3072;
inline constexpr int small_heaps_times_takes = 12288;

// A round is longer, up to `longest_round`, where it would have too few batches to keep the threads busy.
inline constexpr double round = 1.5e8;
inline constexpr double longest_round = 5e9;
inline constexpr double heaps_for_threads = 2048;
inline constexpr double least_for_threads = 2e6;

}  // namespace cost

}  // namespace grundy::detail::kernel
