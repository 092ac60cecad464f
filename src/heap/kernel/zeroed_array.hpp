#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace grundy::detail::kernel {

/// Zeroed integers whose pages cost neither time nor memory until they are written, unlike a vector's.
/// They start at a cache line.
template <typename Value>
class ZeroedArray {
public:
    /// Frees the old array first, so that the two never add up.
    void reset(std::int64_t size) {
        data_.reset();
        data_.reset(std::calloc(static_cast<std::size_t>(size) + cache_line, sizeof(Value)));
        if (!data_) throw std::bad_alloc();
        void* start = data_.get();
        std::size_t room = cache_line;
        aligned_ = static_cast<Value*>(std::align(cache_line, 1, start, room));
    }

    [[nodiscard]] Value* data() const { return aligned_; }

private:
    static constexpr std::size_t cache_line = 64;

    struct Free {
        void operator()(void* data) const { std::free(data); }
    };
    std::unique_ptr<void, Free> data_;
    Value* aligned_ = nullptr;
};

}  // namespace grundy::detail::kernel
