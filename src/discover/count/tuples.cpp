#include "discover/count/tuples.hpp"

#include <bit>

namespace grundy::detail::counting {

namespace {

template <typename Ring, typename Value = typename Ring::Value>
Value power_in(const Ring& ring, const Value& base, std::uint64_t exponent) {
    Value power = ring.of(1);
    for (int place = 63 - std::countl_zero(exponent); place >= 0; --place) {
        power = ring.multiply(power, power);
        if ((exponent >> place & 1) != 0) power = ring.multiply(power, base);
    }
    return power;
}

// 1 + base + ... + base^(terms - 1), by doubling, since base - 1 may have no inverse.
template <typename Ring, typename Value = typename Ring::Value>
Value geometric_sum_in(const Ring& ring, const Value& base, std::uint64_t terms) {
    Value sum = ring.of(0);
    Value power = ring.of(1);
    for (int place = 63 - std::countl_zero(terms); place >= 0; --place) {
        sum = ring.add(sum, ring.multiply(sum, power));
        power = ring.multiply(power, power);
        if ((terms >> place & 1) == 0) continue;
        sum = ring.add(sum, power);
        power = ring.multiply(power, base);
    }
    return sum;
}

template <typename Ring>
Totals<typename Ring::Value> tuples_in(const Ring& ring, const Spectrum& spectrum, CountRange heaps,
                                       Budget& budget) {
    return average_over_masks(ring, spectrum, budget, [&](Signed sum) {
        return ring.multiply(
            power_in(ring, ring.of(sum), static_cast<std::uint64_t>(heaps.first)),
            geometric_sum_in(ring, ring.of(sum), static_cast<std::uint64_t>(heaps.last - heaps.first) + 1));
    });
}

}  // namespace

Totals<BigInt> count_tuples(const Spectrum& spectrum, CountRange heaps, Budget& budget) {
    return tuples_in(Integers{}, spectrum, heaps, budget);
}

Totals<std::uint64_t> count_tuples(const Spectrum& spectrum, CountRange heaps, std::uint64_t modulus,
                                   Budget& budget) {
    const std::uint64_t even_part = std::uint64_t{1} << std::countr_zero(modulus);
    const OddResidues odd{modulus / even_part};
    const auto odd_totals = tuples_in(odd, spectrum, heaps, budget);
    const auto even_totals = tuples_in(BinaryResidues{}, spectrum, heaps, budget);
    Totals<Congruence> totals = {{odd_totals.all, odd.modulus}, {odd_totals.second, odd.modulus}};
    totals.all.include(even_totals.all, even_part);
    totals.second.include(even_totals.second, even_part);
    return {totals.all.residue, totals.second.residue};
}

}  // namespace grundy::detail::counting
