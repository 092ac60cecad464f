#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>

#include "core/crew.hpp"

namespace grundy::detail {

/// Shares work whose numbered pieces must be finished in order, but can be prepared a little ahead.
///
/// Any thread prepares a piece, and the calling thread finishes it. That thread never waits: a piece that is
/// late, it prepares again itself. So a busy machine slows the work only to its share of the cores.
template <typename Piece>
class Relay {
public:
    /// Prepares the piece `number` on the thread `index`. The first `finished` pieces are finished.
    using Prepare = std::function<void(Piece&, std::int64_t number, std::int64_t finished, unsigned index)>;
    /// Returns false to end the work.
    using Finish = std::function<bool(Piece&)>;

    /// How many pieces may be under way.
    [[nodiscard]] static constexpr std::int64_t lead_of(unsigned threads) {
        return threads == 1 ? 1 : 2 * std::int64_t{threads} + 1;
    }

    void run(Crew& crew, unsigned threads, std::int64_t count, const Prepare& prepare, const Finish& finish) {
        prepare_ = &prepare;
        count_ = count;
        lead_ = lead_of(threads);
        while (std::ssize(slots_) < lead_) slots_.emplace_back();
        for (Slot& slot : slots_) slot.prepared = -1;
        finished_ = unclaimed_ = 0;
        crew.run(
            threads,
            [&](const std::atomic<bool>& abandoned) {
                while (!abandoned && finished_ < count && finish_next(finish)) ++finished_;
            },
            [&](unsigned index) { return prepare_next(index); });
    }

private:
    struct alignas(64) Slot {
        std::mutex mutex;
        std::int64_t prepared = -1;  // the number of the piece that it holds
        Piece piece;
    };

    // False if no more may be under way.
    bool prepare_next(unsigned index) {
        std::int64_t number = unclaimed_;
        if (number >= count_ || number >= finished_ + lead_) return false;
        if (!unclaimed_.compare_exchange_strong(number, number + 1)) return true;
        Slot& slot = slots_[number % lead_];
        const std::unique_lock lock(slot.mutex, std::try_to_lock);
        const std::int64_t finished = finished_;
        if (!lock.owns_lock() || finished > number) return true;
        slot.prepared = -1;
        (*prepare_)(slot.piece, number, finished, index);
        slot.prepared = number;
        return true;
    }

    bool finish_next(const Finish& finish) {
        const std::int64_t number = finished_;
        Slot& slot = slots_[number % lead_];
        for (bool may_wait = true;; may_wait = prepare_next(0)) {
            const std::unique_lock lock(slot.mutex, std::try_to_lock);
            if (lock.owns_lock() && slot.prepared == number) return finish(slot.piece);
            if (!may_wait) break;
        }
        (*prepare_)(spare_, number, number, 0);
        return finish(spare_);
    }

    const Prepare* prepare_ = nullptr;
    std::int64_t count_ = 0;
    std::int64_t lead_ = 1;
    std::deque<Slot> slots_;
    alignas(64) std::atomic<std::int64_t> finished_ = 0;
    std::atomic<std::int64_t> unclaimed_ = 0;
    alignas(64) Piece spare_;
};

}  // namespace grundy::detail
