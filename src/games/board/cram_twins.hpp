// Regions of Cram that differ in shape but not as graphs, such as a corridor with a bend and one without.
// About half of a search's positions have such a twin among the others.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "games/board/bits.hpp"
#include "grundy/detail/evaluate/search_race.hpp"

namespace grundy::detail {

/// Remembers one region for each graph, as far as it has room. Regions are bitboards as in
/// cram_reductions.hpp.
class CramTwins {
public:
    explicit CramTwins(unsigned stride) : stride_(stride) {}

    /// A number that equal graphs share. It also starts to fetch what `twin_of` will read.
    [[nodiscard]] std::uint64_t key_of(bits::Narrow region) const;
    /// Another region whose graph is that of `region`, which is connected. If none is found, `region` will be
    /// the twin of later ones. `expect` sees a likely answer early. Several threads may call it at once.
    template <typename Expect>
    [[nodiscard]] std::optional<bits::Narrow> twin_of(bits::Narrow region, std::uint64_t key,
                                                      const Expect& expect) {
        const bits::Narrow other = slots_[home(key)].load(std::memory_order_relaxed);
        if (other == region) return std::nullopt;
        if (other != 0) expect(other);
        return matches(region, key, other) ? std::optional(other) : std::nullopt;
    }

    [[nodiscard]] bool is_crowded() const { return is_crowded_.load(std::memory_order_relaxed); }

    // No other thread may be here during these.

    /// Enters its memory in the job's ledger, or else forgets all.
    void allow(const Budget& budget);
    /// Grows, within a share of the job's memory.
    void make_room(const Budget& budget);

private:
    using Slots = std::vector<std::atomic<bits::Narrow>, LargePages<std::atomic<bits::Narrow>>>;

    static constexpr std::size_t least_slots = 256;
    /// Only one slot in so many counts its regions, so that threads seldom write the count.
    static constexpr std::size_t slots_per_sample = 16;

    /// If `other` has another key, `region` takes its slot.
    bool matches(bits::Narrow region, std::uint64_t key, bits::Narrow other);
    [[nodiscard]] std::size_t home(std::uint64_t key) const {
        return static_cast<std::size_t>(((key >> 32) * slots_.size()) >> 32);
    }

    unsigned stride_;
    Slots slots_ = Slots(least_slots);  ///< by a hash of the graph; 0 where vacant
    Holding held_;
    bool can_grow_ = true;
    std::atomic<bool> is_crowded_ = false;
    alignas(64) std::atomic<std::size_t> sampled_ = 0;  ///< regions that were entered in the first slots
};

}  // namespace grundy::detail
