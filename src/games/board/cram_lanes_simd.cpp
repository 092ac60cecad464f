// cram_reductions.hpp has the rules, and cram_rules.hpp the canonical form. A round reduces each board and
// takes off its first region; what is left of the boards is packed into full vectors for the next round.
#include <algorithm>
#include <numeric>

#include "games/board/cram_difficulty.hpp"
#include "games/board/cram_lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/board/cram_lanes_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::detail::HWY_NAMESPACE {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

namespace {

namespace hn = hwy::HWY_NAMESPACE;

using bits::Narrow;
using Tag = hn::ScalableTag<Narrow>;
using Cells = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

HWY_INLINE Cells all(Narrow word) {
    return hn::Set(tag, word);
}
HWY_INLINE Cells without(Cells cells, Cells others) {
    return hn::AndNot(others, cells);
}
HWY_INLINE Cells rightward(Cells cells) {
    return cells + cells;
}
HWY_INLINE Cells leftward(Cells cells) {
    return hn::ShiftRight<1>(cells);
}
HWY_INLINE Cells first_of(Cells cells) {
    return cells & (all(0) - cells);
}

/// The index of the lowest bit, from the exponent of a double.
HWY_INLINE Cells lowest(Cells cells) {
    const auto power =
        hn::ConvertTo(hn::Rebind<double, Tag>(), hn::BitCast(hn::RebindToSigned<Tag>(), first_of(cells)));
    return (hn::ShiftRight<52>(hn::BitCast(tag, power)) + all(1)) & all(63);
}

HWY_INLINE Cells reversed(Cells cells) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    alignas(16) static constexpr std::array<std::uint8_t, 16> order{7,  6,  5,  4,  3,  2,  1, 0,
                                                                    15, 14, 13, 12, 11, 10, 9, 8};
    alignas(16) static constexpr std::array<std::uint8_t, 16> nibbles{0, 8, 4, 12, 2, 10, 6, 14,
                                                                      1, 9, 5, 13, 3, 11, 7, 15};
    const Cells table = hn::BitCast(tag, hn::LoadDup128(bytes, nibbles.data()));
    const Cells low = all(0x0F0F0F0F0F0F0F0F);
    cells = hn::TableLookupBytes(cells, hn::BitCast(tag, hn::LoadDup128(bytes, order.data())));
    return hn::TableLookupBytes(hn::ShiftLeft<4>(table), cells & low) |
           hn::TableLookupBytes(table, hn::ShiftRight<4>(cells) & low);
}

// `Compress` of Highway 1.0 copies such a table to the stack on each call.
constexpr auto lanes_of_mask = [] {
    std::array<std::array<std::uint32_t, lanes>, 1U << lanes> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask)
        for (unsigned lane = 0, count = 0; lane < lanes; ++lane)
            if (((mask >> lane) & 1) != 0) table[mask][count++] = lane;
    return table;
}();

/// Sets of cells, each with the index of its board.
struct Queue {
    HWY_INLINE void add(Cells more, Cells their_boards, hn::Mask<Tag> is_wanted) {
        std::array<std::uint8_t, 8> mask{};
        hn::StoreMaskBits(tag, is_wanted, mask.data());
        const hn::Rebind<std::uint32_t, Tag> halves;
        const auto order =
            hn::IndicesFromVec(tag, hn::PromoteTo(tag, hn::LoadU(halves, lanes_of_mask[mask[0]].data())));
        hn::StoreU(hn::TableLookupLanes(more, order), tag, &cells[size]);
        hn::StoreU(hn::TableLookupLanes(their_boards, order), tag, &boards[size]);
        size += hwy::PopCount(mask[0]);
    }
    HWY_INLINE Cells cells_at(std::size_t index) const {
        return hn::IfThenElseZero(hn::FirstN(tag, size - std::min(size, index)),
                                  hn::LoadU(tag, &cells[index]));
    }

    std::size_t size = 0;
    std::array<Narrow, CramSums::most_regions + (2 * lanes)> cells;
    std::array<Narrow, CramSums::most_regions + (2 * lanes)> boards;
};

class LaneSplitter {
public:
    explicit LaneSplitter(const CramFrame& frame) : frame_(frame), stride_(all(frame.width + 1)) {}

    HWY_INLINE void split(std::span<const Narrow> boards, CramSums& sums) const {
        std::array<Queue, 2> rounds;
        Queue regions;
        for (std::size_t index = 0; index < boards.size(); ++index) {
            rounds[0].cells[index] = boards[index];
            rounds[0].boards[index] = index;
        }
        rounds[0].size = boards.size();
        Cells odd_heaps = all(0);
        for (unsigned now = 0; rounds[now].size != 0; now ^= 1) {
            rounds[now ^ 1].size = 0;
            for (std::size_t index = 0; index < rounds[now].size; index += lanes)
                odd_heaps = odd_heaps ^ take_regions(rounds[now], index, rounds[now ^ 1], regions);
        }
        std::array<Narrow, lanes> odd;
        hn::StoreU(odd_heaps, tag, odd.data());
        sums.odd_heaps = std::accumulate(odd.begin(), odd.end(), Narrow{0}, std::bit_xor<>());
        Queue& forms = rounds[0];
        forms.size = 0;
        for (std::size_t index = 0; index < regions.size; index += lanes) {
            const Cells form = form_of(regions.cells_at(index));
            forms.add(form, hn::LoadU(tag, &regions.boards[index]), form != all(0));
        }
        sort_by_board(forms, sums);
    }

private:
    HWY_INLINE Cells downward(Cells cells) const { return cells << stride_; }
    HWY_INLINE Cells upward(Cells cells) const { return cells >> stride_; }
    HWY_INLINE Cells neighbours(Cells cells) const {
        return rightward(cells) | leftward(cells) | downward(cells) | upward(cells);
    }

    HWY_INLINE Cells leaves_of(Cells cells) const {
        const Cells left = rightward(cells);
        const Cells right = leftward(cells);
        const Cells above = downward(cells);
        const Cells below = upward(cells);
        return without(cells & (left ^ right ^ above ^ below), (left | right) & (above | below));
    }

    HWY_INLINE Cells without_spare_cells(Cells cells) const {
        const Cells leaves = leaves_of(cells);
        const Cells above = cells & downward(leaves);
        const Cells left = cells & rightward(leaves);
        const Cells right = cells & leftward(leaves);
        const Cells below = cells & upward(leaves);
        const Cells kept = upward(above) | leftward(without(left, above)) |
                           rightward(without(right, above | left)) |
                           downward(without(below, above | left | right)) | above | left | right | below;
        const Cells others = without(cells, kept);
        return kept | (others & neighbours(others));
    }

    HWY_INLINE Cells cuts_of(Cells cells) const {
        const Cells pairs = cells & leftward(cells);
        const Cells walled_left = without(pairs, rightward(cells));
        const Cells walled_right = without(pairs, hn::ShiftRight<2>(cells));
        const Cells above = downward(cells);
        const Cells below = upward(cells);
        const Cells falling = without(walled_left, above) & upward(without(walled_right, leftward(below)));
        const Cells rising = without(walled_right, leftward(above)) & upward(without(walled_left, below));
        return falling | rising | downward(falling | rising);
    }

    /// The region of the first cell. `joined` cells are so to their right neighbours.
    HWY_INLINE Cells first_region(Cells cells, Cells joined) const {
        const Cells below_two = cells & downward(cells);
        Cells region = first_of(cells);
        for (;;) {
            for (int repeat = 0; repeat < 2; ++repeat) {
                // The carry of an addition runs to the right end of each run of joined cells.
                region = region | (((region & joined) + joined) ^ joined);
                region = hn::OrAnd(region, leftward(region), joined);
                region = hn::OrAnd(region, downward(region) | upward(region), cells);
                region = hn::OrAnd(region, region << (stride_ + stride_), below_two);
            }
            const Cells next =
                rightward(region & joined) | (leftward(region) & joined) | downward(region) | upward(region);
            if (hn::AllTrue(tag, without(next & cells, region) == all(0))) return region;
            region = hn::OrAnd(region, next, cells);
        }
    }

    /// Returns a bit for each board that has lost an odd number of lone dominoes.
    HWY_INLINE Cells take_regions(const Queue& now, std::size_t index, Queue& next, Queue& regions) const {
        const Cells boards = hn::LoadU(tag, &now.boards[index]);
        Cells cells = without_spare_cells(now.cells_at(index));
        const Cells leaves = leaves_of(cells);
        const Cells alone = leaves & neighbours(leaves);
        cells = cells ^ alone;
        const Cells region = first_region(cells, without(cells & leftward(cells), cuts_of(cells)));
        const Cells rest = cells ^ region;
        // A cut makes leaves, which may allow more reductions.
        const auto is_cut = ((rightward(region) | leftward(region)) & rest) != all(0);
        regions.add(region, boards, hn::AndNot(is_cut, region != all(0)));
        next.add(region, boards, is_cut);
        next.add(rest, boards, rest != all(0));
        return (leftward(hn::PopulationCount(alone)) & all(1)) << boards;
    }

    HWY_INLINE static Cells normalised(Cells cells) { return cells >> lowest(cells); }
    HWY_INLINE static Cells least_turn(Cells cells) {
        return hn::Min(normalised(cells), normalised(reversed(cells)));
    }

    HWY_INLINE Cells mirrored(Cells cells) const {
        Cells image = frame_.width % 2 == 0 ? all(0) : cells & all(frame_.first_column << (frame_.width / 2));
        for (unsigned column = 0; column < frame_.width / 2; ++column) {
            const Cells mask = all(frame_.first_column << column);
            const Cells distance = all(frame_.width - 1 - (2 * column));
            image = image | ((cells & mask) << distance) | ((cells >> distance) & mask);
        }
        return image;
    }

    HWY_INLINE Cells transposed(Cells cells) const {
        Cells image = cells & all(frame_.diagonal[0]);
        for (unsigned offset = 1; offset < frame_.width; ++offset) {
            const Cells mask = all(frame_.diagonal[offset]);
            const Cells distance = all(offset * frame_.width);
            image = image | ((cells & mask) << distance) | ((cells >> distance) & mask);
        }
        return image;
    }

    /// 0 for a region whose value is 0 by the mirror strategy.
    HWY_INLINE Cells form_of(Cells region) const {
        // The first cell of the first row that is in use: the borrow of a subtraction finds the rows above
        // it.
        const Cells rows_above = (first_of(region) - all(1)) & all(frame_.first_column << frame_.width);
        region = region >> lowest(without(all(frame_.first_column),
                                          hn::ShiftRightSame(rows_above, static_cast<int>(frame_.width))));

        const Cells shifted = normalised(region);
        const Cells backwards = reversed(shifted);
        const Cells last = all(63) - lowest(backwards);
        const Cells turned = backwards >> (all(63) - last);
        Cells form = hn::Min(hn::Min(shifted, turned), least_turn(mirrored(region)));
        const auto is_low = without(region, all(frame_.square)) == all(0);
        if (!hn::AllFalse(tag, hn::And(is_low, region != all(0)))) {
            const Cells flipped = transposed(region);
            form = hn::IfThenElse(
                is_low, hn::Min(form, hn::Min(least_turn(flipped), least_turn(mirrored(flipped)))), form);
        }

        // A shift by more than 63 leaves nothing.
        const Cells upright = last - stride_;
        const Cells centre = (shifted >> leftward(last)) | without(shifted >> leftward(upright), upright);
        return hn::IfThenZeroElse(((shifted ^ turned) | (centre & all(1))) == all(0), form);
    }

    HWY_INLINE static void sort_by_board(const Queue& forms, CramSums& sums) {
        std::array<std::uint32_t, CramSums::most_boards> counts{};
        for (std::size_t index = 0; index < forms.size; ++index) ++counts[forms.boards[index]];
        std::size_t total = 0;
#pragma GCC unroll 16
        for (std::size_t board = 0; board < counts.size(); ++board) {
            sums.ends[board] = total;
            total += counts[board];
        }
        for (std::size_t index = 0; index < forms.size; ++index)
            sums.regions[sums.ends[forms.boards[index]]++] = forms.cells[index];
    }

    const CramFrame& frame_;
    Cells stride_;
};

void split_in_lanes(const CramFrame& frame, std::span<const Narrow> boards, CramSums& sums) {
    LaneSplitter(frame).split(boards, sums);
}

HWY_FLATTEN std::uint32_t difficulty_on_target(Narrow region, unsigned stride) {
    return cram_difficulty(region, stride);
}

}  // namespace

const CramLanes* cram_lanes_of_target() {
    static constexpr CramLanes functions{split_in_lanes, difficulty_on_target};
    return &functions;
}

#else

const CramLanes* cram_lanes_of_target() {
    return nullptr;
}

#endif

}  // namespace grundy::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::detail {

HWY_EXPORT(cram_lanes_of_target);

const CramLanes* cram_lanes() {
    return HWY_DYNAMIC_DISPATCH(cram_lanes_of_target)();
}

}  // namespace grundy::detail
#endif
