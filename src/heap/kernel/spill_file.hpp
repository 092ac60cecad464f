#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace grundy::detail {

/// A nameless temporary file, in $TMPDIR or else /var/tmp or /tmp, made when first written to.
/// It is never mapped into memory, so every failure is a LimitError and none is a signal.
class SpillFile {
public:
    SpillFile() = default;
    SpillFile(const SpillFile&) = delete;
    SpillFile& operator=(const SpillFile&) = delete;
    ~SpillFile();

    /// Writes `bytes` at the end, and returns their offset.
    std::uint64_t append(std::span<const std::byte> bytes);
    /// Any thread may read.
    void read(std::uint64_t offset, std::span<std::byte> out) const;
    /// How many bytes the file could come to hold.
    [[nodiscard]] double capacity() const;

private:
    int descriptor_ = -1;
    std::uint64_t size_ = 0;
};

}  // namespace grundy::detail
