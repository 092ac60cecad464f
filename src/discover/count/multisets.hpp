#pragma once

#include <cstdint>

#include "discover/count/rings.hpp"

// Under a mask that gives p heaps the sign +1 and q heaps -1, the multisets of K heaps have as their signed
// count the coefficient of x^K in (1 - x)^-p (1 + x)^-q. It takes O(K) steps for each different p - q.
namespace grundy::detail::counting {

[[nodiscard]] Totals<BigInt> count_multisets(const Spectrum& spectrum, std::uint64_t heaps, Budget& budget);
[[nodiscard]] Totals<std::uint64_t> count_multisets(const Spectrum& spectrum, std::uint64_t heaps,
                                                    std::uint64_t modulus, Budget& budget);

}  // namespace grundy::detail::counting
