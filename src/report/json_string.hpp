#pragma once

#include <string>

namespace grundy::detail {

/// `text` as a JSON string, for output that is too long to be built as one JSON value.
[[nodiscard]] std::string json_string(const std::string& text);

}  // namespace grundy::detail
