#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "heap/kernel/sieve.hpp"

namespace grundy::detail::kernel {

/// Completes the sets of a batch with their late moves, heap by heap, and finds each mex.
///
/// Every take that leaves m counters gives the same splits. So only the least take need be sieved: the set
/// of heap n for a take that is greater by d is the set of heap n - d for the least. The recent sets are
/// kept for that, unless they would not fit; then all takes are sieved into one set.
template <typename Word>
class HeapSets {
public:
    /// How many sets a heap needs, if the takes share them.
    [[nodiscard]] static std::int64_t span_of(const Moves& moves) {
        return moves.splits.empty() ? 1 : moves.splits.back().take - moves.splits.front().take + 1;
    }
    /// The memory of those.
    [[nodiscard]] static double bytes(const Moves& moves, unsigned bound) {
        return static_cast<double>(std::bit_ceil<std::uint64_t>(span_of(moves))) *
               (sizeof(Set) + 16 + bound / 8.0);
    }
    /// The first heap whose set is still to be made, if the takes share them from heap `stored` on.
    [[nodiscard]] std::int64_t first_needed(const Moves& moves, std::int64_t stored) const {
        return std::max(kept_to_, stored - span_of(moves) + 1);
    }
    [[nodiscard]] bool has_shared() const { return !kept_.empty(); }

    void begin_round(const SieveRound<Word>& round) {
        round_ = &round;
        const auto& splits = round.moves.splits;
        shares_ = round.shares();
        if (shares_) kept_.resize(std::bit_ceil<std::uint64_t>(span_of(round.moves)));
        any_unequal_ =
            std::any_of(splits.begin(), splits.end(), [](const Split& split) { return split.unequal; });
        fresh_.clear();
        missing_.resize(round.stride());
    }

    /// Completes the set of a batch's heap `index`. All smaller heaps must have their values and sets.
    void add(Batch& batch, int index) {
        const Ends<Word>& ends = round_->ends;
        const std::int64_t heap = batch.first + index;
        SetWord* const missing = &batch.splits[index * round_->stride()];
        for (const Split& split : round_->sieved) {
            const std::int64_t rest = heap - split.take;
            if (rest < 2) break;
            for (std::int64_t part = std::min(batch.first_part(split) - 1, rest / 2); part > 0; --part)
                strike(missing, *ends.head(part) ^ *ends.tail(rest - part));
            for (const Part& rare : fresh_)
                if (rare.heap < rest) strike(missing, rare.value ^ *ends.head(rest - rare.heap));
        }
        // The sieve does not skip equal parts.
        if (any_unequal_) missing[0] |= 1;
        Set& set = set_of(heap, 0);
        set.missing.assign(missing, missing + round_->words());
        set.swept_to = batch.swept_to[index];
        set.classes = round_->space != nullptr ? round_->space->classes() : Classes{};
        if (shares_) kept_to_ = heap + 1;
    }

    /// The value of that heap, once its set is added.
    [[nodiscard]] unsigned mex(const Batch& batch, int index) {
        const std::int64_t heap = batch.first + index;
        gather_missing(batch, index);
        unsigned value = least_from({missing_.data(), round_->words()}, 0);
        // Where searches come to cost what every split would, no more are needed below the limit.
        const std::int64_t most =
            searched_ + searches_per_strike * heap / 2 * std::ssize(round_->moves.splits);
        for (unsigned sure_to = 0; value >= sure_to && value < round_->bound && find_witness(heap, value);) {
            if (searched_ > most && sure_to == 0 && value != 0) {
                strike_every_split(heap);
                sure_to = round_->limit;
            }
            value = least_from({missing_.data(), round_->words()}, value + 1);
        }
        if (round_->space != nullptr && !round_->space->classes().common(value, heap))
            fresh_.push_back({heap, value});
        return value;
    }

    /// About how many splits were searched, since the last call, for values that a sweep left open.
    [[nodiscard]] std::int64_t take_searched() { return std::exchange(searched_, 0); }

private:
    /// The values that no split was seen to give. Those past its end were not followed.
    struct Set {
        std::vector<SetWord> missing;
        unsigned swept_to = 0;  // only those below it are sure to be absent,
        Classes classes;        // and with a mask only the common ones
    };

    [[nodiscard]] Set& set_of(std::int64_t heap, std::int64_t more_taken) {
        return shares_ ? kept_[(heap - more_taken) & (kept_.size() - 1)] : only_;
    }

    void gather_missing(const Batch& batch, int index) {
        const Moves& moves = round_->moves;
        const std::int64_t heap = batch.first + index;
        const bool sieved = !round_->singles.empty();
        if (sieved)
            std::copy_n(&batch.singles[index * round_->stride()], round_->words(), missing_.begin());
        else
            std::fill_n(missing_.begin(), round_->words(), ~SetWord{0});
        for (const auto take : moves.leave_one) {
            if (take >= heap || (sieved && take >= batch.distance)) break;
            strike(missing_.data(), round_->ends[heap - take]);
        }
        if (std::binary_search(moves.leave_none.begin(), moves.leave_none.end(), heap))
            strike(missing_.data(), 0);
        for (const Split& split : moves.splits) {
            if (heap - split.take < 2) break;
            round_->ends.split_ops().intersect(missing_.data(),
                                               set_of(heap, split.take - moves.splits.front().take).missing);
            if (!shares_) break;
        }
    }

    [[nodiscard]] bool is_settled(const Set& set, std::int64_t heap, unsigned value) const {
        if (value >= set.swept_to || (value == 0 && any_unequal_)) return false;
        return set.classes.mask == 0 || set.classes.common(value, heap);
    }

    // Searches the takes whose sets leave `value` open. They go deeper together, since any one of them may
    // have no witness at all.
    [[nodiscard]] bool find_witness(std::int64_t heap, unsigned value) {
        const auto& splits = round_->moves.splits;
        std::int64_t searched = 0;
        for (std::int64_t first = 1, length = 1024;; first += length, length *= 2) {
            const std::int64_t before = searched;
            for (const Split& split : splits) {
                if (heap - split.take < 2 * first) break;
                const std::int64_t more_taken = split.take - splits.front().take;
                if (is_settled(set_of(heap, more_taken), shares_ ? heap - more_taken : heap, value)) continue;
                const std::int64_t last = std::min(first + length - 1, split.last_part(heap));
                const auto part = round_->ends.find_split(heap - split.take, first, last,
                                                          static_cast<Word>(value), round_->budget);
                searched += part.value_or(last) - first + 2;
                if (!part) continue;
                if (value != 0) searched_ += searched + start_of_search;
                return true;
            }
            if (searched == before) return false;
            if (searched > 1 << 22) round_->budget.check();
        }
    }

    void strike_every_split(std::int64_t heap) {
        std::array<Word, run_length> small;
        std::array<Word, run_length> large;
        for (const Split& split : round_->moves.splits) {
            round_->budget.check();
            for (std::int64_t last = split.last_part(heap); last > 0; last -= run_length) {
                const auto count = static_cast<std::size_t>(std::min<std::int64_t>(last, run_length));
                const Word* const smalls = round_->ends.view_down(last, {small.data(), count});
                const Word* const larges =
                    round_->ends.view(heap - split.take - last, heap, {large.data(), count});
                for (std::size_t i = 0; i < count; ++i) strike(missing_.data(), smalls[i] ^ larges[i]);
            }
        }
    }

    static constexpr std::int64_t start_of_search = 1000;  // in splits
    static constexpr std::int64_t searches_per_strike = 8;

    const SieveRound<Word>* round_ = nullptr;
    bool shares_ = false;
    bool any_unequal_ = false;
    std::vector<Set> kept_;  // by the low bits of the heap
    std::int64_t kept_to_ = 0;
    Set only_;
    std::vector<Part> fresh_;  // the rare heaps that this round found
    std::vector<SetWord> missing_;
    std::int64_t searched_ = 0;
};

}  // namespace grundy::detail::kernel
