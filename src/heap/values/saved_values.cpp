#include "heap/values/saved_values.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/fail.hpp"

namespace grundy::detail {

namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::int64_t saved_block_length = 1 << 16;

// Calls `use` with a zero of the unsigned type that has `width` bytes.
template <typename Use>
void with_width(std::uint64_t width, Use use) {
    if (width == 1) return use(std::uint8_t{});
    if (width == 2) return use(std::uint16_t{});
    if (width == 4) return use(std::uint32_t{});
    use(std::uint64_t{});
}

}  // namespace

void save_values(const ValueStore& store, CheckpointWriter& writer) {
    writer.write_number(static_cast<std::uint64_t>(store.size()));
    writer.write_number(store.width());
    with_width(store.width(), [&](auto zero) {
        std::vector<decltype(zero)> block;
        for (std::int64_t first = 0; first < store.size(); first += saved_block_length) {
            block.resize(static_cast<std::size_t>(std::min(saved_block_length, store.size() - first)));
            store.read(first, std::span(block));
            writer.write(block.data(), block.size() * sizeof zero);
        }
    });
}

std::int64_t load_values(CheckpointReader& reader, ValueStore& store, Budget& budget) {
    const std::uint64_t saved = reader.read_number();
    const std::uint64_t width = reader.read_number();
    if (!std::has_single_bit(width) || width > sizeof(Nimber) || reader.remaining() % width != 0 ||
        reader.remaining() / width != saved)
        fail_input("the checkpoint is damaged: it promises {} values of {} bytes, but holds {} bytes", saved,
                   width, reader.remaining());
    const auto count = static_cast<std::int64_t>(saved);
    with_width(width, [&](auto zero) {
        std::vector<decltype(zero)> block;
        for (std::int64_t first = 0; first < count; first += saved_block_length) {
            budget.check();
            block.resize(static_cast<std::size_t>(std::min(saved_block_length, count - first)));
            reader.read(block.data(), block.size() * sizeof zero);
            const auto known = std::min<std::int64_t>(store.size() - first, std::ssize(block));
            store.append(std::span<const decltype(zero)>(block).subspan(static_cast<std::size_t>(known)));
        }
    });
    return count;
}

}  // namespace grundy::detail
