// Bit operations on words of 64 and 128 bits that need no instruction beyond a processor's baseline.
#pragma once

#include <bit>
#include <cstdint>

namespace grundy::detail::bits {

using Narrow = std::uint64_t;
__extension__ using Wide = unsigned __int128;

template <typename Word>
inline constexpr unsigned width = 8 * sizeof(Word);

inline Narrow low_half(Wide word) {
    return static_cast<Narrow>(word);
}
inline Narrow high_half(Wide word) {
    return static_cast<Narrow>(word >> 64);
}

/// std::popcount is a call into the compiler's library where POPCNT cannot be assumed.
inline unsigned count(Narrow word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return static_cast<unsigned>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
}
inline unsigned count(Wide word) {
    return count(low_half(word)) + count(high_half(word));
}

/// The index of the lowest and of the highest bit of a word that is not 0.
inline unsigned lowest(Narrow word) {
    return static_cast<unsigned>(__builtin_ctzll(word));
}
inline unsigned lowest(Wide word) {
    return low_half(word) != 0 ? lowest(low_half(word)) : 64 + lowest(high_half(word));
}
inline unsigned highest(Narrow word) {
    return static_cast<unsigned>(63 - __builtin_clzll(word));
}
inline unsigned highest(Wide word) {
    return high_half(word) != 0 ? 64 + highest(high_half(word)) : highest(low_half(word));
}

inline Narrow reversed(Narrow word) {
    word = __builtin_bswap64(word);
    word = ((word >> 4) & 0x0F0F0F0F0F0F0F0F) | ((word & 0x0F0F0F0F0F0F0F0F) << 4);
    word = ((word >> 2) & 0x3333333333333333) | ((word & 0x3333333333333333) << 2);
    return ((word >> 1) & 0x5555555555555555) | ((word & 0x5555555555555555) << 1);
}
inline Wide reversed(Wide word) {
    return (Wide{reversed(low_half(word))} << 64) | reversed(high_half(word));
}

}  // namespace grundy::detail::bits
