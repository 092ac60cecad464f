#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "heap/kernel/round.hpp"
#include "heap/kernel/run_order.hpp"
#include "heap/kernel/zeroed_array.hpp"

namespace grundy::detail::kernel {

inline void strike(SetWord* missing, std::size_t value) {
    missing[value / 64] &= ~(SetWord{1} << value % 64);
}

/// The least value of the set from `from` on, or the end of the set if that is greater.
[[nodiscard]] inline unsigned least_from(std::span<const SetWord> set, unsigned from) {
    for (; from / 64 < set.size(); from = (from | 63) + 1)
        if (const SetWord bits = set[from / 64] >> from % 64; bits != 0) return from + std::countr_zero(bits);
    return from;
}

/// What all the sieves of one round share.
template <typename Word>
struct SieveRound : RoundOf<Word> {
    /// The takes whose splits go into the set of a heap.
    std::span<const Split> sieved;
    /// The moves that leave one heap, as parts of value 0. Empty if they are too few to be worth sieving.
    std::span<const Part> singles;
    /// Only the values below this are followed: a multiple of 64, above all stored values.
    unsigned limit;
    /// In a sparse round, the values that are common where the classes are not swapped.
    std::span<const SetWord> common;

    /// Whether the set of a heap serves later heaps too, for the takes that are not sieved.
    [[nodiscard]] bool shares() const { return sieved.size() < this->moves.splits.size(); }
    [[nodiscard]] std::size_t words() const { return limit / 64; }
    /// The words in which a set has room for any xor.
    [[nodiscard]] std::size_t stride() const { return std::max(this->bound, set_unit) / 64; }
};

/// For each of some consecutive heaps, the values that are missing among its moves. The *late* moves are
/// left out, whose large part is less than `distance` below the heap and may not have been known.
struct Batch {
    std::int64_t first = 0;
    int size = 0;
    std::int64_t distance = 0;
    std::vector<SetWord> splits;
    std::vector<SetWord> singles;
    /// The values from this one on have not met all splits that the sweep was to visit.
    std::array<unsigned, batch_size> swept_to{};

    [[nodiscard]] std::int64_t first_part(const Split& split) const {
        return std::max<std::int64_t>(distance - split.take, 1);
    }
};

/// Fills batches. Each thread has its own.
///
/// The first splits are marked one by one, which shows most values. Once few splits give a missing value,
/// the others go through a filter for those, a tile at a time, which all heaps of the batch use while it is
/// in the L1 cache.
///
/// With a sparse space, all splits with a rare part are marked first. That settles the common values, and
/// the sweep for the rare ones stops early.
template <typename Word>
class Sieve {
public:
    /// The values below heap `known` are final. A sparse sweep visits at most `depth` runs of each take. A
    /// dense one may leave open what is above the least missing value, unless it is to be `thorough`.
    void fill(const SieveRound<Word>& round, Batch& batch, std::int64_t known, std::int64_t depth,
              bool thorough) {
        round_ = &round;
        batch_ = &batch;
        known_ = known;
        batch.distance = batch.first + batch_size - known;
        make_room();
        if (!round.singles.empty()) sieve_singles();

        start(batch.splits);
        if (!round.singles.empty() && !round.shares()) batch.splits = batch.singles;
        order_.restart(round.space != nullptr ? depth : round.end);
        for (const Split& split : round.sieved)
            if (!order_.add(batch.first - split.take, batch.first_part(split))) strike_every_split(split);
        const auto runs = fetch(std::min(first_runs(), order_.size()));
        for (int leader = 0, team = round.space != nullptr ? ops().team : 1; leader < batch.size;
             leader += team) {
            if (round.space != nullptr)
                for (const Split& split : round.sieved)
                    mark_team(rare_parts(split), batch.first - split.take, leader);
            for (int i = 0; i < team; ++i) mark_and_collect(runs, leader + i, marks(i), batch.splits);
        }
        if (round.space != nullptr)
            for (const Split& split : round.sieved)
                strike_others(rare_parts(split), batch.first - split.take, batch.splits);
        exchange_common_values();
        sweep(std::ssize(runs), thorough || round.space != nullptr || round.shares());
        exchange_common_values();
    }

private:
    static constexpr std::int64_t most_runs = 256;

    [[nodiscard]] const SplitOps<Word>& ops() const { return round_->ends.split_ops(); }
    [[nodiscard]] Marks* marks(int member) const { return marks_.data() + member * marks_stride_; }
    [[nodiscard]] std::span<SetWord> set_of(std::vector<SetWord>& sets, int heap) const {
        return std::span(sets).subspan(heap * round_->stride(), round_->words());
    }

    // Marks from the limit on are never cleared, so a new limit needs new marks.
    void make_room() {
        if (marked_limit_ == round_->limit && marked_bound_ == round_->bound) return;
        // The padding keeps one value's marks for several heaps out of one cache set.
        constexpr std::ptrdiff_t padding = 144;
        marks_stride_ = static_cast<std::ptrdiff_t>(round_->bound) + padding;
        marks_.reset(std::int64_t{marks_stride_} * ops().team);
        marked_limit_ = round_->limit;
        marked_bound_ = round_->bound;
    }

    void start(std::vector<SetWord>& sets) const {
        sets.assign(batch_size * round_->stride(), 0);
        for (int i = 0; i < batch_size; ++i)
            std::fill_n(set_of(sets, i).begin(), round_->words(), ~SetWord{0});
    }

    void sieve_singles() {
        start(batch_->singles);
        const auto parts = parts_from(round_->singles, batch_->distance);
        for (int leader = 0; leader < batch_->size; leader += ops().team) {
            mark_team(parts, batch_->first, leader);
            for (int i = 0; i < ops().team; ++i) mark_and_collect({}, leader + i, marks(i), batch_->singles);
        }
        strike_others(parts, batch_->first, batch_->singles);
    }

    [[nodiscard]] std::span<const Part> rare_parts(const Split& split) const {
        return round_->space->rare_from(batch_->first_part(split));
    }

    // The parts that leave, of each rest of the batch, a heap in the tail.
    [[nodiscard]] std::size_t count_at_hand(std::span<const Part> parts, std::int64_t rest) const {
        const std::int64_t least_other = std::max<std::int64_t>(round_->ends.tail_begin(), 1);
        return parts.size() - parts_from(parts, rest - least_other + 1).size();
    }

    void mark_team(std::span<const Part> parts, std::int64_t rest, int leader) const {
        if (parts.size() > 4096) round_->budget.check();
        if (const auto count = count_at_hand(parts, rest); count != 0)
            ops().mark_parts(parts.first(count), round_->ends.tail(rest + leader), marks(0), marks_stride_);
    }

    // Those that `mark_team` leaves out.
    void strike_others(std::span<const Part> parts, std::int64_t rest, std::vector<SetWord>& sets) const {
        std::array<Word, batch_size> scratch;
        for (const Part& part : parts.subspan(count_at_hand(parts, rest))) {
            const std::int64_t other = rest - part.heap;
            if (other + batch_->size <= 1) break;
            const Word* const others = round_->ends.view(other, known_, scratch);
            for (auto i = static_cast<int>(std::max<std::int64_t>(1 - other, 0)); i < batch_->size; ++i)
                strike(set_of(sets, i).data(), part.value ^ others[i]);
        }
    }

    void strike_every_split(const Split& split) const {
        for (int i = 0; i < batch_->size; ++i) {
            const std::int64_t rest = batch_->first + i - split.take;
            for (std::int64_t part = batch_->first_part(split); part <= rest / 2; ++part)
                strike(set_of(batch_->splits, i).data(), round_->ends[part] ^ round_->ends[rest - part]);
        }
    }

    void mark_and_collect(std::span<const SplitRun<Word>> runs, int heap, Marks* marks,
                          std::vector<SetWord>& sets) const {
        if (heap < batch_->size) ops().mark_runs(runs, heap, marks);
        ops().collect(marks, set_of(sets, heap));
    }

    // About so many that the filter then costs less than marking.
    [[nodiscard]] std::int64_t first_runs() const {
        if (ops().sift == nullptr) return most_runs;
        const double share = round_->space != nullptr ? 0.2 : 0.3;
        return static_cast<std::int64_t>(round_->limit * ops().hit_cost * share / run_length) + 1;
    }

    // The next runs of the order. They are valid until the next call.
    [[nodiscard]] std::span<const SplitRun<Word>> fetch(std::int64_t count) {
        if (deep_.data() == nullptr) deep_.reset(most_runs * (run_length + large_length));
        std::int64_t size = 0;
        for (Word* scratch = deep_.data(); size < std::min(count, most_runs); ++size) {
            const auto run = order_.next();
            runs_[size] = {
                round_->ends.view_down(run.last_part, {scratch, run_length}),
                round_->ends.view(run.rest - run.last_part, known_, {scratch + run_length, large_length})};
            scratch += run_length + large_length;
        }
        unchecked_runs_ += size;
        if (unchecked_runs_ > 4096) {
            unchecked_runs_ = 0;
            round_->budget.check();
        }
        return std::span(runs_).first(size);
    }

    // A sweep would find no common value, so the filter is spared them: they are set aside, and then put
    // back.
    void exchange_common_values() {
        if (round_->space == nullptr) return;
        aside_.resize(batch_size * round_->stride());
        for (int i = 0; i < batch_->size; ++i) {
            const SetWord flip = round_->space->classes().swapped(batch_->first + i) ? ~SetWord{0} : 0;
            const auto set = set_of(batch_->splits, i);
            const auto aside = set_of(aside_, i);
            for (std::size_t word = 0; word < set.size(); ++word) {
                const SetWord common = set[word] & (round_->common[word] ^ flip);
                set[word] ^= common ^ std::exchange(aside[word], common);
            }
        }
    }

    // Takes the cheaper way for each stretch. The stretches grow, as the sets change ever more slowly.
    void sweep(std::int64_t done, bool thorough) {
        const bool lowest_first =
            !thorough && ops().sift != nullptr && ops().sift_cost(set_of(batch_->splits, 0), true) < 0.6;
        open_.clear();
        due_.fill(0);
        for (int i = 0; i < batch_->size; ++i) {
            open_.push_back({set_of(batch_->splits, i).data(), i, lowest_first ? 0 : round_->limit});
            joined_[i].clear();
            due_[i] = order_.size();
            batch_->swept_to[i] = round_->limit;
        }
        double hit_rate = 0;
        for (std::int64_t left = order_.size() - done; left > 0 && !open_.empty(); left = close_sets(done)) {
            const double cost = ops().sift == nullptr
                                    ? most_runs
                                    : hit_rate * ops().hit_cost +
                                          ops().sift_cost({open_[0].missing, round_->words()}, lowest_first);
            const bool sifts = cost < 1;
            // The dearer the filter, the longer until it is worth another thought.
            const auto marked = static_cast<std::int64_t>(static_cast<double>(done) * (cost - 0.5)) + 1;
            const auto runs =
                fetch(std::min(left, sifts ? std::min<std::int64_t>(done / 2 + 2, Tile::max_runs) : marked));
            hit_rate = 0;
            if (sifts)
                hit_rate = static_cast<double>(ops().sift(runs, open_, round_->limit, lowest_first, tile_)) /
                           static_cast<double>(runs.size() * run_length * open_.size());
            for (const SiftedSet& set : open_) {
                if (!sifts) mark_and_collect(runs, set.shift, marks(0), batch_->splits);
                auto& joined = joined_[set.shift];
                if (joined.empty() || joined.back().value < set.frontier)
                    joined.push_back({set.frontier, joined.empty() ? 0 : done});
            }
            done += std::ssize(runs);
        }
    }

    // Ends the sweep of each heap whose least missing value has met every run. Returns how many more runs the
    // others need, if they keep theirs.
    std::int64_t close_sets(std::int64_t done) {
        std::erase_if(open_, [&](const SiftedSet& set) {
            if (done < due_[set.shift]) return false;
            const unsigned least = least_from({set.missing, round_->words()}, 0);
            std::int64_t since = done;
            unsigned swept_to = 0;
            for (const Frontier& frontier : joined_[set.shift]) {
                if (frontier.since + order_.size() <= done) swept_to = frontier.value;
                if (least < frontier.value) since = std::min(since, frontier.since);
            }
            batch_->swept_to[set.shift] = std::min(swept_to, round_->limit);
            const bool closed = least < swept_to || least == round_->limit;
            due_[set.shift] = closed ? 0 : since + order_.size();
            return closed;
        });
        return *std::max_element(due_.begin(), due_.end()) - done;
    }

    // The values below `value` have been looked for since so many runs were done.
    struct Frontier {
        unsigned value;
        std::int64_t since;
    };

    Tile tile_{};
    const SieveRound<Word>* round_ = nullptr;
    Batch* batch_ = nullptr;
    std::int64_t known_ = 0;

    RunOrder order_;
    std::array<SplitRun<Word>, most_runs> runs_;
    ZeroedArray<Word> deep_;  // the values of the runs that are not in the ends
    std::int64_t unchecked_runs_ = 0;

    ZeroedArray<Marks> marks_;  // for each heap of a team; clear between uses
    std::ptrdiff_t marks_stride_ = 0;
    unsigned marked_limit_ = 0;
    unsigned marked_bound_ = 0;
    std::vector<SetWord> aside_;
    std::vector<SiftedSet> open_;                           // of the heaps whose sweep goes on
    std::array<std::vector<Frontier>, batch_size> joined_;  // ascending
    std::array<std::int64_t, batch_size> due_{};            // the runs before which each cannot end
};

}  // namespace grundy::detail::kernel
