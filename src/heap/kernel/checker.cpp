#include "heap/kernel/checker.hpp"

#include <algorithm>
#include <bit>

namespace grundy::detail::kernel {

namespace {
constexpr std::int64_t first_search_parts = 4096;
constexpr std::size_t max_deep_witnesses = 256;
}  // namespace

void Checker::begin_round(const Round& round, const Planes& planes) {
    round_ = &round;
    planes_ = &planes;
    if (!rows_.empty()) return;
    rows_.resize(planes.row_count());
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

std::int64_t Checker::check_block(std::int64_t first, std::int64_t end) {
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
    for (unsigned row = 0; row < row_count; ++row) {
        round_->ends.ops().mark_unneeded(full.data(), partial.data(), row, marks_.data());
        count = check_row(first, count, row);
    }
    return first + count;
}

// Returns how many of the first `count` heaps have all their witnesses in this row.
int Checker::check_row(std::int64_t first, int count, unsigned row) {
    const VectorOps& ops = round_->ends.ops();
    const Classes& classes = round_->space->classes();
    forget_oldest(rows_[row]);
    ops.gather_block(planes_->at(first), planes_->stride(), rows_[row].probes, row, marks_.data());
    for (int lane = 0; (lane = ops.next_gap(marks_.data(), lane)) < count;) {
        const std::int64_t heap = first + lane;
        const unsigned bit = std::countr_one(marks_[lane]);
        const unsigned wanted = classes.common_value(row * 8 + bit, heap) ^ classes.dropped_bit();
        const auto witness = find_witness(heap, static_cast<Value>(wanted));
        if (!witness) return lane;
        learn(*witness, first, heap, row);
        marks_[lane] |= 1 << bit;
    }
    return count;
}

std::optional<Checker::Witness> Checker::find_witness(std::int64_t heap, Value wanted) {
    const Moves& moves = round_->moves;
    if (wanted == 0 && std::binary_search(moves.leave_none.begin(), moves.leave_none.end(), heap))
        return Witness{.distance = heap};
    for (const auto take : moves.leave_one) {
        if (take >= heap) break;
        if (round_->ends[heap - take] == wanted) return Witness{.distance = take};
    }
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

std::optional<Checker::Witness> Checker::search_splits(std::int64_t heap, Value wanted, std::int64_t first,
                                                       std::int64_t last) const {
    const Ends& ends = round_->ends;
    for (const Split& split : round_->moves.splits) {
        const auto part = ends.find_split(heap - split.take, first, std::min(last, split.last_part(heap)),
                                          wanted, round_->budget);
        if (part) return Witness{split.take + *part, *part, ends.small_part(*part), split.unequal};
    }
    return std::nullopt;
}

std::optional<Checker::Witness> Checker::recall_deep(std::int64_t heap, Value wanted) {
    const auto found = std::find_if(deep_.begin(), deep_.end(), [&](const Witness& witness) {
        const std::int64_t other = heap - witness.distance;
        return other > witness.part && (round_->ends[other] ^ witness.value) == wanted;
    });
    if (found == deep_.end()) return std::nullopt;
    std::rotate(deep_.begin(), found, found + 1);
    return deep_.front();
}

void Checker::learn(const Witness& witness, std::int64_t first, std::int64_t heap, unsigned row) {
    const Classes& classes = round_->space->classes();
    const std::int64_t other = heap - witness.distance;
    if (witness.distance > planes_->window() || other < 1) return;
    // With a rare heap there, the move gives the planes' common heaps a common value, not a rare one.
    if (!classes.common(round_->ends[other], other)) return;
    // The one heap at which its parts would be equal must lie behind us.
    if (witness.unequal && witness.distance + witness.part >= round_->ends.stored()) return;

    const unsigned code = classes.code(witness.value);
    const Probe probe{static_cast<std::int32_t>(witness.distance), code / 8};
    rows_[row].probes[code % 8].push_back(probe);
    newest_[code % 8].push_back(probe);
    round_->ends.ops().gather_block(planes_->at(first), planes_->stride(), newest_, row, marks_.data());
    newest_[code % 8].clear();
}

void Checker::forget_oldest(Row& row) {
    constexpr unsigned lifetime = 64;
    for (std::size_t list = 0; list < row.probes.size(); ++list) {
        auto& probes = row.probes[list];
        row.wear[list] += probes.size();
        probes.erase(probes.begin(), probes.begin() + row.wear[list] / lifetime);
        row.wear[list] %= lifetime;
    }
}

}  // namespace grundy::detail::kernel
