#include "heap/code/digit.hpp"

#include <bit>

namespace grundy::detail {

Digit::Digit(std::uint64_t counts, Sorts allowed, bool endless)
    : equal_((allowed & all_equal) != 0 ? counts : 0),
      partly_((allowed & partly_equal) != 0 ? counts : 0),
      unequal_((allowed & all_unequal) != 0 ? counts : 0),
      beyond_(endless ? allowed : no_split) {
    settle_small_counts();
}

void Digit::settle_small_counts() {
    constexpr std::uint64_t none_or_one = 3;
    constexpr std::uint64_t two = 4;
    const std::uint64_t unsplit = counts() & none_or_one;
    equal_ |= unsplit;
    unequal_ |= unsplit;
    partly_ = (partly_ & ~two) | unsplit | (equal_ & unequal_ & two);
}

Sorts Digit::sorts(std::int64_t count) const {
    if (count > max_count) return beyond_;
    return static_cast<Sorts>((equal_ >> count & 1) * all_equal | (partly_ >> count & 1) * partly_equal |
                              (unequal_ >> count & 1) * all_unequal);
}

int Digit::most_heaps() const {
    return max_count - std::countl_zero(counts() | 1);
}

int Digit::tail_start() const {
    int count = max_count + 1;
    while (count > 3 && sorts(count - 1) == beyond_) --count;
    return count;
}

Digit Digit::operator|(const Digit& other) const {
    Digit both = *this;
    both.equal_ |= other.equal_;
    both.partly_ |= other.partly_;
    both.unequal_ |= other.unequal_;
    both.beyond_ = static_cast<Sorts>(beyond_ | other.beyond_);
    both.settle_small_counts();
    return both;
}

}  // namespace grundy::detail
