#pragma once

#include <cstdint>

#include "discover/count/rings.hpp"

// Under a mask whose sum of signs is s, the tuples of K heaps have the signed count s^K.
namespace grundy::detail::counting {

[[nodiscard]] Totals<BigInt> count_tuples(const Spectrum& spectrum, CountRange heaps, Budget& budget);
[[nodiscard]] Totals<std::uint64_t> count_tuples(const Spectrum& spectrum, CountRange heaps,
                                                 std::uint64_t modulus, Budget& budget);

}  // namespace grundy::detail::counting
