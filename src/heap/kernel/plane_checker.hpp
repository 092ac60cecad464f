#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "heap/kernel/planes.hpp"

namespace grundy::detail::kernel {

/// Step 2 of the sparse-space method: finds a move to every rare value below each heap's guess.
///
/// For each plane of rare codes it keeps the moves that were witnesses lately, as probes, and applies
/// them to a whole block. What they leave open is searched for split by split, and the witness joins
/// the probes. Old probes are dropped at a steady rate, so a list settles at the length where one
/// more probe costs as much as the searches that it saves, and follows the sequence as it drifts.
class PlaneChecker {
public:
    void begin_round(const Round& round, const Planes& planes) {
        round_ = &round;
        planes_ = &planes;
        if (!lessons_.empty()) return;
        lessons_.resize(Planes::max_count);
        // A value is common at one parity of heap or the other, and the rare values are then the other class.
        const Classes classes{.mask = round.space->classes().mask};
        std::array<unsigned, 2> below{};
        for (unsigned value = 0; value < round.bound; ++value) {
            const int side = classes.common(value, 0) ? 1 : 0;
            const unsigned count = below[1 - side];
            needs_.push_back(
                {static_cast<std::uint8_t>(count / 8), static_cast<std::uint8_t>((1 << count % 8) - 1)});
            ++below[side];
        }
    }

    /// The first heap from `first` to `end - 1`, at most a block, that lacks a witness, or `end`.
    /// If the guesses before that heap are right, then it is rare.
    [[nodiscard]] std::int64_t check_block(std::int64_t first, std::int64_t end) {
        alignas(strip) std::array<std::uint8_t, block> full{};
        alignas(strip) std::array<std::uint8_t, block> partial{};
        int count = static_cast<int>(end - first);
        const Value* values = round_->ends.tail(first);
        unsigned row_count = 0;
        for (int lane = 0; lane < count; ++lane) {
            const Need need = needs_[values[lane]];
            full[lane] = need.full_rows;
            partial[lane] = need.partial;
            row_count = std::max(row_count, need.full_rows + (need.partial != 0 ? 1U : 0U));
        }
        const VectorOps& ops = round_->ends.ops();
        for (unsigned row = 0; row < row_count; row += 2) {
            ops.mark_unneeded(full.data(), partial.data(), row, marks_.data());
            ops.mark_unneeded(full.data(), partial.data(), row + 1, &marks_[block]);
            count = check_plane(first, count, row / 2);
        }
        return first + count;
    }

private:
    static constexpr std::size_t probe_lifetime = 128;  // in blocks
    static constexpr std::int64_t sampled_parts = 16384;
    static constexpr std::int64_t sample_length = 256;
    static constexpr int sample_count = 16;
    static constexpr std::uint32_t golden_turn = 0x9E3779B9;  // 2^32 / phi, which spreads the samples evenly
    static constexpr std::int64_t first_search_parts = 4096;
    static constexpr std::size_t max_deep_witnesses = 256;

    /// A move from heap n to the heap `n - distance` and, unless `part` is 0, one of that size.
    struct Witness {
        std::int64_t distance = 0;
        std::int64_t part = 0;
        Value value = 0;  // of `part`
        bool unequal = false;
    };
    struct Lessons {
        std::vector<Probe> probes;  // the oldest first
        std::size_t wear = 0;
    };
    struct Need {
        std::uint8_t full_rows = 0;
        std::uint8_t partial = 0;
    };

    // Returns how many of the first `count` heaps have all their witnesses in this plane.
    [[nodiscard]] int check_plane(std::int64_t first, int count, unsigned plane) {
        const VectorOps& ops = round_->ends.ops();
        const Classes& classes = round_->space->classes();
        Gaps gaps;
        const auto apply = [&](std::span<const Probe> probes) {
            ops.gather_block(planes_->at(first), probes, marks_.data());
            ops.find_gaps(marks_.data(), gaps);
        };
        forget_oldest(lessons_[plane]);
        auto& probes = lessons_[plane].probes;
        apply(probes);

        for (int word = 0; word < block / strip; ++word)
            while (gaps[word] != 0) {
                const int lane = word * strip + std::countr_zero(gaps[word]);
                if (lane >= count) return count;
                const std::int64_t heap = first + lane;
                const unsigned column = std::countr_one(marks_[lane] | unsigned{marks_[block + lane]} << 8);
                const unsigned wanted =
                    classes.common_value(plane * 16 + column, heap) ^ classes.dropped_bit();
                const auto witness = find_witness(heap, static_cast<Value>(wanted));

                if (!witness) return lane;
                if (can_probe(*witness, heap)) {
                    probes.push_back(*planes_->probe(witness->distance, classes.code(witness->value), plane));
                    apply({&probes.back(), 1});
                } else {
                    marks_[column / 8 * block + lane] |= 1 << column % 8;
                    apply({});
                }
            }
        return count;
    }

    [[nodiscard]] std::optional<Witness> find_witness(std::int64_t heap, Value wanted) {
        const Moves& moves = round_->moves;
        if (wanted == 0 && std::binary_search(moves.leave_none.begin(), moves.leave_none.end(), heap))
            return Witness{.distance = heap};
        for (const auto take : moves.leave_one) {
            if (take >= heap) break;
            if (round_->ends[heap - take] == wanted) return Witness{.distance = take};
        }
        if (const auto witness = sample_splits(heap, wanted)) return witness;
        if (const auto witness = search_splits(heap, wanted, 1, first_search_parts)) return witness;
        if (const auto witness = recall_deep(heap, wanted)) return witness;
        // All takes go deeper together, since any one of them may have no witness at all.
        for (std::int64_t searched = first_search_parts; searched < heap / 2; searched *= 2) {
            const auto witness = search_splits(heap, wanted, searched + 1, 2 * searched);
            if (searched > planes_->window()) round_->budget.check();
            if (!witness) continue;
            if (witness->distance > planes_->window()) {
                if (deep_.size() == max_deep_witnesses) deep_.pop_back();
                deep_.insert(deep_.begin(), *witness);
            }
            return witness;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Witness> search_splits(std::int64_t heap, Value wanted, std::int64_t first,
                                                       std::int64_t last) const {
        const Ends<Value>& ends = round_->ends;
        for (const Split& split : round_->moves.splits) {
            if (split.last_part(heap) < first - 1) break;
            const auto part = ends.find_split(heap - split.take, first, std::min(last, split.last_part(heap)),
                                              wanted, round_->budget);
            if (part) return Witness{split.take + *part, *part, ends.small_part(*part), split.unequal};
        }
        return std::nullopt;
    }

    // Neighbouring splits give much the same values, so short runs from all over find a witness sooner.
    [[nodiscard]] std::optional<Witness> sample_splits(std::int64_t heap, Value wanted) {
        const auto range = static_cast<std::uint64_t>(std::min<std::int64_t>(sampled_parts, heap / 2));
        for (int sample = 0; sample < sample_count; ++sample) {
            scatter_ += golden_turn;
            const auto first = static_cast<std::int64_t>(scatter_ * range >> 32 & ~15ULL) + 16;
            if (const auto witness = search_splits(heap, wanted, first, first + sample_length - 1))
                return witness;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Witness> recall_deep(std::int64_t heap, Value wanted) {
        const auto found = std::find_if(deep_.begin(), deep_.end(), [&](const Witness& witness) {
            const std::int64_t other = heap - witness.distance;
            return other > witness.part && (round_->ends[other] ^ witness.value) == wanted;
        });
        if (found == deep_.end()) return std::nullopt;
        std::rotate(deep_.begin(), found, found + 1);
        return deep_.front();
    }

    [[nodiscard]] bool can_probe(const Witness& witness, std::int64_t heap) const {
        const std::int64_t other = heap - witness.distance;
        if (witness.distance > planes_->window() || other < 1) return false;
        // With a rare heap there, the move gives the planes' common heaps a common value, not a rare one.
        if (!round_->space->classes().common(round_->ends[other], other)) return false;
        // The one heap at which its parts would be equal must lie behind us.
        return !witness.unequal || witness.distance + witness.part < round_->ends.stored();
    }

    static void forget_oldest(Lessons& lessons) {
        lessons.wear += lessons.probes.size();
        lessons.probes.erase(
            lessons.probes.begin(),
            lessons.probes.begin() + static_cast<std::ptrdiff_t>(lessons.wear / probe_lifetime));
        lessons.wear %= probe_lifetime;
    }

    const Round* round_ = nullptr;
    const Planes* planes_ = nullptr;
    std::vector<Need> needs_;       // for each common value, the rare codes below it
    std::vector<Lessons> lessons_;  // for each plane
    std::vector<Witness> deep_;     // too far for a probe and slow to find again; the latest first
    std::uint32_t scatter_ = 0;

    alignas(64) std::array<std::uint8_t, marks_per_plane> marks_{};
};

}  // namespace grundy::detail::kernel
