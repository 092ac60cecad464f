#pragma once

#include <string>

#include "grundy/stress.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const StressResult& result);
[[nodiscard]] std::string to_text(const StressResult& result, const StressOptions& options);

}  // namespace grundy::detail
