#pragma once

#include <optional>

#include "heap/code/heap_code.hpp"
#include "rule/syntax.hpp"

namespace grundy::detail::rule {

/// The heap code that has the same moves as `rule` from every heap, if the rule's text shows one.
[[nodiscard]] std::optional<HeapCode> recognise_code(const Rule& rule);

}  // namespace grundy::detail::rule
