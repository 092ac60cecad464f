#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "grundy/detail/evaluate/positions.hpp"
#include "grundy/detail/evaluate/search_call.hpp"
#include "grundy/types.hpp"

namespace grundy::detail {

/// The budget and the memory that one thread's lists of options share.
class OptionSpace {
public:
    explicit OptionSpace(Budget& budget) : budget_(budget) {}

    [[nodiscard]] Budget& budget() const { return budget_; }
    /// One of the lists has changed its size.
    void resize(std::uint64_t from, std::uint64_t to) {
        bytes_ += to - from;
        if (bytes_ <= covered_) return;
        held_.resize(budget_, static_cast<double>(bytes_), "the options of this search");
        covered_ = bytes_ + uncounted_bytes;
    }

private:
    /// So little is worth neither a refusal nor a visit to the ledger.
    static constexpr std::uint64_t uncounted_bytes = std::uint64_t{256} << 10;

    Budget& budget_;
    Holding held_;
    std::uint64_t bytes_ = 0;
    std::uint64_t covered_ = uncounted_bytes;
};

/// The options of one position. Each is a sum of parts and a Nim heap.
template <typename Position>
class OptionList {
public:
    /// `review`, if set, sees the list after every few options, and says whether it needs more.
    explicit OptionList(OptionSpace& space, std::function<bool()> review = {})
        : space_(&space), review_(std::move(review)) {}

    void add_part(Position part) {
        outside_bytes_ += outside_bytes(part);
        parts_.push_back(std::move(part));
    }
    /// For a part whose value a theorem gives.
    void add_heap(Nimber size) { heap_ ^= size; }
    /// Ends the option to which the parts and heaps since the last call belong. After it returns
    /// false, the rules need add no more.
    bool end_option() {
        ends_.push_back({parts_.size(), std::exchange(heap_, 0)});
        return ends_.size() % batch != 0 || end_batch(batch);
    }

    /// Adds several options, whose parts come one after another in `parts`, and returns as `end_option` does.
    template <typename HeapOf>
    bool add_options(const Position* parts, std::span<const std::size_t> ends, const HeapOf& heap_of) {
        const std::size_t first = ends_.size();
        ends_.resize(first + ends.size());
        for (std::size_t option = 0; option < ends.size(); ++option)
            ends_[first + option] = {parts_.size() + ends[option], heap_of(option)};
        parts_.insert(parts_.end(), parts, parts + ends.back());
        return end_batch(ends.size());
    }

    [[nodiscard]] Budget& budget() const { return space_->budget(); }
    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] Nimber heap(std::size_t option) const { return ends_[option].heap; }
    [[nodiscard]] std::span<const Position> all_parts() const { return parts_; }
    [[nodiscard]] std::size_t first_part(std::size_t option) const {
        return option == 0 ? 0 : ends_[option - 1].part;
    }
    [[nodiscard]] std::span<const Position> parts(std::size_t option) const {
        return all_parts().subspan(first_part(option), ends_[option].part - first_part(option));
    }

    void clear() {
        parts_.clear();
        ends_.clear();
        heap_ = 0;
        outside_bytes_ = 0;
        space_->resize(std::exchange(held_bytes_, 0), 0);
    }

private:
    /// Large enough that the table's cache misses overlap, and small enough to stop early.
    static constexpr std::size_t batch = 4;
    static constexpr std::uint64_t bookkeeping_bytes = 64;

    struct End {
        std::size_t part;
        Nimber heap;
    };

    bool end_batch(std::size_t options) {
        const std::uint64_t bytes = outside_bytes_ + (parts_.capacity() * sizeof(Position)) +
                                    ((parts_.size() + ends_.size()) * bookkeeping_bytes);
        space_->resize(std::exchange(held_bytes_, bytes), bytes);
        budget().tick(options * steps_per_option);
        return !review_ || review_();
    }

    OptionSpace* space_;
    std::function<bool()> review_;
    std::vector<Position> parts_;
    std::vector<End> ends_;
    Nimber heap_ = 0;
    std::uint64_t outside_bytes_ = 0;
    std::uint64_t held_bytes_ = 0;
};

}  // namespace grundy::detail
