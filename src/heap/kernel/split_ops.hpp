#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace grundy::detail::kernel {

/// Heaps that are sieved together.
inline constexpr int batch_size = 32;
/// Consecutive splits that are sieved together.
inline constexpr int run_length = 256;
/// The large parts that a run has in all the heaps of a batch.
inline constexpr int large_length = run_length + batch_size - 1;

/// A run of splits of consecutive rests: the parts of a split of the i-th rest are `small[j]` and
/// `large[j + i]`, for j below `run_length`.
template <typename Word>
struct SplitRun {
    const Word* small = nullptr;
    const Word* large = nullptr;
};

/// A heap that is one part of some moves.
struct Part {
    std::int64_t heap = 0;
    std::uint32_t value = 0;
};

/// A set of values is a bit for each, in these words. It has room for a multiple of `set_unit` values.
using SetWord = std::uint64_t;
inline constexpr unsigned set_unit = 2048;

/// Room for a mark for each value, of the width that the CPU stores fastest.
using Marks = std::uint32_t;

/// Some runs in the form that the filter reads, small enough for the L1 cache.
struct alignas(64) Tile {
    static constexpr int max_runs = 16;
    /// The values must be below this.
    static constexpr unsigned max_bound = 1 << 15;

    /// Two bytes for each value.
    struct Run {
        std::array<std::array<std::uint8_t, run_length>, 2> small;
        std::array<std::array<std::uint8_t, run_length + 64>, 2> large;
    };
    std::array<Run, max_runs> runs;
};

/// The values that the rest `shift` of some runs has not been seen to give.
struct SiftedSet {
    SetWord* missing = nullptr;
    int shift = 0;
    unsigned frontier = 0;  ///< the last `sift` looked for all of them below this
};

/// The loops over splits, compiled for the best instruction set of this CPU.
template <typename Word>
struct SplitOps {
    /// The least i below `count` with `small[-i] ^ large[-i] == wanted`, or `count`.
    std::ptrdiff_t (*find_xor)(const Word* small, const Word* large, std::ptrdiff_t count, Word wanted);

    /// `to[-i] = from[i]` for i below `count`.
    void (*copy_reversed)(const Word* from, Word* to, std::ptrdiff_t count);

    /// Marks the xors of the splits of the rest `shift` of each run.
    void (*mark_runs)(std::span<const SplitRun<Word>> runs, int shift, Marks* marks);

    /// For each of the parts and each i below `team`, marks `part.value ^ rest[i - part.heap]` in the marks
    /// from `marks + i * stride`.
    void (*mark_parts)(std::span<const Part> parts, const Word* rest, Marks* marks, std::ptrdiff_t stride);
    int team;

    /// Takes the marked values out of `missing`, and clears their marks.
    void (*collect)(Marks* marks, std::span<SetWord> missing);

    void (*intersect)(SetWord* into, std::span<const SetWord> other);

    /// Takes the xors of at most `Tile::max_runs` runs out of the sets, which hold only values below `limit`,
    /// and returns how many splits gave one. With `lowest_first` it looks only for as many of each set's
    /// lowest values as come cheap. Null where there is no filter.
    std::size_t (*sift)(std::span<const SplitRun<Word>> runs, std::span<SiftedSet> sets, unsigned limit,
                        bool lowest_first, Tile& tile);
    /// The cycles that `sift` takes for one split that gives none, if a set is like this one.
    double (*sift_cost)(std::span<const SetWord> missing, bool lowest_first);
    /// The same for a whole sweep over values below `limit`, whatever is the best way.
    double (*sweep_cost)(unsigned limit);
    /// The cycles for a split that passes.
    double hit_cost;
};

template <typename Word>
[[nodiscard]] const SplitOps<Word>& split_ops();
template <>
const SplitOps<std::uint16_t>& split_ops();
template <>
const SplitOps<std::uint32_t>& split_ops();

}  // namespace grundy::detail::kernel
