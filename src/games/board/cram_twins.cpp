#include "games/board/cram_twins.hpp"

#include <algorithm>
#include <array>

#include "games/board/cram_reductions.hpp"
#include "grundy/detail/core/hash.hpp"

namespace grundy::detail {

namespace {

using bits::Narrow;

/// For each cell, a hash of the graph within a few steps of it. The loops are plain, so that they vectorise.
class CellColours {
public:
    CellColours(Narrow region, unsigned stride) {
        static constexpr auto bit_of = [] {
            std::array<std::uint16_t, 16> bits{};
            for (unsigned bit = 0; bit < bits.size(); ++bit)
                bits[bit] = static_cast<std::uint16_t>(1U << bit);
            return bits;
        }();
        std::array<std::uint16_t, cells> is_free;
#pragma GCC unroll 4
        for (unsigned first = 0; first < cells; first += bit_of.size()) {
            const auto some = static_cast<std::uint16_t>(region >> first);
            for (unsigned bit = 0; bit < bit_of.size(); ++bit)
                is_free[first + bit] = (some & bit_of[bit]) != 0 ? 0xFFFF : 0;
        }
        std::fill_n(colours_.begin(), margin, 0);
        std::fill_n(colours_.rbegin(), margin, 0);
        std::copy(is_free.begin(), is_free.end(), &colours_[margin]);
        for (int round = 0; round < rounds; ++round) {
            const std::uint16_t* const own = &colours_[margin];
            std::array<std::uint16_t, cells> next;
            std::uint16_t sum = 0;
            for (std::ptrdiff_t cell = 0, step = stride; cell < cells; ++cell) {
                const auto around = static_cast<std::uint16_t>(
                    (own[cell] * 77U) + own[cell - 1] + own[cell + 1] + own[cell - step] + own[cell + step]);
                const auto mixed = static_cast<std::uint16_t>(around * 0x9E37U);
                sum += next[cell] = (mixed ^ (mixed >> 7)) & is_free[cell];
            }
            std::copy(next.begin(), next.end(), &colours_[margin]);
            hash_ = (hash_ + sum) * hash_multiplier;
        }
    }

    [[nodiscard]] std::uint16_t operator[](unsigned cell) const { return colours_[margin + cell]; }
    /// Equal for equal graphs.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    static constexpr int rounds = 4;
    static constexpr std::ptrdiff_t cells = 64;
    static constexpr std::size_t margin = 8;

    std::array<std::uint16_t, margin + cells + margin> colours_;
    std::uint64_t hash_ = 0;
};

std::pair<unsigned, unsigned> dominoes_and_cells(Narrow region, unsigned stride) {
    return {bits::count(region & (region >> 1)) + bits::count(region & (region >> stride)),
            bits::count(region)};
}

// Tries to map the cells of `from` to distinct cells of `to`, and neighbours to neighbours. Between regions
// with equal counts, that is an isomorphism. The colours only guide the choice, so no answer rests on a hash.
bool maps_into(Narrow from, const CellColours& from_colours, Narrow to, const CellColours& to_colours,
               unsigned stride) {
    constexpr unsigned classes = 64;
    constexpr unsigned margin = 8;
    std::array<Narrow, classes> of_colour{};
    for (Narrow rest = to; rest != 0; rest &= rest - 1)
        of_colour[to_colours[bits::lowest(rest)] % classes] |= rest & -rest;

    // The first cell has no neighbour to guide it, so its colour should be rare.
    Narrow next = from;
    for (Narrow rest = from; rest != 0; rest &= rest - 1) {
        const Narrow images = of_colour[from_colours[bits::lowest(rest)] % classes];
        if ((images & (images - 1)) != 0) continue;
        next = rest;
        break;
    }
    next &= -next;

    std::array<Narrow, margin + 64 + margin> barred{};
    for (; next != 0; next &= from) {
        const unsigned cell = bits::lowest(next);
        const Narrow images = of_colour[from_colours[cell] % classes] & to & ~barred[margin + cell];
        if (images == 0) return false;
        const Narrow image = images & -images;
        for (const unsigned other :
             {margin + cell - stride, margin + cell - 1, margin + cell + 1, margin + cell + stride})
            barred[other] |= ~cram_neighbours(image, stride);
        to ^= image;
        from ^= next & -next;
        next |= cram_neighbours(next & -next, stride);
    }
    return from == 0;
}

}  // namespace

std::uint64_t CramTwins::key_of(Narrow region) const {
    const std::uint64_t key = CellColours(region, stride_).hash();
    __builtin_prefetch(&slots_[home(key)]);
    return key;
}

bool CramTwins::matches(Narrow region, std::uint64_t key, Narrow other) {
    if (dominoes_and_cells(region, stride_) == dominoes_and_cells(other, stride_)) {
        const CellColours colours(other, stride_);
        if (colours.hash() == key)
            return maps_into(region, CellColours(region, stride_), other, colours, stride_);
    }
    const std::size_t index = home(key);
    slots_[index].store(region, std::memory_order_relaxed);
    const std::size_t samples = slots_.size() / slots_per_sample;
    if (index < samples && can_grow_ && ++sampled_ > samples / 2) is_crowded_ = true;
    return false;
}

void CramTwins::allow(const Budget& budget) {
    can_grow_ = true;
    if (held_.try_resize(budget, held_.bytes())) return;
    slots_ = Slots(least_slots);
    held_.release();
}

void CramTwins::make_room(const Budget& budget) {
    constexpr std::size_t factor = 4;
    constexpr double share_of_memory = 8;
    const double bytes = static_cast<double>(slots_.size()) * factor * sizeof(Narrow);
    is_crowded_ = false;
    can_grow_ = bytes <= std::min(static_cast<double>(budget.memory()) / share_of_memory, 0x1p31) &&
                held_.try_resize(budget, held_.bytes() + bytes);
    if (!can_grow_) return;
    // One of the new slots that stand for an old one is the right one. In the others the region does no harm.
    Slots grown(slots_.size() * factor);
    for (std::size_t index = 0; index < grown.size(); ++index)
        grown[index].store(slots_[index / factor].load(std::memory_order_relaxed), std::memory_order_relaxed);
    slots_ = std::move(grown);
    held_.resize(budget, bytes, "the table of this search");
}

}  // namespace grundy::detail
