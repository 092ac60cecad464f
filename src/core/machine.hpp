#pragma once

#include <cstdint>

namespace grundy::detail {

#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

inline constexpr unsigned max_threads = 1024;

/// The cores that this process may run on.
[[nodiscard]] unsigned machine_cores();

/// The bytes that this process may use: the least of the machine's, its cgroup's and its own limits.
[[nodiscard]] std::uint64_t machine_memory();

}  // namespace grundy::detail
