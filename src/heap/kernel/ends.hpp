#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>

#include "grundy/detail/core/budget.hpp"
#include "heap/kernel/split_ops.hpp"
#include "heap/kernel/value_store.hpp"
#include "heap/kernel/vector_ops.hpp"
#include "heap/kernel/zeroed_array.hpp"

namespace grundy::detail::kernel {

/// The two ends of a sequence, laid out for vector loads, in memory that does not grow with it.
///
///     store   0 1 2 3 . . . . . . . . . . . . . . . . . . . . . . size
///     head    . . . 3 2 1 0   (reversed)
///     tail                                    tail_begin . . . . . size . . . (this round's values)
///
/// A split pairs a small part in the head with a large part in the tail, and since the head is
/// reversed, the next split is one step down in both. Splits that miss either end are *deep*, and
/// are read from the store. A round of work writes to the tail, and `commit` stores what it checked.
template <typename Word>
class Ends {
public:
    /// Each end holds up to `limit` stored heaps, a power of two from 1024.
    explicit Ends(std::int64_t limit) : limit_(limit) {}

    /// The most heaps that one round may add. Both parts of a deep split are then in the store, and
    /// so is the smaller part of any split.
    [[nodiscard]] std::int64_t longest_round(const ValueStore& store) const {
        return std::min(store.size(), limit_) / 2;
    }

    /// Catches up with `store`, and makes room for the heaps below `end`, and a block more.
    void begin_round(ValueStore& store, std::int64_t end) {
        assert(size_ <= store.size() && end - store.size() <= longest_round(store));
        store_ = &store;
        bool reload = end + block > tail_begin_ + tail_capacity_;
        if (head_capacity_ < std::min(limit_, end)) {
            head_capacity_ =
                std::min(limit_, 4 * static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(end)));
            tail_capacity_ = 2 * head_capacity_;
            head_.reset(head_capacity_);
            tail_.reset(tail_capacity_);
            head_size_ = 0;
            reload = true;
        }
        if (reload) size_ = tail_begin_ = std::max<std::int64_t>(0, store.size() - limit_);
        store.read(size_, std::span(tail(size_), store.size() - size_));
        size_ = store.size();
        while (head_size_ < std::min(size_, head_capacity_)) {
            const std::int64_t count =
                std::min(values_per_read, std::min(size_, head_capacity_) - head_size_);
            read_reversed(head_size_, count, head(head_size_));
            head_size_ += count;
        }
    }

    /// Appends the tail's values below heap `end` to the store.
    void commit(std::int64_t end, const Budget& budget) {
        assert(size_ == store_->size() && end >= size_ && end <= tail_begin_ + tail_capacity_);
        store_->append(std::span(tail(size_), end - size_), budget);
        size_ = end;
    }

    /// The memory that it has written to.
    [[nodiscard]] std::int64_t bytes() const {
        return (head_size_ + std::min(size_, tail_capacity_)) * std::int64_t{sizeof(Word)};
    }
    [[nodiscard]] const VectorOps& ops() const { return ops_; }
    [[nodiscard]] const SplitOps<Word>& split_ops() const { return split_ops_; }
    [[nodiscard]] std::int64_t stored() const { return size_; }
    [[nodiscard]] std::int64_t tail_begin() const { return tail_begin_; }
    [[nodiscard]] Word* head(std::int64_t heap) const { return head_.data() + (head_capacity_ - 1 - heap); }
    [[nodiscard]] Word* tail(std::int64_t heap) const { return tail_.data() + (heap - tail_begin_); }

    /// G(heap), from wherever it is.
    [[nodiscard]] Word operator[](std::int64_t heap) const {
        return heap >= tail_begin_ ? *tail(heap) : small_part(heap);
    }
    /// The same for a stored heap that is likely to be in the head.
    [[nodiscard]] Word small_part(std::int64_t heap) const {
        return heap < head_size_ ? *head(heap) : static_cast<Word>((*store_)[heap]);
    }

    /// The values from heap `first` on, as many as `scratch` holds. Only those of the heaps from 0
    /// to `known - 1` are read; the others are 0.
    [[nodiscard]] const Word* view(std::int64_t first, std::int64_t known, std::span<Word> scratch) const {
        const std::int64_t end = first + std::ssize(scratch);
        if (first >= tail_begin_ && end <= known) return tail(first);
        if (first < 0 || end > known) std::fill(scratch.begin(), scratch.end(), 0);
        const std::int64_t from = std::max<std::int64_t>(first, 0);
        if (const std::int64_t to = std::min(end, tail_begin_); from < to)
            store_->read(from, scratch.subspan(from - first, to - from));
        for (std::int64_t heap = std::max(first, tail_begin_); heap < std::min(end, known); ++heap)
            scratch[heap - first] = *tail(heap);
        return scratch.data();
    }

    /// The values from the stored heap `last` down, as many as `scratch` holds.
    [[nodiscard]] const Word* view_down(std::int64_t last, std::span<Word> scratch) const {
        if (last < head_size_) return head(last);
        read_reversed(last + 1 - std::ssize(scratch), std::ssize(scratch), &scratch.back());
        return scratch.data();
    }

    /// The least `a` from `first` to `last` with G(a) ^ G(rest - a) == wanted, deep or not.
    [[nodiscard]] std::optional<std::int64_t> find_split(std::int64_t rest, std::int64_t first,
                                                         std::int64_t last, Word wanted,
                                                         Budget& budget) const {
        if (const std::int64_t count = std::min({last, head_size_ - 1, rest - tail_begin_}) - first + 1;
            count > 0) {
            const auto index = split_ops_.find_xor(head(first), tail(rest - first),
                                                   static_cast<std::ptrdiff_t>(count), wanted);
            if (index < count) return first + index;
            first += count;
        }
        std::array<Word, values_per_read> small;
        std::array<Word, values_per_read> large;
        for (; first <= last; first += values_per_read) {
            budget.check();
            const auto count = static_cast<std::ptrdiff_t>(std::min(values_per_read, last - first + 1));
            read_reversed(first, count, &small[count - 1]);
            store_->read(rest - first - (count - 1), std::span(large).first(count));
            const auto index = split_ops_.find_xor(&small[count - 1], &large[count - 1], count, wanted);
            if (index < count) return first + index;
        }
        return std::nullopt;
    }

private:
    static constexpr std::int64_t values_per_read = 8192 / sizeof(Word);

    // `to[-i] = G(first + i)`, for at most `values_per_read`.
    void read_reversed(std::int64_t first, std::int64_t count, Word* to) const {
        std::array<Word, values_per_read> buffer;
        store_->read(first, std::span(buffer).first(count));
        split_ops_.copy_reversed(buffer.data(), to, static_cast<std::ptrdiff_t>(count));
    }

    const VectorOps& ops_ = vector_ops();
    const SplitOps<Word>& split_ops_ = kernel::split_ops<Word>();
    ValueStore* store_ = nullptr;
    std::int64_t limit_;
    std::int64_t size_ = 0;

    ZeroedArray<Word> head_;
    std::int64_t head_capacity_ = 0;
    std::int64_t head_size_ = 0;

    ZeroedArray<Word> tail_;
    std::int64_t tail_capacity_ = 0;
    std::int64_t tail_begin_ = 0;
};

}  // namespace grundy::detail::kernel
