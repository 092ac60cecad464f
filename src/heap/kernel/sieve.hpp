#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "heap/kernel/ends.hpp"
#include "heap/kernel/moves.hpp"
#include "heap/kernel/sparse_space.hpp"

namespace grundy::detail::kernel {

/// What all the sieves of one round share.
struct SieveRound {
    const Moves& moves;
    const Ends& ends;
    Budget& budget;
    const SparseSpace* space;  ///< null in a dense round
    unsigned bound;            ///< a power of two above all values so far
    /// Splits with a part up to this size are marked one by one. It is at least a strip more than a
    /// sieve starts ahead of the known values.
    std::int64_t direct_parts;
    std::span<const std::int32_t> all_strips;  ///< direct_parts + 1, + 33, + 65, ...
    /// For each 8 values, a byte each: 1 if common where the classes are not swapped.
    std::span<const std::uint64_t> common_bytes;
};

/// The mex of one heap, found with few stores.
///
/// 1. `begin` marks the first splits one by one, which shows most values.
/// 2. Each `step` filters some thousands of splits, 32 at a time, for the values still missing from
///    the 8 lowest groups of 16 that miss any. A group leaves the filter when it is complete, or has
///    met every split; the sweep over the splits goes round, so the next group can join anywhere.
/// 3. `finish` adds the options that depend on heaps which were not yet known at `begin`.
///
/// With a sparse space, common values have a sweep of their own, over the strips that hold a rare heap.
class Sieve {
public:
    /// The values below heap `known` are final.
    void begin(const SieveRound& round, std::int64_t heap, std::int64_t known);
    /// False once the least missing value has met every split.
    bool step();
    /// The value, at most `bound`. All smaller heaps must be final; `fresh` are this round's rare ones.
    [[nodiscard]] unsigned finish(std::span<const RareHeap> fresh);

private:
    static constexpr int slot_count = 8;
    static constexpr unsigned no_group = ~0U;

    struct Sweep {
        bool common = false;
        std::uint64_t class_flip = 0;  // turns `common_bytes` into this sweep's class
        unsigned first_word = 0;       // no value of the class is missing from an earlier word
        unsigned next_group = 0;       // the groups below it are in a slot, or done
        std::array<unsigned, slot_count> groups{};
        std::array<std::int64_t, slot_count> due{};  // the slot is done when `scanned` comes to this
        std::int64_t scanned = 0;
        std::int64_t length = 0;  // of one turn, in strips
        std::size_t next_split = 0;
        std::span<const std::int32_t> ahead;  // what is left of the split before `next_split`
    };

    void mark_directly(const Split& split);
    void mark_splits(std::int64_t rest, std::int64_t first, std::int64_t last);
    void mark_rare_without_strip(const Split& split, std::span<const std::int32_t> strips);
    [[nodiscard]] std::span<const std::int32_t> strips_of(const Split& split, bool common) const;

    [[nodiscard]] std::uint64_t missing_in_word(const Sweep& sweep, unsigned word) const;
    [[nodiscard]] unsigned least_missing(Sweep& sweep) const;
    [[nodiscard]] static bool has_met_all(const Sweep& sweep, unsigned value);
    [[nodiscard]] Filter refill_slots(Sweep& sweep, unsigned limit) const;
    void advance(Sweep& sweep, unsigned limit);
    [[nodiscard]] bool found_deep(unsigned value);

    template <typename Visit>
    void visit_late_options(std::span<const RareHeap> fresh, const Visit& visit) const;

    const SieveRound* round_ = nullptr;
    std::int64_t heap_ = 0;
    std::int64_t known_ = 0;
    std::span<const Split> splits_;  // those that this heap allows
    std::vector<std::uint8_t> seen_;
    Sweep common_;
    Sweep rare_;
    bool has_deep_splits_ = false;
    unsigned absent_deep_ = 0;
    unsigned least_ = 0;
    unsigned steps_ = 0;
};

}  // namespace grundy::detail::kernel
