// The search of search_worker.hpp on sets of vertices, in three stages:
//
//   more than 64 vertices   a set has 128 bits
//   7 to 64                 the graph is packed into sets of 64 bits
//   up to 6                 its 15 pairs of vertices index a table of values, which fills as it is used
//
// It is compiled for each instruction set, for the sake of POPCNT and PEXT.
#include <algorithm>
#include <atomic>
#include <memory>

#include "games/board/dense_kayles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/board/dense_kayles_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::detail::HWY_NAMESPACE {

namespace {

using bits::Narrow;
using bits::Wide;

constexpr unsigned most_tiny_vertices = 6;
constexpr std::uint64_t most_positions = std::uint64_t{1} << 22;
constexpr std::uint64_t steps_per_position = 5;

HWY_INLINE unsigned size_of(Narrow set) {
    return static_cast<unsigned>(hwy::PopCount(set));
}
HWY_INLINE unsigned size_of(Wide set) {
    return size_of(bits::low_half(set)) + size_of(bits::high_half(set));
}

/// The bits of `word` that `mask` picks, moved together.
HWY_INLINE Narrow packed(Narrow word, Narrow mask) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_BMI2_FMA)
    return _pext_u64(word, mask);
#else
    Narrow result = 0;
    for (Narrow bit = 1; mask != 0; mask &= mask - 1, bit <<= 1)
        result |= (word & mask & -mask) != 0 ? bit : 0;
    return result;
#endif
}
/// `mask` has at most 64 bits.
HWY_INLINE Narrow packed(Wide word, Wide mask) {
    const Narrow high = packed(bits::high_half(word), bits::high_half(mask));
    return packed(bits::low_half(word), bits::low_half(mask)) |
           (high << (size_of(bits::low_half(mask)) % 64));
}

/// A graph, and a small table of its own for what is proven about its subgraphs.
template <typename Set>
struct Stage {
    static constexpr unsigned slot_bits = 12;

    struct Slot {
        Set set;
        std::uint64_t graph;
        Knowledge known;
    };

    Slot& slot_of(Set set) {
        auto key = static_cast<Narrow>(set);
        if constexpr (sizeof(Set) > sizeof(Narrow)) key += bits::high_half(set) * 0xD6E8FEB86659FD93;
        return slots[(key * hash_multiplier) >> (64 - slot_bits)];
    }

    std::uint64_t graph = 0;                 ///< counts the graphs, so that no slot needs clearing
    std::array<Set, bits::width<Set>> kept;  ///< what the move at each vertex leaves
    std::array<Slot, 1U << slot_bits> slots;
};

struct GiveUp {};

class DenseSearch {
public:
    Settled settle(const DenseGraph& graph, unsigned target, Budget& budget) {
        budget_ = &budget;
        positions_ = 0;
        ++wide_.graph;
        for (unsigned vertex = 0; vertex < graph.vertices; ++vertex)
            wide_.kept[vertex] = ~(graph.neighbours[vertex] | (Wide{1} << vertex));
        try {
            const Knowledge known = decide((Wide{1} << graph.vertices) - 1, target);
            return {known, positions_};
        } catch (const GiveUp&) {
            return {{}, positions_};
        }
    }

private:
    /// The size of an option above its vertex, so that the smallest sorts first.
    using Move = std::uint32_t;
    static constexpr unsigned vertex_bits = 8;

    Knowledge decide(Wide set, unsigned target) {
        if (size_of(set) > bits::width<Narrow>) return search(wide_, set, target);
        ++narrow_.graph;
        unsigned count = 0;
        for (Wide rest = set; rest != 0; rest &= rest - 1)
            narrow_.kept[count++] = packed(wide_.kept[bits::lowest(rest)], set);
        const Narrow all = packed(set, set);
        return count <= most_tiny_vertices ? Knowledge::exactly(tiny_value(all)) : decide(all, target);
    }

    Knowledge decide(Narrow set, unsigned target) { return search(narrow_, set, target); }

    template <typename Set>
    Knowledge search(Stage<Set>& stage, Set set, unsigned target) {
        auto& slot = stage.slot_of(set);
        Knowledge known = slot.set == set && slot.graph == stage.graph ? slot.known : Knowledge();
        if (known.decides(target)) return known;
        known = expand(stage, set, target, known.non_values());
        slot = {set, stage.graph, known};
        return known;
    }

    template <typename Set>
    HWY_INLINE Knowledge expand(const Stage<Set>& stage, Set set, unsigned target, std::uint64_t non_values) {
        budget_->tick(steps_per_position);
        if (++positions_ > most_positions) throw GiveUp{};
        std::array<Move, bits::width<Set>> moves;
        std::array<Set, bits::width<Set>> tiny;
        unsigned move_count = 0;
        unsigned tiny_count = 0;
        for (Set rest = set; rest != 0; rest &= rest - 1) {
            const unsigned vertex = bits::lowest(rest);
            const unsigned size = size_of(tiny[tiny_count] = set & stage.kept[vertex]);
            const bool is_tiny = sizeof(Set) == sizeof(Narrow) && size <= most_tiny_vertices;
            moves[move_count] = (size << vertex_bits) | vertex;
            move_count += static_cast<unsigned>(!is_tiny);
            tiny_count += static_cast<unsigned>(is_tiny);
        }
        for (unsigned index = 0; index < tiny_count; ++index) {
            non_values |= std::uint64_t{1} << tiny_value(static_cast<Narrow>(tiny[index]));
            if (((non_values >> target) & 1) != 0) return Knowledge::none_of(non_values);
        }
        const std::span<Move> larger(moves.data(), move_count);
        if (tiny_count == 0 && is_sparse(larger)) throw GiveUp{};
        if (reaches(stage, set, larger, target))
            return Knowledge::none_of(non_values | (std::uint64_t{1} << target));
        for (unsigned lower = 0; lower < target; ++lower)
            if (((non_values >> lower) & 1) == 0 && !reaches(stage, set, larger, lower))
                return Knowledge::exactly(lower);
        return Knowledge::exactly(target);
    }

    // Whether one of `moves` leads to value `target`. Most lists end early, so they are sorted as they go.
    template <typename Set>
    HWY_INLINE bool reaches(const Stage<Set>& stage, Set set, std::span<Move> moves, unsigned target) {
        for (std::size_t next = 0; next < moves.size(); ++next) {
            Move least = moves[next];
            for (Move& move : moves.subspan(next + 1)) {
                const Move other = move;
                move = std::max(other, least);
                least = std::min(other, least);
            }
            moves[next] = least;
            if (!decide(set & stage.kept[least % (1U << vertex_bits)], target).rules_out(target)) return true;
        }
        return false;
    }

    // Whether there are many moves, and none takes a sixth of the vertices.
    static bool is_sparse(std::span<const Move> moves) {
        return moves.size() > 18 &&
               std::size_t{6} * (*std::min_element(moves.begin(), moves.end()) >> vertex_bits) >
                   5 * moves.size();
    }

    // Missing vertices count as isolated ones, each of which has value 1.
    HWY_INLINE unsigned tiny_value(Narrow set) {
        constexpr unsigned pairs = most_tiny_vertices * (most_tiny_vertices - 1) / 2;
        static std::array<std::atomic<std::uint8_t>, 1U << pairs> values_plus_one;
        Narrow edges = 0;
        Narrow later = set;
#pragma GCC unroll 8
        for (unsigned others = most_tiny_vertices - 1; others > 0; --others) {
            const Narrow neighbours = ~narrow_.kept[bits::lowest(later | (Narrow{1} << 63))];
            later &= later - 1;
            edges = (edges << others) | packed(neighbours, later);
        }
        const unsigned padding = (most_tiny_vertices - size_of(set)) % 2;
        unsigned entry = values_plus_one[edges].load(std::memory_order_relaxed);
        if (entry == 0) {
            entry = (mex_of_tiny(set) ^ padding) + 1;
            values_plus_one[edges].store(static_cast<std::uint8_t>(entry), std::memory_order_relaxed);
        }
        return (entry - 1) ^ padding;
    }

    HWY_NOINLINE unsigned mex_of_tiny(Narrow set) {
        Narrow seen = 0;
        for (Narrow rest = set; rest != 0; rest &= rest - 1)
            seen |= Narrow{1} << tiny_value(set & narrow_.kept[bits::lowest(rest)]);
        return bits::lowest(~seen);
    }

    Budget* budget_ = nullptr;
    std::uint64_t positions_ = 0;
    Stage<Wide> wide_;
    Stage<Narrow> narrow_;
};

}  // namespace

Settled settle_dense_on_target(const DenseGraph& graph, Nimber target, Budget& budget) {
    // Most calls take less time than it takes to clear the slots. A callback of the budget may call again.
    thread_local std::unique_ptr<DenseSearch> idle;
    auto search = idle ? std::move(idle) : std::make_unique<DenseSearch>();
    const Settled settled = search->settle(graph, static_cast<unsigned>(target), budget);
    idle = std::move(search);
    return settled;
}

}  // namespace grundy::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::detail {

HWY_EXPORT(settle_dense_on_target);

Settled settle_dense(const DenseGraph& graph, Nimber target, Budget& budget) {
    return HWY_DYNAMIC_DISPATCH(settle_dense_on_target)(graph, target, budget);
}

}  // namespace grundy::detail
#endif
