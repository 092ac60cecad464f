// A land is a part of a Sprouts position that plays on its own. Its regions are the faces of the drawing, and
// a boundary is what one connected piece of the drawing shows to a region: its live spots, in cyclic order.
// The form is that of Lemoine and Viennot. Each symbol is a byte:
//
//     text    0*3     .  1    a  1    a  |    A  B  |    A  B
//     bytes   zeros 3    one  6  one  6  bar  7  8  bar  7  8  bar
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "grundy/detail/evaluate/positions.hpp"

namespace grundy::detail::sprouts {

using Symbol = std::uint8_t;
using Symbols = std::span<const Symbol>;

inline constexpr Symbol one = 1;    ///< a spot with two lives
inline constexpr Symbol two = 2;    ///< a spot with one life that occurs once
inline constexpr Symbol dot = 3;    ///< ends a boundary
inline constexpr Symbol bar = 4;    ///< ends a boundary and its region
inline constexpr Symbol zeros = 5;  ///< starts a region with untouched spots; their number follows
/// This and all above it are spots with one life that occur twice: in one boundary, or in two regions.
inline constexpr Symbol first_letter = 6;

/// So every letter fits a byte, also those that a move adds.
inline constexpr unsigned most_lives = 240;
/// A life occurs at most twice, each time perhaps as a boundary of its own.
inline constexpr std::size_t most_occurrences = std::size_t{2} * (most_lives + 4);
inline constexpr std::size_t most_symbols = 2 * most_occurrences;

/// Symbols that are being written.
class Draft {
public:
    void add(Symbol symbol) { symbols_[size_++] = symbol; }
    void add(Symbols more) {
        std::copy(more.begin(), more.end(), symbols_.begin() + static_cast<std::ptrdiff_t>(size_));
        size_ += more.size();
    }
    void add_zeros(unsigned count) {
        if (count == 0) return;
        add(zeros);
        add(static_cast<Symbol>(count));
    }
    void cut_to(std::size_t size) { size_ = size; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Symbols symbols() const { return {symbols_.data(), size_}; }

private:
    std::size_t size_ = 0;
    std::array<Symbol, most_symbols> symbols_;
};

/// The symbols of a land, whose letters are numbered as they first occur. All but the longest lands lie
/// within the object, which with the table's word is a cache line.
class Land {
public:
    Land() = default;
    explicit Land(Symbols symbols) {
        if (symbols.size() < head_.size()) {
            std::copy(symbols.begin(), symbols.end(), head_.begin());
            head_.back() = static_cast<Symbol>(symbols.size());
        } else {
            long_ = std::make_unique<const Long>(symbols.begin(), symbols.end());
        }
    }
    Land(const Land& other) : head_(other.head_), long_(other.long_ ? new Long(*other.long_) : nullptr) {}
    Land& operator=(const Land& other) { return *this = Land(other); }
    Land(Land&&) noexcept = default;
    Land& operator=(Land&&) noexcept = default;
    ~Land() = default;

    [[nodiscard]] Symbols symbols() const {
        return long_ ? Symbols(*long_) : Symbols(head_.data(), head_.back());
    }

    [[nodiscard]] bool operator==(const Land& other) const {
        if (long_ && other.long_) return *long_ == *other.long_;
        return !long_ && !other.long_ && std::memcmp(head_.data(), other.head_.data(), head_.size()) == 0;
    }

    [[nodiscard]] std::uint64_t hash() const {
        if (long_) return hash_numbers(*long_);
        std::array<std::uint64_t, head_size / sizeof(std::uint64_t)> words{};
        std::memcpy(words.data(), head_.data(), head_size);
        return hash_numbers(words);
    }

    [[nodiscard]] std::uint64_t outside_bytes() const {
        return long_ ? (2 * allocation_bytes) + sizeof(Long) + long_->size() : 0;
    }

private:
    using Long = std::vector<Symbol>;
    static constexpr std::size_t head_size = 48;

    std::array<Symbol, head_size> head_{};  ///< the last is their number
    std::unique_ptr<const Long> long_;
};

}  // namespace grundy::detail::sprouts
