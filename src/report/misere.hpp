#pragma once

#include <string>

#include "grundy/misere.hpp"

namespace grundy::detail {

[[nodiscard]] std::string to_json(const Genus& genus);
[[nodiscard]] std::string to_text(const Genus& genus);

[[nodiscard]] std::string to_json(const Quotient& quotient);
[[nodiscard]] std::string to_text(const Quotient& quotient);

}  // namespace grundy::detail
