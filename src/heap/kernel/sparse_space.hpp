#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/detail/core/budget.hpp"
#include "heap/kernel/moves.hpp"
#include "heap/kernel/split_ops.hpp"
#include "heap/kernel/value_store.hpp"

namespace grundy::detail::kernel {

/// A division of the values at each heap into rare and common ones (Winning Ways, chapter 4).
///
/// Two parts of one class have a rare xor. So a split can give a common value only if one of its
/// parts is rare. That holds for every mask, which decides only the speed. Where all takes that
/// split have one parity, the classes may also swap from one heap to the next (Flammenkamp).
struct Classes {
    unsigned mask = 0;  ///< with 0, every value is rare
    bool alternate = false;
    bool odd_takes = false;

    /// Whether the classes are swapped at `heap`.
    [[nodiscard]] bool swapped(std::int64_t heap) const {
        return alternate && ((heap & 1) != 0) != odd_takes;
    }
    [[nodiscard]] bool common(unsigned value, std::int64_t heap) const {
        return ((std::popcount(value & mask) & 1) != 0) != swapped(heap);
    }

    /// Within a class the mask's lowest bit follows from the others. A value without it is its code:
    /// codes are in the order of their values, and the code of an xor is the xor of the codes.
    [[nodiscard]] unsigned dropped_bit() const { return mask & (0 - mask); }
    [[nodiscard]] unsigned code(unsigned value) const {
        const unsigned below = dropped_bit() - 1;
        return (value & below) | (value >> 1 & ~below);
    }
    [[nodiscard]] unsigned common_value(unsigned code, std::int64_t heap) const {
        const unsigned below = dropped_bit() - 1;
        const unsigned value = (code & below) | (code & ~below) << 1;
        return common(value, heap) ? value : value | dropped_bit();
    }

    bool operator==(const Classes&) const = default;
};

using RareHeap = Part;

/// Those of the ascending `parts` that are at least `heap`.
[[nodiscard]] inline std::span<const Part> parts_from(std::span<const Part> parts, std::int64_t heap) {
    if (parts.empty() || parts.back().heap < heap) return {};
    const auto first =
        std::partition_point(parts.begin(), parts.end(), [&](const Part& part) { return part.heap < heap; });
    return parts.subspan(first - parts.begin());
}

/// How often each value occurs at even and at odd heaps. The sizes are one power of two.
using ValueCounts = std::array<std::vector<std::int64_t>, 2>;

struct ClassChoice {
    Classes classes;
    std::int64_t rare_count = 0;
};

/// The classes with the fewest rare heaps.
[[nodiscard]] ClassChoice best_classes(ValueCounts counts, bool may_alternate, bool odd_takes);

/// Watches a sequence, finds the classes with the fewest rare heaps, and lists those.
class SparseSpace {
public:
    /// Unless `insist` is set, there are no classes while more than a third of the heaps would be rare.
    /// There are none either while more than `most_rare` are.
    SparseSpace(const Moves& moves, bool insist, std::int64_t most_rare = 1 << 18);

    /// Takes in the values that `store` has gained. If this throws, the object must be discarded.
    void update(const ValueStore& store, Budget& budget);

    [[nodiscard]] bool found() const { return classes_.mask != 0; }
    [[nodiscard]] const Classes& classes() const { return classes_; }
    /// Ascending, without heap 0.
    [[nodiscard]] std::span<const RareHeap> rare() const { return rare_; }
    [[nodiscard]] std::span<const RareHeap> rare_from(std::int64_t heap) const {
        return parts_from(rare_, heap);
    }

private:
    void count(std::int64_t first, std::span<const std::uint32_t> values);
    void list_rare(std::int64_t first, std::span<const std::uint32_t> values);
    void adopt(const Classes& classes);
    void tabulate();

    bool insist_;
    std::int64_t most_rare_;
    bool may_alternate_ = false;
    bool odd_takes_ = false;
    std::int64_t size_ = 1;
    std::int64_t next_choice_ = 0;
    ValueCounts counts_;
    std::array<std::vector<std::uint8_t>, 2> is_rare_;
    Classes classes_;
    std::vector<RareHeap> rare_;
};

/// A power of two, at least 32, above every value in `store`, and so above every xor of them.
[[nodiscard]] inline unsigned value_bound(const ValueStore& store) {
    return std::bit_ceil(static_cast<unsigned>(store.max() | 31) + 1);
}

}  // namespace grundy::detail::kernel
