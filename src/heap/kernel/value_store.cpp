#include "heap/kernel/value_store.hpp"

#include <algorithm>
#include <vector>

namespace grundy::detail {

class ValueStore::Chunks {
public:
    std::vector<Nimber> values;
    Nimber max = 0;
};

ValueStore::ValueStore(std::uint64_t /*memory*/) : chunks_(std::make_unique<Chunks>()) {}
ValueStore::ValueStore(ValueStore&&) noexcept = default;
ValueStore& ValueStore::operator=(ValueStore&&) noexcept = default;
ValueStore::~ValueStore() = default;

std::int64_t ValueStore::size() const {
    return static_cast<std::int64_t>(chunks_->values.size());
}
Nimber ValueStore::max() const {
    return chunks_->max;
}
unsigned ValueStore::width() const {
    return max() >> 32 ? 8 : max() >> 16 ? 4 : max() >> 8 ? 2 : 1;
}
void ValueStore::require_room(std::int64_t /*count*/) const {}
void ValueStore::push_back(Nimber value) {
    chunks_->values.push_back(value);
    chunks_->max = std::max(chunks_->max, value);
}
Nimber ValueStore::operator[](std::int64_t heap) const {
    return chunks_->values[heap];
}
void ValueStore::append(std::span<const Nimber> values) {
    for (const auto value : values) push_back(value);
}
void ValueStore::read(std::int64_t first, std::span<Nimber> out) const {
    std::copy_n(chunks_->values.begin() + first, out.size(), out.begin());
}
void ValueStore::append(std::span<const std::uint32_t> values) {
    for (const auto value : values) push_back(value);
}
void ValueStore::read(std::int64_t first, std::span<std::uint32_t> out) const {
    std::copy_n(chunks_->values.begin() + first, out.size(), out.begin());
}
void ValueStore::append(std::span<const std::uint16_t> values) {
    for (const auto value : values) push_back(value);
}
void ValueStore::read(std::int64_t first, std::span<std::uint16_t> out) const {
    std::copy_n(chunks_->values.begin() + first, out.size(), out.begin());
}
void ValueStore::append(std::span<const std::uint8_t> values) {
    for (const auto value : values) push_back(value);
}
void ValueStore::read(std::int64_t first, std::span<std::uint8_t> out) const {
    std::copy_n(chunks_->values.begin() + first, out.size(), out.begin());
}

}  // namespace grundy::detail
