#include "misere/effort.hpp"

#include <fmt/core.h>

#include "core/numbers.hpp"

namespace grundy::detail::misere {

void Effort::check() {
    constexpr std::uint64_t steps_per_check = steps_per_second / 2000;
    if (spent_ > limit_) throw GaveUp("needs more time", false);
    next_check_ = spent_ + steps_per_check;
    budget_.report("steps", spent_);
}

void Holding::refuse() const {
    throw GaveUp(fmt::format("needs more than {} of memory (see --memory)",
                             format_bytes(static_cast<double>(effort_.budget_.memory()))),
                 true);
}

}  // namespace grundy::detail::misere
