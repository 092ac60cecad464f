#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "grundy/detail/evaluate/positions.hpp"
#include "grundy/detail/evaluate/search_race.hpp"
#include "grundy/types.hpp"

namespace grundy::detail {

/// What is proven of one position's value, in one word:
///
///     | 63: stored | 62: exact | 61..56: effort | 55..48: tag | 47..0: the value, or a set of non-values |
///
/// The effort is the logarithm of what the proof cost. The tag is a byte of the position's hash.
class Knowledge {
public:
    /// Only values below this can be ruled out one by one.
    static constexpr Nimber set_size = 48;
    static constexpr unsigned efforts = 64;

    Knowledge() = default;
    explicit Knowledge(std::uint64_t word) : word_(word) {}
    static Knowledge exactly(Nimber value) { return Knowledge(exact_bit | value); }
    static Knowledge none_of(std::uint64_t set) { return Knowledge(set & payload_mask); }

    [[nodiscard]] std::uint64_t word() const { return word_; }
    [[nodiscard]] bool is_exact() const { return (word_ & exact_bit) != 0; }
    [[nodiscard]] Nimber value() const { return word_ & payload_mask; }
    [[nodiscard]] bool rules_out(Nimber value) const {
        return is_exact() ? value != this->value() : value < set_size && ((word_ >> value) & 1) != 0;
    }
    [[nodiscard]] bool implies(Knowledge other) const {
        return is_exact() || (!other.is_exact() && (other.non_values() & ~non_values()) == 0);
    }
    [[nodiscard]] bool decides(Nimber value) const { return is_exact() || rules_out(value); }
    /// Of knowledge that is not exact.
    [[nodiscard]] std::uint64_t non_values() const { return word_ & payload_mask; }

    [[nodiscard]] unsigned effort() const { return static_cast<unsigned>(word_ >> effort_shift) % efforts; }
    [[nodiscard]] Knowledge with_effort(unsigned effort) const {
        return Knowledge((word_ & ~effort_mask) | (std::uint64_t{effort % efforts} << effort_shift));
    }

    [[nodiscard]] bool is_stored() const { return (word_ & stored_bit) != 0; }
    [[nodiscard]] bool has_tag(std::uint64_t hash) const { return (word_ & label_mask) == label(hash); }
    [[nodiscard]] Knowledge stored_under(std::uint64_t hash) const {
        return Knowledge((word_ & ~label_mask) | label(hash));
    }

    [[nodiscard]] Knowledge joined_with(Knowledge other) const {
        const std::uint64_t either = is_exact()         ? word_
                                     : other.is_exact() ? other.word_
                                                        : word_ | other.word_;
        return Knowledge(either).with_effort(std::max(effort(), other.effort()));
    }

private:
    static constexpr unsigned effort_shift = 56;
    static constexpr std::uint64_t stored_bit = std::uint64_t{1} << 63;
    static constexpr std::uint64_t exact_bit = std::uint64_t{1} << 62;
    static constexpr std::uint64_t effort_mask = std::uint64_t{efforts - 1} << effort_shift;
    static constexpr std::uint64_t label_mask = stored_bit | (std::uint64_t{0xFF} << set_size);
    static constexpr std::uint64_t payload_mask = (std::uint64_t{1} << set_size) - 1;

    static std::uint64_t label(std::uint64_t hash) { return stored_bit | ((hash & 0xFF) << set_size); }

    std::uint64_t word_ = 0;
};

/// What a game's own method has proven of a position, and how many positions it searched for that.
struct Settled {
    Knowledge known;
    std::uint64_t positions = 0;
};

/// The transposition table. It keeps whole positions, so it may forget one but never mistakes one.
///
/// `find` and `learn` take no lock: a slot's position is written once, before its word says so, and
/// the word then only gains knowledge. Slots move only in `make_room`, while no other thread is here.
template <typename Position>
class SearchTable {
public:
    SearchTable() { allocate(least_slots); }

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

    /// False for most positions whose value is not here. It reads far less memory than `find`.
    [[nodiscard]] bool may_have_value(std::uint64_t hash) const {
        return ((marks_[home(hash) / slots_per_mark].load(std::memory_order_relaxed) >> (hash % 64)) & 1) !=
               0;
    }

    [[nodiscard]] Knowledge find(const Position& position, std::uint64_t hash) const {
        for (std::size_t index = home(hash);; index = after(index)) {
            const Knowledge known(slots_[index].word.load(std::memory_order_acquire));
            if (known.has_tag(hash) && slots_[index].position == position) return known;
            if (known.word() == vacant) return {};
        }
    }

    void learn(const Position& position, std::uint64_t hash, Knowledge fact) {
        fact = fact.stored_under(hash);
        if (fact.is_exact())
            marks_[home(hash) / slots_per_mark].fetch_or(mark_of(hash), std::memory_order_relaxed);
        for (std::size_t index = home(hash);; index = after(index)) {
            Slot& slot = slots_[index];
            std::uint64_t word = slot.word.load(std::memory_order_acquire);
            if (word == vacant) {
                if (!reserve_slot()) return;
                if (slot.word.compare_exchange_strong(word, claimed)) return fill(slot, position, fact);
                --count_;
            }
            // A slot that is only claimed is passed. Two slots for one position waste room, no more.
            if (!Knowledge(word).has_tag(hash) || !(slot.position == position)) continue;
            while (!slot.word.compare_exchange_weak(word, Knowledge(word).joined_with(fact).word())) {
            }
            return;
        }
    }

    [[nodiscard]] bool is_crowded() const { return crowded_.load(std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t size() const { return count_; }
    [[nodiscard]] std::uint64_t bytes() const { return (slots_.size() * sizeof(Slot)) + outside_; }

    /// Lets it grow to half of the memory that is left, which leaves the rest to the options in hand and to
    /// the next part of a sum. A table that does not fit in this job is emptied.
    void allow(const Budget& budget) {
        const std::uint64_t room = held_.room(budget);
        allowed_ = std::max({room / 2, std::min(allowed_, room - (room / 8)), uncounted_bytes});
        if (slots_.size() * sizeof(Slot) > allowed_ || !held_.try_resize(budget, counted(bytes()))) {
            allocate(least_slots);
            count_ = outside_ = 0;
            held_.release();
        }
        if (bytes() > allowed_) crowded_ = true;
    }

    /// Enters what its positions have taken since the last time. One thread at a time may call it.
    void account(const Budget& budget) { held_.resize(budget, counted(bytes()), "the table of this search"); }

    /// Grows at once for `count` more positions, which hold `outside` bytes, and returns how many of them
    /// fit. Positions that come in the order of their hashes would pile up in a table that grew by steps.
    template <typename Hash>
    [[nodiscard]] std::uint64_t reserve(std::uint64_t count, std::uint64_t outside, const Hash& hash_of,
                                        const Budget& budget) {
        if (count == 0) return 0;
        allow(budget);
        const std::uint64_t spare = allowed_ - std::min(allowed_, bytes());
        const std::uint64_t outside_each = (outside + count - 1) / count;
        const std::uint64_t fitting = std::min(count, spare / ((2 * sizeof(Slot)) + outside_each));
        const std::uint64_t wanted =
            std::min({3 * (count_ + fitting), (spare - (fitting * outside_each)) / sizeof(Slot), most_slots});
        if (wanted > slot_count_) grow(wanted, hash_of, budget);
        const std::uint64_t half = slot_count_ / 2;
        crowded_ = count_ > half;
        return std::min(count, half - std::min(half, size()));
    }

    /// Grows if memory allows, and otherwise forgets the positions that were cheapest to prove.
    template <typename Hash>
    void make_room(const Hash& hash_of, const Budget& budget) {
        const std::uint64_t slots = slots_.size();
        const std::uint64_t room = held_.room(budget) + uncounted_bytes;
        // What the positions hold outside grows with the slots; and the old slots must fit beside the new.
        const auto in_proportion = static_cast<std::uint64_t>(
            static_cast<double>(slots) * static_cast<double>(allowed_) / static_cast<double>(bytes()));
        const std::uint64_t wanted = std::min({slots * (slots < slots_of_large_table ? 4 : 2), in_proportion,
                                               (room - std::min(room, bytes())) / sizeof(Slot), most_slots});
        if (wanted <= slots + (slots / 4) || !grow(wanted, hash_of, budget)) forget_half(hash_of);
        crowded_ = false;
    }

    /// Visits each position with its knowledge. Other threads may `learn` meanwhile.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (const Slot& slot : slots_)
            if (const Knowledge known(slot.word.load(std::memory_order_acquire)); known.is_stored())
                visit(slot.position, known);
    }

private:
    static constexpr std::uint64_t vacant = 0;
    static constexpr std::uint64_t claimed = 1;
    static constexpr std::size_t slots_per_mark = 64;
    static constexpr std::size_t least_slots = 1024;
    static constexpr std::uint64_t slots_of_large_table = std::uint64_t{1} << 22;
    static constexpr std::uint64_t most_slots = (std::uint64_t{1} << 32) - 1;

    struct Slot {
        Slot() = default;
        Slot(Slot&& other) noexcept : word(other.word.load()), position(std::move(other.position)) {}

        std::atomic<std::uint64_t> word = vacant;
        Position position{};
    };

    using Slots = std::vector<Slot, LargePages<Slot>>;
    using Marks = std::vector<std::atomic<std::uint64_t>>;

    /// The least table is there under any limit.
    static constexpr std::uint64_t uncounted_bytes = 2 * least_slots * sizeof(Slot);
    static double counted(std::uint64_t size) {
        return static_cast<double>(size - std::min(size, uncounted_bytes));
    }

    template <typename Hash>
    bool grow(std::uint64_t count, const Hash& hash_of, const Budget& budget) {
        if (!held_.try_resize(budget, counted(bytes() + (count * sizeof(Slot))))) return false;
        for (Slot& slot : allocate(static_cast<std::size_t>(count))) reinsert(slot, hash_of);
        account(budget);
        return true;
    }

    [[nodiscard]] std::size_t home(std::uint64_t hash) const {
        return static_cast<std::size_t>(((hash >> 32) * slot_count_) >> 32);
    }
    static std::uint64_t mark_of(std::uint64_t hash) { return std::uint64_t{1} << (hash % 64); }
    [[nodiscard]] std::size_t after(std::size_t index) const {
        return index + 1 == slot_count_ ? 0 : index + 1;
    }

    // Returns the old slots.
    Slots allocate(std::size_t count) {
        Slots fresh(count);
        marks_ = Marks((count / slots_per_mark) + 1);
        slot_count_ = count;
        return std::exchange(slots_, std::move(fresh));
    }

    // Some slots always stay vacant, so that every probe ends.
    bool reserve_slot() {
        const std::uint64_t count = ++count_;
        if (count > slot_count_ / 2) crowded_ = true;
        if (count <= slot_count_ - (slot_count_ / 8)) return true;
        --count_;
        return false;
    }

    void fill(Slot& slot, const Position& position, Knowledge fact) {
        slot.position = position;
        slot.word.store(fact.word(), std::memory_order_release);
        if (const std::uint64_t extra = outside_bytes(position); extra > 0) {
            outside_ += extra;
            if (bytes() > allowed_) crowded_ = true;
        }
    }

    template <typename Hash>
    void reinsert(Slot& slot, const Hash& hash_of) {
        const std::uint64_t word = slot.word.load(std::memory_order_relaxed);
        slot.word.store(vacant, std::memory_order_relaxed);
        if (!Knowledge(word).is_stored()) return;
        const std::uint64_t hash = hash_of(slot.position);
        std::size_t index = home(hash);
        if (Knowledge(word).is_exact()) {
            auto& marks = marks_[index / slots_per_mark];
            marks.store(marks.load(std::memory_order_relaxed) | mark_of(hash), std::memory_order_relaxed);
        }
        while (slots_[index].word.load(std::memory_order_relaxed) != vacant) index = after(index);
        if (&slots_[index] != &slot) std::swap(slots_[index].position, slot.position);
        slots_[index].word.store(word, std::memory_order_relaxed);
    }

    template <typename Hash>
    void forget_half(const Hash& hash_of) {
        std::array<std::uint64_t, Knowledge::efforts> by_effort{};
        for_each([&](const Position&, Knowledge known) { ++by_effort[known.effort()]; });
        std::uint64_t surplus = count_ / 2;
        unsigned last_effort = 0;
        while (last_effort + 1 < by_effort.size() && by_effort[last_effort] < surplus)
            surplus -= by_effort[last_effort++];

        for (auto& marks : marks_) marks.store(0, std::memory_order_relaxed);
        // From a vacant slot on, each position that stays can only move back towards its home.
        std::size_t index = 0;
        while (slots_[index].word != vacant) ++index;
        std::uint64_t due = 0;
        for (std::size_t step = 0; step < slot_count_; ++step, index = after(index)) {
            Slot& slot = slots_[index];
            const Knowledge known(slot.word.load(std::memory_order_relaxed));
            // Those of the last effort go at an even rate, so that no stretch of the table stays full.
            if (known.is_stored() && known.effort() == last_effort) due += surplus;
            if (known.is_stored() && (known.effort() < last_effort || due >= by_effort[last_effort])) {
                if (known.effort() == last_effort) due -= by_effort[last_effort];
                forget(slot);
            }
            reinsert(slot, hash_of);
        }
    }

    void forget(Slot& slot) {
        --count_;
        outside_ -= outside_bytes(slot.position);
        Position empty{};
        std::swap(slot.position, empty);
        slot.word.store(vacant, std::memory_order_relaxed);
    }

    Slots slots_;
    Marks marks_;  ///< a bit for each position whose value is known, by its home and its hash
    std::uint64_t slot_count_ = 0;
    std::uint64_t allowed_ = 0;
    Holding held_;
    std::atomic<bool> crowded_ = false;
    // Every thread writes these, so they keep off the cache line of the fields above.
    alignas(64) std::atomic<std::uint64_t> count_ = 0;
    std::atomic<std::uint64_t> outside_ = 0;
};

}  // namespace grundy::detail
