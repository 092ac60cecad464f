#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::detail {

// Numbers as users type them: 1000000, 1e6, 2.5e6, 10^6, 2^20, 2^63-1 or 1_000_000, all exact.
// `what` names the number in the InputError: "a heap", "--to".

/// From 0 to 2^64-1.
[[nodiscard]] std::uint64_t parse_unsigned(std::string_view text, std::string_view what);
/// From 0 to 2^63-1.
[[nodiscard]] std::int64_t parse_natural(std::string_view text, std::string_view what);
/// The same, with an optional minus sign.
[[nodiscard]] std::int64_t parse_integer(std::string_view text, std::string_view what);
/// Naturals between commas.
[[nodiscard]] std::vector<std::int64_t> parse_naturals(std::string_view text, std::string_view what);

struct Range {
    std::int64_t first = 0;
    std::int64_t last = 0;
};
/// `A..B` with A <= B, or one integer.
[[nodiscard]] Range parse_range(std::string_view text, std::string_view what);

/// A size such as 512M, 1.5GiB or 1e9. K, M, G and T are powers of 1024.
[[nodiscard]] std::uint64_t parse_bytes(std::string_view text, std::string_view what);
[[nodiscard]] std::string format_bytes(double bytes);

}  // namespace grundy::detail
