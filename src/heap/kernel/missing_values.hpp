#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "heap/kernel/vector_ops.hpp"

namespace grundy::detail::kernel {

/// The values that a sweep over one heap's splits has yet to find, in groups of 16. The lowest 8 groups
/// that miss any are in the slots of a `Filter`, and the others wait for a slot.
class MissingValues {
public:
    struct Least {
        unsigned value = 0;
        std::int64_t strips_met = 0;  ///< since its group got a slot
    };

    /// Starts afresh. The caller fills the result with a bit for each missing value below `bound`.
    [[nodiscard]] std::span<std::uint16_t> restart(unsigned bound);

    /// Hands on the slots of complete groups, and returns the least missing value. If there is none
    /// below `limit`, returns any value from `limit` on.
    [[nodiscard]] Least least_below(unsigned limit);

    /// The filter, for a sweep over so many strips.
    [[nodiscard]] Filter& filter_for(std::int64_t strips) {
        swept_ += strips;
        return filter_;
    }

    void strike(unsigned value);

    /// A bit for each missing value, as long as there has been no sweep.
    [[nodiscard]] std::span<const std::uint16_t> unswept() const { return waiting_; }

private:
    static constexpr unsigned slot_count = 8;

    void toggle_group(unsigned slot);
    void refill(unsigned slots, unsigned limit);

    Filter filter_;
    unsigned occupied_ = 0;    // a bit for each slot
    unsigned next_group_ = 0;  // the groups below it are complete, or in a slot
    std::array<unsigned, slot_count> groups_{};
    std::array<std::int64_t, slot_count> joined_{};  // `swept_` when each got its slot
    std::int64_t swept_ = 0;
    std::vector<std::uint16_t> waiting_;
};

}  // namespace grundy::detail::kernel
