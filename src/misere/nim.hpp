#pragma once

#include <cstdint>

#include "grundy/types.hpp"

namespace grundy::detail {

/// Bouton's theorem for misère Nim: play as in normal Nim, except that the values 0 and 1 change
/// places once no heap is larger than 1. Holds a sum of heaps in constant space.
///
/// If no heap is larger than 1, every move removes one, so an odd number of them is lost. If just one is
/// larger, the xor is not 0, and cutting that heap to 0 or 1 leaves an odd number. With more, every move
/// leaves a larger heap, so by induction a sum is lost exactly when its xor is 0.
class MisereNim {
public:
    void add(Nimber heap) {
        total_ ^= heap;
        large_heaps_ += heap > 1 ? 1 : 0;
    }
    /// Takes out a heap that was added.
    void remove(Nimber heap) {
        total_ ^= heap;
        large_heaps_ -= heap > 1 ? 1 : 0;
    }

    void add(const MisereNim& heaps) {
        total_ ^= heaps.total_;
        large_heaps_ += heaps.large_heaps_;
    }
    void remove(const MisereNim& heaps) {
        total_ ^= heaps.total_;
        large_heaps_ -= heaps.large_heaps_;
    }

    /// The xor of the heaps, which is their value in normal play.
    [[nodiscard]] Nimber total() const { return total_; }
    [[nodiscard]] bool has_large_heap() const { return large_heaps_ > 0; }

    /// The misère Grundy value, which is 1 where no move is left.
    [[nodiscard]] Nimber value() const { return has_large_heap() ? total_ : total_ ^ 1; }
    [[nodiscard]] Winner winner() const { return value() == 0 ? Winner::second : Winner::first; }

    /// The one heap that, added to this sum, makes the player to move lose.
    [[nodiscard]] Nimber losing_heap() const { return value(); }

private:
    Nimber total_ = 0;
    std::uint64_t large_heaps_ = 0;
};

}  // namespace grundy::detail
