#pragma once

#include <string_view>

#include "grundy/game.hpp"
#include "search/graph/graph.hpp"

namespace grundy::detail {

/// Reads the text of an edge list, a DIMACS file, the contest form, or a graph6 file; docs/graphs.md
/// has the layouts. Throws InputError that starts with `name` and the line.
[[nodiscard]] Graph parse_graph_file(std::string_view text, std::string_view name, GraphFormat format);

}  // namespace grundy::detail
