#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <deque>
#include <mutex>
#include <vector>

#include "heap/kernel/round.hpp"
#include "heap/kernel/sieve.hpp"
#include "heap/kernel/split_sets.hpp"

namespace grundy::detail::kernel {

inline constexpr unsigned max_sieve_threads = 16;

/// The kernel for all that the planes do not serve: dense games, wide values, and frequent new rare heaps.
///
/// Any thread sieves a batch of heaps, a little ahead of the known values. The calling thread finishes the
/// batches in order. It never waits: a batch that is late, it sieves again itself.
template <typename Word>
class SieveKernel {
public:
    /// The values that a round follows, which leaves room for the next few records.
    [[nodiscard]] static unsigned limit_for(const ValueStore& store) {
        const auto greatest = static_cast<unsigned>(store.max());
        return (std::min(greatest + greatest / 32, value_bound(store) - 1) | 63) + 1;
    }

    [[nodiscard]] const SplitSets<Word>& sets() const { return sets_; }

    /// Returns the first heap that it left without a value. It stops after a value that it did not follow.
    [[nodiscard]] std::int64_t run(const RoundOf<Word>& round, unsigned limit, bool shares) {
        const unsigned threads = std::min(round.threads, max_sieve_threads);
        if (sieves_.size() < threads) sieves_.resize(threads);
        lead_ = threads == 1 ? 1 : 2 * threads + 1;
        while (std::ssize(slots_) < lead_) slots_.emplace_back();
        for (Slot& slot : slots_) slot.filled = -1;

        const Moves& moves = round.moves;
        if (singles_.empty() && moves.leave_one.size() > most_late_singles)
            for (const auto take : moves.leave_one) singles_.push_back({take, 0});
        if (round.space != nullptr) tabulate_common(round.space->classes().mask, limit);
        const SieveRound<Word> shared{round, std::span(moves.splits).first(shares ? 1 : moves.splits.size()),
                                      singles_, limit, common_};
        round_ = &shared;
        sets_.begin_round(shared);
        reached_ = round.ends.stored();
        finished_ = first_ = shares ? sets_.first_needed(moves, reached_) : reached_;
        unclaimed_ = 0;
        round.crew.run(
            threads,
            [&](const std::atomic<bool>& abandoned) {
                for (std::int64_t number = 0; !abandoned && finish_batch(number);)
                    if (++number % 16 == 0) round.budget.check();
            },
            [&](unsigned index) { return fill_next(sieves_[index]); });
        return reached_;
    }

private:
    static constexpr std::size_t most_late_singles = 32;

    struct alignas(64) Slot {
        std::mutex mutex;
        std::int64_t filled = -1;  // the number of the batch that it holds
        Batch batch;
    };

    [[nodiscard]] std::int64_t first_of(std::int64_t number) const { return first_ + number * batch_size; }

    void tabulate_common(unsigned mask, unsigned limit) {
        if (common_.size() == limit / 64 && tabulated_mask_ == mask) return;
        tabulated_mask_ = mask;
        common_.assign(limit / 64, 0);
        for (unsigned value = 0; value < limit; ++value)
            if (Classes{.mask = mask}.common(value, 0)) common_[value / 64] |= SetWord{1} << value % 64;
    }

    void fill(Sieve<Word>& sieve, Batch& batch, std::int64_t number, std::int64_t finished) const {
        batch.first = first_of(number);
        batch.size = static_cast<int>(std::min<std::int64_t>(batch_size, round_->end - batch.first));
        sieve.fill(*round_, batch, std::max(finished, round_->ends.stored()), depth_ / depth_unit,
                   batch.first < thorough_to_);
    }

    // False if the pipeline is full.
    bool fill_next(Sieve<Word>& sieve) {
        std::int64_t number = unclaimed_;
        if (first_of(number) >= std::min(round_->end, finished_ + lead_ * batch_size)) return false;
        if (!unclaimed_.compare_exchange_strong(number, number + 1)) return true;
        Slot& slot = slots_[number % lead_];
        const std::unique_lock lock(slot.mutex, std::try_to_lock);
        const std::int64_t finished = finished_;
        if (!lock.owns_lock() || finished > first_of(number)) return true;
        slot.filled = -1;
        fill(sieve, slot.batch, number, finished);
        slot.filled = number;
        return true;
    }

    // False if the round ends with it.
    bool finish_batch(std::int64_t number) {
        Slot& slot = slots_[number % lead_];
        for (bool may_wait = true;; may_wait = fill_next(sieves_[0])) {
            const std::unique_lock lock(slot.mutex, std::try_to_lock);
            if (lock.owns_lock() && slot.filled == number) return finish(slot.batch);
            if (!may_wait) break;
        }
        fill(sieves_[0], spare_, number, finished_);
        return finish(spare_);
    }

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
        finished_ = batch.first + batch.size;
        return reached_ < round_->end;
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
    std::deque<Slot> slots_;
    std::vector<Part> singles_;
    std::vector<SetWord> common_;
    unsigned tabulated_mask_ = 0;
    std::int64_t lead_ = 1;   // how many batches may be under way
    std::int64_t first_ = 0;  // the heap of batch 0, which is a stored one if its set is needed

    alignas(64) std::atomic<std::int64_t> finished_ = 0;
    std::atomic<std::int64_t> unclaimed_ = 0;
    std::atomic<std::int64_t> depth_ = 8 * depth_unit;  // of a sparse sweep, in fractions of a run
    std::atomic<std::int64_t> thorough_to_ = 0;

    alignas(64) std::int64_t reached_ = 0;
    SplitSets<Word> sets_;
    Batch spare_;
};

}  // namespace grundy::detail::kernel
