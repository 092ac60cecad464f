#include "discover/count/rings.hpp"

#include <boost/integer/mod_inverse.hpp>

namespace grundy::detail::counting {

std::uint64_t modular_inverse(std::uint64_t number, std::uint64_t modulus) {
    if (modulus == 1) return 0;
    return static_cast<std::uint64_t>(boost::integer::mod_inverse(static_cast<std::int64_t>(number % modulus),
                                                                  static_cast<std::int64_t>(modulus)));
}

Unsigned BinaryResidues::invert(Value odd) {
    // Each of Newton's steps doubles the number of right bits.
    Value inverse = 1;
    while (inverse * odd != 1) inverse *= 2 - inverse * odd;
    return inverse;
}

void Congruence::include(Unsigned other_residue, std::uint64_t other_modulus) {
    const Unsigned gap = other_residue % other_modulus + other_modulus - residue % other_modulus;
    residue +=
        modulus * static_cast<std::uint64_t>(gap * modular_inverse(modulus, other_modulus) % other_modulus);
    modulus *= other_modulus;
}

}  // namespace grundy::detail::counting
