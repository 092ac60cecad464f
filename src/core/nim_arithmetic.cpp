// The field of 64-bit nimbers, as a tower of two quadratic extensions over the field of 16 bits.
//
// Where F is 2^16 or 2^32, F * F = F + F/2. With H = F/2, Karatsuba's three products give
//
//     (a1 F + a0)(b1 F + b0) = ((a0 + a1)(b0 + b1) + a0 b0) F + (a0 b0 + H a1 b1).
//
// Products of 16 bits come from logarithms, where a factor 2^15 is only an offset.
#include <array>

#include "core/fail.hpp"
#include "grundy/nimber.hpp"

namespace grundy {

namespace {

// The plain twin: the formula above, all the way down to single bits.
Nimber plain_nim_product(Nimber a, Nimber b, unsigned bits) {
    if (a <= 1 || b <= 1) return a * b;
    const unsigned half = bits / 2;
    const Nimber mask = (Nimber{1} << half) - 1;
    const Nimber low = plain_nim_product(a & mask, b & mask, half);
    const Nimber mixed = plain_nim_product((a ^ a >> half) & mask, (b ^ b >> half) & mask, half);
    const Nimber high = plain_nim_product(a >> half, b >> half, half);
    return (mixed ^ low) << half | (low ^ plain_nim_product(high, Nimber{1} << (half - 1), half));
}

class NimLogarithms {
public:
    NimLogarithms() {
        // Multiplying by the generator is linear, so a table for each byte does it.
        std::array<std::array<std::uint16_t, 256>, 2> times_generator{};
        for (Nimber byte = 0; byte < 256; ++byte) {
            times_generator[0][byte] = static_cast<std::uint16_t>(plain_nim_product(byte, generator, 16));
            times_generator[1][byte] =
                static_cast<std::uint16_t>(plain_nim_product(byte << 8, generator, 16));
        }
        std::uint16_t power = 1;
        for (std::uint32_t exponent = 0; exponent < powers_.size(); ++exponent) {
            powers_[exponent] = power;
            if (exponent < order) logarithms_[power] = static_cast<std::uint16_t>(exponent);
            power = times_generator[0][power & 255] ^ times_generator[1][power >> 8];
        }
    }

    Nimber product(Nimber a, Nimber b) const {
        const Nimber low = product32(a, b);
        const Nimber mixed = product32(a ^ a >> 32, b ^ b >> 32);
        return (mixed ^ low) << 32 | (low ^ product32_times_top_bit(a >> 32, b >> 32));
    }

private:
    // It generates the multiplicative group, and its cube is 2^15.
    static constexpr Nimber generator = 10279;
    static constexpr std::uint32_t order = 65535;

    // The product of the low 16 bits of each, and of `tops` factors 2^15.
    Nimber product16(Nimber a, Nimber b, std::uint32_t tops = 0) const {
        const auto x = static_cast<std::uint16_t>(a);
        const auto y = static_cast<std::uint16_t>(b);
        // Folding the carry back in reduces modulo the order, which halves the table of powers.
        const std::uint32_t sum = std::uint32_t{logarithms_[x]} + logarithms_[y];
        return x == 0 || y == 0 ? 0 : powers_[(sum & order) + (sum >> 16) + 3 * tops];
    }

    Nimber product32(Nimber a, Nimber b) const {
        const Nimber low = product16(a, b);
        return (product16(a ^ a >> 16, b ^ b >> 16) ^ low) << 16 | (low ^ product16(a >> 16, b >> 16, 1));
    }

    // 2^31 is H F, and H F (x1 F + x0) = H (x1 + x0) F + H H x1.
    Nimber product32_times_top_bit(Nimber a, Nimber b) const {
        const Nimber a_sum = a ^ a >> 16;
        const Nimber b_sum = b ^ b >> 16;
        return (product16(a_sum, b_sum, 1) ^ product16(a >> 16, b >> 16, 2)) << 16 |
               (product16(a_sum, b_sum, 2) ^ product16(a, b, 2));
    }

    std::array<std::uint16_t, order + 1> logarithms_{};
    std::array<std::uint16_t, order + 7> powers_{};
};

}  // namespace

Nimber nim_product(Nimber a, Nimber b) {
    static const NimLogarithms logarithms;
    return logarithms.product(a, b);
}

Nimber nim_inverse(Nimber a) {
    if (a == 0) detail::fail_input("the nimber 0 has no inverse");
    // The product of a1 F + a0 and its conjugate a1 F + (a0 + a1) is below F, so six steps reach 1.
    Nimber inverse = 1;
    for (unsigned half = 32; half > 0; half /= 2) {
        const Nimber conjugate = a ^ a >> half;
        inverse = nim_product(inverse, conjugate);
        a = nim_product(a, conjugate);
    }
    return inverse;
}

Nimber nim_power(Nimber a, std::uint64_t exponent) {
    Nimber power = 1;
    for (; exponent != 0; exponent /= 2, a = nim_product(a, a))
        if (exponent % 2 != 0) power = nim_product(power, a);
    return power;
}

Nimber nim_sqrt(Nimber a) {
    // Squaring 64 times is the identity.
    return nim_power(a, std::uint64_t{1} << 63);
}

}  // namespace grundy
