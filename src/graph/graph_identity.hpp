#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace grundy::detail {

/// The number of vertices, and then the adjacency matrix under a numbering that follows the graph's shape.
/// Equal results mean isomorphic digraphs, and the converse nearly always holds.
///
/// Stored certificates rest on which graphs get equal results, so this numbering is a part of their format.
[[nodiscard]] std::vector<std::int64_t> graph_identity(Vertex count, std::span<const Edge> arcs);

}  // namespace grundy::detail
