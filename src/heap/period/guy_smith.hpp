#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "grundy/period.hpp"
#include "heap/code/heap_code.hpp"

namespace grundy::detail {

/// The periodicity theorem of Guy and Smith, as it applies to one code. guy_smith.cpp proves it.
///
/// Where a move takes at most t counters and leaves at most k heaps, a period p that holds from n0 over
/// the first k max(n0, 1) + k p + t values holds for ever. For k = 1 that is the window argument. Where the
/// k heaps must differ, k p becomes k (k + 1) p / 2.
class GuySmith {
public:
    /// Empty if the theorem does not cover `code`.
    [[nodiscard]] static std::optional<GuySmith> of(const HeapCode& code);

    /// How many values, from heap 0, must show `repeat` to prove it; at most 2^63-1.
    [[nodiscard]] std::int64_t values_needed(const Period& repeat) const;
    /// The most that preperiod + period can be in a proof from `count` values.
    [[nodiscard]] std::int64_t reach(std::int64_t count) const;
    [[nodiscard]] bool is_window_argument() const { return heaps_ == 1; }
    [[nodiscard]] std::string statement() const;

private:
    bool admit(const Digit& digit);

    std::int64_t take_ = 0;
    std::int64_t heaps_ = 1;
    std::int64_t periods_ = 1;
    std::int64_t least_preperiod_ = 1;
    std::int64_t step_ = 1;  // the proof works with a multiple of the period that this divides
};

}  // namespace grundy::detail
