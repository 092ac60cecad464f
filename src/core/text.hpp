#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::detail {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);

/// The pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// The pieces between runs of white space.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

[[nodiscard]] std::string join(std::span<const std::string> items, std::string_view separator);
[[nodiscard]] std::string join(std::span<const std::int64_t> numbers, std::string_view separator);

/// "; did you mean 'kayles'?" if one of `names` is close to `typed`, and otherwise nothing.
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string> names);

}  // namespace grundy::detail
