#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "heap/kernel/split_ops.hpp"

namespace grundy::detail::kernel {

/// The order in which a sweep visits the splits of a batch. The takes have a run each in turn, and
/// after the last run it starts again. The first
/// runs of a take are scattered, since neighbouring splits give much the same values.
class RunOrder {
public:
    /// The splits of the rests from `rest` on whose small part is one of a run that ends with `last_part`.
    struct Run {
        std::int64_t rest = 0;
        std::int64_t last_part = 0;
    };

    /// Starts afresh, for at most `depth` runs of each take.
    void restart(std::int64_t depth) {
        depth_ = depth;
        takes_.clear();
        index_ = longest_ = size_ = 0;
        next_ = 0;
    }

    /// Adds the splits with a small part from `first_part` to at least the middle of each rest of the batch.
    /// False, and adds none, if they would not fill a run.
    [[nodiscard]] bool add(std::int64_t rest, std::int64_t first_part) {
        const std::int64_t last_part = (rest + batch_size - 1) / 2;
        if (last_part - first_part + 1 < run_length) return false;
        const std::int64_t runs = (last_part - first_part) / run_length + 1;
        const std::int64_t scattered = std::min({runs, most_scattered, std::min(depth_, runs) * spread});
        auto golden_step = static_cast<std::int64_t>(0.618 * static_cast<double>(scattered));
        while (std::gcd(golden_step, scattered) != 1) ++golden_step;
        takes_.push_back({rest, first_part, last_part, runs, scattered, golden_step});
        longest_ = std::max(longest_, std::min(runs, depth_));
        size_ += std::min(runs, depth_);
        return true;
    }

    /// The runs of one turn.
    [[nodiscard]] std::int64_t size() const { return size_; }

    [[nodiscard]] Run next() {
        for (;;) {
            Take& take = takes_[next_];
            std::int64_t index = index_;
            if (++next_ == takes_.size()) {
                next_ = 0;
                if (++index_ == longest_) index_ = 0;
            }
            if (index >= take.runs) continue;
            if (index < take.scattered) {
                take.place = index == 0 ? 0 : take.place + take.step;
                take.place -= take.place < take.scattered ? 0 : take.scattered;
                index = take.place;
            }
            return {take.rest, std::min(take.first_part + (index + 1) * run_length - 1, take.last_part)};
        }
    }

private:
    static constexpr std::int64_t most_scattered = 512;  // as many as stay in the L2 cache
    static constexpr std::int64_t spread = 6;            // a short sweep samples so many times its length

    struct Take {
        std::int64_t rest;
        std::int64_t first_part;
        std::int64_t last_part;
        std::int64_t runs;
        std::int64_t scattered;
        std::int64_t step;
        std::int64_t place = 0;
    };

    std::vector<Take> takes_;
    std::int64_t depth_ = 0;
    std::int64_t size_ = 0;
    std::int64_t longest_ = 0;
    std::int64_t index_ = 0;  // of the next run, among those of the take `next_`
    std::size_t next_ = 0;
};

}  // namespace grundy::detail::kernel
