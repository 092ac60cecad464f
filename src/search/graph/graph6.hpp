#pragma once

#include <string_view>

#include "search/graph/graph.hpp"

// The graph6 format of nauty. Its vertices count from 0.
namespace grundy::detail {

/// Throws InputError if `code` is not one whole graph.
[[nodiscard]] Graph parse_graph6(std::string_view code);

/// By the name's ending, the optional header, or a first line that is a whole graph.
[[nodiscard]] bool is_graph6_file(std::string_view text, std::string_view name);

/// The file must hold exactly one graph.
[[nodiscard]] Graph parse_graph6_file(std::string_view text, std::string_view name);

}  // namespace grundy::detail
