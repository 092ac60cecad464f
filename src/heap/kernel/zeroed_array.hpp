#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace grundy::detail::kernel {

/// Zeroed integers whose pages cost neither time nor memory until they are written, unlike a vector's.
template <typename Value>
class ZeroedArray {
public:
    /// Frees the old array first, so that the two never add up.
    void reset(std::int64_t size) {
        data_.reset();
        data_.reset(static_cast<Value*>(std::calloc(static_cast<std::size_t>(size), sizeof(Value))));
        if (!data_) throw std::bad_alloc();
    }

    [[nodiscard]] Value* data() const { return data_.get(); }

private:
    struct Free {
        void operator()(Value* data) const { std::free(data); }
    };
    std::unique_ptr<Value, Free> data_;
};

}  // namespace grundy::detail::kernel
