// The values lie in chunks of 65,536, each as wide as its own greatest value. So a wider value
// rewrites one chunk, growth copies nothing, and the oldest chunks can move to the disk one by one.

#include "heap/kernel/value_store.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "heap/kernel/spill_file.hpp"

namespace grundy::detail {

namespace {

constexpr std::int64_t values_per_chunk = 1 << 16;

unsigned width_of(Nimber value) {
    if (value >> 16 != 0) return value >> 32 != 0 ? 8 : 4;
    return value >> 8 != 0 ? 2 : 1;
}

// Calls `use` with a zero of the unsigned type that is `width` bytes wide.
template <typename Use>
void with_type_of_width(unsigned width, const Use& use) {
    switch (width) {
        case 1:
            return use(std::uint8_t{});
        case 2:
            return use(std::uint16_t{});
        case 4:
            return use(std::uint32_t{});
        default:
            return use(Nimber{});
    }
}

template <typename From, typename To, std::size_t Count>
void convert_run(const std::byte* __restrict from, std::byte* __restrict to) {
    for (std::size_t i = 0; i < Count; ++i) {
        From value = 0;
        std::memcpy(&value, from + i * sizeof(From), sizeof(From));
        const auto converted = static_cast<To>(value);
        std::memcpy(to + i * sizeof(To), &converted, sizeof(To));
    }
}

// Runs of a fixed length are what compilers vectorise at -O2.
template <typename From, typename To>
void convert_values(const std::byte* from, std::byte* to, std::size_t count) {
    constexpr std::size_t run = 64;
    std::size_t i = 0;
    for (; i + run <= count; i += run)
        convert_run<From, To, run>(from + i * sizeof(From), to + i * sizeof(To));
    for (; i < count; ++i) convert_run<From, To, 1>(from + i * sizeof(From), to + i * sizeof(To));
}

void convert_width(const void* from, unsigned from_width, void* to, unsigned to_width, std::size_t count) {
    with_type_of_width(from_width, [&](auto from_type) {
        with_type_of_width(to_width, [&](auto to_type) {
            convert_values<decltype(from_type), decltype(to_type)>(static_cast<const std::byte*>(from),
                                                                   static_cast<std::byte*>(to), count);
        });
    });
}

template <typename Value>
Value greatest_of(std::span<const Value> values) {
    constexpr std::size_t run = 64;
    Value greatest = 0;
    for (; values.size() >= run; values = values.subspan(run))
        for (std::size_t i = 0; i < run; ++i) greatest = std::max(greatest, values[i]);
    for (const Value value : values) greatest = std::max(greatest, value);
    return greatest;
}

}  // namespace

class ValueStore::Chunks {
public:
    explicit Chunks(std::uint64_t memory) : memory_(memory) {}

    [[nodiscard]] std::int64_t size() const { return size_; }
    [[nodiscard]] Nimber max() const { return max_; }

    void require_room(std::int64_t count) const {
        const double bytes = static_cast<double>(resident_bytes_ + spilled_bytes_) +
                             static_cast<double>(std::max<std::int64_t>(count - size_, 0)) * width_of(max_);
        const auto memory = static_cast<double>(memory_);
        if (count <= values_per_chunk || bytes <= memory) return;
        if (const double disk = file_.capacity(); bytes > memory + disk)
            fail_limit(
                "the values of {} heaps would need at least {}, and there is room for {} in memory and {} "
                "on the disk (see --memory and TMPDIR)",
                count, format_bytes(bytes), format_bytes(memory), format_bytes(disk));
    }

    template <typename Value>
    void append(std::span<const Value> values) {
        while (!values.empty()) {
            if (size_ == static_cast<std::int64_t>(chunks_.size()) * values_per_chunk) start_chunk();
            const auto used = static_cast<std::size_t>(size_ % values_per_chunk);
            const auto part = values.first(std::min<std::size_t>(values.size(), values_per_chunk - used));
            const Nimber greatest = greatest_of(part);
            Chunk& chunk = chunks_.back();
            make_room(chunk, used, used + part.size(), std::max(chunk.width, width_of(greatest)));
            convert_width(part.data(), sizeof(Value), &chunk.bytes[used * chunk.width], chunk.width,
                          part.size());
            max_ = std::max(max_, greatest);
            size_ += static_cast<std::int64_t>(part.size());
            values = values.subspan(part.size());
        }
    }

    [[nodiscard]] Nimber at(std::int64_t heap) const {
        const Chunk& chunk = chunks_[heap / values_per_chunk];
        const std::size_t offset = heap % values_per_chunk * chunk.width;
        Nimber value = 0;
        with_type_of_width(chunk.width, [&](auto narrow) {
            if (!chunk.bytes.empty())
                std::memcpy(&narrow, &chunk.bytes[offset], sizeof narrow);
            else
                file_.read(chunk.file_offset + offset, std::as_writable_bytes(std::span(&narrow, 1)));
            value = narrow;
        });
        return value;
    }

    template <typename Value>
    void read(std::int64_t first, std::span<Value> out) const {
        while (!out.empty()) {
            const Chunk& chunk = chunks_[first / values_per_chunk];
            const auto skipped = static_cast<std::size_t>(first % values_per_chunk);
            std::size_t count = std::min<std::size_t>(out.size(), values_per_chunk - skipped);
            if (chunk.bytes.empty())
                count = read_spilled(chunk, skipped, out.data(), sizeof(Value), count);
            else
                convert_width(&chunk.bytes[skipped * chunk.width], chunk.width, out.data(), sizeof(Value),
                              count);
            first += static_cast<std::int64_t>(count);
            out = out.subspan(count);
        }
    }

private:
    struct Chunk {
        std::vector<std::byte> bytes;  // empty once spilled
        std::uint64_t file_offset = 0;
        unsigned width = 1;
    };

    void start_chunk() {
        const std::uint64_t wanted = values_per_chunk * width_of(max_);
        for (; spilled_chunks_ < chunks_.size() && resident_bytes_ + wanted > memory_; ++spilled_chunks_) {
            Chunk& chunk = chunks_[spilled_chunks_];
            chunk.file_offset = file_.append(chunk.bytes);
            resident_bytes_ -= chunk.bytes.size();
            spilled_bytes_ += chunk.bytes.size();
            chunk.bytes = std::vector<std::byte>();
        }
        chunks_.emplace_back();
    }

    // Only the first chunk starts small, for the sake of small jobs.
    void make_room(Chunk& chunk, std::size_t used, std::size_t needed, unsigned width) {
        if (width == chunk.width && needed * width <= chunk.bytes.size()) return;
        std::size_t capacity = values_per_chunk;
        if (chunks_.size() == 1) capacity = std::min(capacity, 2 * needed);
        std::vector<std::byte> bytes(capacity * width);
        convert_width(chunk.bytes.data(), chunk.width, bytes.data(), width, used);
        resident_bytes_ = resident_bytes_ - chunk.bytes.size() + bytes.size();
        chunk.bytes = std::move(bytes);
        chunk.width = width;
    }

    // Returns how many of the `count` values it read.
    std::size_t read_spilled(const Chunk& chunk, std::size_t skipped, void* out, unsigned out_width,
                             std::size_t count) const {
        std::array<std::byte, 1 << 14> buffer;
        count = std::min(count, buffer.size() / chunk.width);
        file_.read(chunk.file_offset + skipped * chunk.width, std::span(buffer).first(count * chunk.width));
        convert_width(buffer.data(), chunk.width, out, out_width, count);
        return count;
    }

    std::uint64_t memory_;
    std::vector<Chunk> chunks_;
    std::size_t spilled_chunks_ = 0;
    std::uint64_t resident_bytes_ = 0;
    std::uint64_t spilled_bytes_ = 0;
    std::int64_t size_ = 0;
    Nimber max_ = 0;
    SpillFile file_;
};

ValueStore::ValueStore(std::uint64_t memory) : chunks_(std::make_unique<Chunks>(memory)) {}
ValueStore::ValueStore(ValueStore&&) noexcept = default;
ValueStore& ValueStore::operator=(ValueStore&&) noexcept = default;
ValueStore::~ValueStore() = default;

std::int64_t ValueStore::size() const {
    return chunks_->size();
}
Nimber ValueStore::max() const {
    return chunks_->max();
}
unsigned ValueStore::width() const {
    return width_of(max());
}
void ValueStore::require_room(std::int64_t count) const {
    chunks_->require_room(count);
}
Nimber ValueStore::operator[](std::int64_t heap) const {
    return chunks_->at(heap);
}

void ValueStore::push_back(Nimber value) {
    append(std::span<const Nimber>(&value, 1));
}
void ValueStore::append(std::span<const Nimber> values) {
    chunks_->append(values);
}
void ValueStore::append(std::span<const std::uint32_t> values) {
    chunks_->append(values);
}
void ValueStore::append(std::span<const std::uint16_t> values) {
    chunks_->append(values);
}
void ValueStore::append(std::span<const std::uint8_t> values) {
    chunks_->append(values);
}

void ValueStore::read(std::int64_t first, std::span<Nimber> out) const {
    chunks_->read(first, out);
}
void ValueStore::read(std::int64_t first, std::span<std::uint32_t> out) const {
    chunks_->read(first, out);
}
void ValueStore::read(std::int64_t first, std::span<std::uint16_t> out) const {
    chunks_->read(first, out);
}
void ValueStore::read(std::int64_t first, std::span<std::uint8_t> out) const {
    chunks_->read(first, out);
}

}  // namespace grundy::detail
