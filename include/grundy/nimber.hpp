#pragma once

#include <cstdint>

#include "grundy/types.hpp"

// The nimbers below 2^64 form a field, whose sum is xor.
// These calls may be made from any thread.
namespace grundy {

/// The nim product, in constant time.
[[nodiscard]] Nimber nim_product(Nimber a, Nimber b);

/// The nimber whose product with `a` is 1. Throws InputError for 0.
[[nodiscard]] Nimber nim_inverse(Nimber a);

/// The product of `exponent` factors `a`; 1 if there are none.
[[nodiscard]] Nimber nim_power(Nimber a, std::uint64_t exponent);

/// The one nimber whose product with itself is `a`.
[[nodiscard]] Nimber nim_sqrt(Nimber a);

}  // namespace grundy
