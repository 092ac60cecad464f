#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/relay.hpp"
#include "heap/kernel/heap_sets.hpp"
#include "heap/kernel/round.hpp"
#include "heap/kernel/sieve.hpp"

namespace grundy::detail::kernel {

inline constexpr unsigned max_sieve_threads = 16;

/// The kernel for all that the planes do not serve: dense games, wide values, and frequent new rare heaps.
///
/// Any thread sieves a batch of heaps, a little ahead of the known values. The calling thread finishes the
/// batches in order.
template <typename Word>
class SieveKernel {
public:
    /// The values that a round follows, which leaves room for the next few records.
    [[nodiscard]] static unsigned limit_for(const ValueStore& store) {
        const auto greatest = static_cast<unsigned>(store.max());
        return (std::min(greatest + greatest / 32, value_bound(store) - 1) | 63) + 1;
    }

    [[nodiscard]] const HeapSets<Word>& sets() const { return sets_; }

    /// Returns the first heap that it left without a value. It stops after a value that it did not follow.
    [[nodiscard]] std::int64_t run(const RoundOf<Word>& round, unsigned limit, bool shares) {
        const unsigned threads = std::min(round.threads, max_sieve_threads);
        if (sieves_.size() < threads) sieves_.resize(threads);

        const Moves& moves = round.moves;
        if (singles_.empty() && moves.leave_one.size() > most_late_singles)
            for (const auto take : moves.leave_one) singles_.push_back({take, 0});
        if (round.space != nullptr) tabulate_common(round.space->classes().mask, limit);
        const SieveRound<Word> shared{round, std::span(moves.splits).first(shares ? 1 : moves.splits.size()),
                                      singles_, limit, common_};
        round_ = &shared;
        sets_.begin_round(shared);
        reached_ = round.ends.stored();
        const std::int64_t first = shares ? sets_.first_needed(moves, reached_) : reached_;
        relay_.run(
            round.crew, threads, (round.end - first + batch_size - 1) / batch_size,
            [&](Batch& batch, std::int64_t number, std::int64_t finished, unsigned index) {
                batch.first = first + number * batch_size;
                batch.size = static_cast<int>(std::min<std::int64_t>(batch_size, round.end - batch.first));
                sieves_[index].fill(shared, batch,
                                    std::max(first + finished * batch_size, round.ends.stored()),
                                    depth_ / depth_unit, batch.first < thorough_to_);
            },
            [&](Batch& batch) { return finish(batch); });
        return reached_;
    }

private:
    static constexpr std::size_t most_late_singles = 32;

    void tabulate_common(unsigned mask, unsigned limit) {
        if (common_.size() == limit / 64 && tabulated_mask_ == mask) return;
        tabulated_mask_ = mask;
        common_.assign(limit / 64, 0);
        for (unsigned value = 0; value < limit; ++value)
            if (Classes{.mask = mask}.common(value, 0)) common_[value / 64] |= SetWord{1} << value % 64;
    }

    // False if the round ends with it.
    bool finish(Batch& batch) {
        for (int i = 0; i < batch.size; ++i) {
            sets_.add(batch, i);
            if (batch.first + i < reached_) continue;
            const unsigned value = sets_.mex(batch, i);
            assert(value <= round_->bound);
            *round_->ends.tail(reached_++) = static_cast<Word>(value);
            // Helpers must never meet a value that their marks have no room for.
            if (value >= std::min(round_->limit, round_->bound)) return false;
        }
        adapt_sweeps();
        if (batch.first / batch_size % 16 == 0) round_->budget.check();
        return true;
    }

    // A longer sweep leaves less to search. The searches are cheaper, but have only the one thread.
    void adapt_sweeps() {
        // For each heap and take, and weighed against swept splits.
        const std::int64_t searched = sets_.take_searched() * 2 * round_->threads / batch_size /
                                      std::max<std::int64_t>(std::ssize(round_->sieved), 1);
        if (round_->space == nullptr) {
            if (searched > 2 * reached_) thorough_to_ = reached_ + std::int64_t{32} * batch_size;
            return;
        }
        const std::int64_t depth = depth_;
        const std::int64_t swept = depth * run_length / depth_unit;
        const std::int64_t step = searched > 64 * swept ? depth : searched > swept ? depth / 16 : -depth / 16;
        depth_ = std::clamp(depth + step, depth_unit, reached_ + depth_unit);
    }

    static constexpr std::int64_t depth_unit = 256;

    const SieveRound<Word>* round_ = nullptr;
    std::deque<Sieve<Word>> sieves_;
    Relay<Batch> relay_;
    std::vector<Part> singles_;
    std::vector<SetWord> common_;
    unsigned tabulated_mask_ = 0;

    alignas(64) std::atomic<std::int64_t> depth_ =
        8 * depth_unit;  // of a sparse sweep, in fractions of a run
    std::atomic<std::int64_t> thorough_to_ = 0;

    alignas(64) std::int64_t reached_ = 0;
    HeapSets<Word> sets_;
};

}  // namespace grundy::detail::kernel
