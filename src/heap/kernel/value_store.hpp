#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "grundy/types.hpp"

namespace grundy::detail {

/// G(0), G(1), ... in as few bytes as their values need. Past a limit of memory, old values go to a
/// temporary file, from which they are read back when asked for.
///
/// Any number of threads may read at once, while none appends.
class ValueStore {
public:
    /// Keeps about `memory` bytes of values in memory: pass `Budget::memory()`.
    explicit ValueStore(std::uint64_t memory);
    ValueStore(ValueStore&&) noexcept;
    ValueStore& operator=(ValueStore&&) noexcept;
    ~ValueStore();

    /// How many values there are, which is the first heap without one.
    [[nodiscard]] std::int64_t size() const;
    /// The greatest value, or 0.
    [[nodiscard]] Nimber max() const;
    /// The bytes that hold `max()`: 1, 2, 4 or 8.
    [[nodiscard]] unsigned width() const;

    /// Throws LimitError at once if `count` values of today's width fit neither memory nor the disk.
    void require_room(std::int64_t count) const;

    /// These throw LimitError if the disk is full, and the store then holds a prefix of the values.
    void push_back(Nimber value);
    void append(std::span<const Nimber> values);
    void append(std::span<const std::uint32_t> values);
    void append(std::span<const std::uint16_t> values);
    void append(std::span<const std::uint8_t> values);

    /// G(heap), for 0 <= heap < size(). To scan many values, `read` them some thousands at a time.
    [[nodiscard]] Nimber operator[](std::int64_t heap) const;

    /// Fills `out` with G(first), G(first + 1), ..., which must exist and fit its type.
    void read(std::int64_t first, std::span<Nimber> out) const;
    void read(std::int64_t first, std::span<std::uint32_t> out) const;
    void read(std::int64_t first, std::span<std::uint16_t> out) const;
    void read(std::int64_t first, std::span<std::uint8_t> out) const;

private:
    class Chunks;
    std::unique_ptr<Chunks> chunks_;
};

}  // namespace grundy::detail
