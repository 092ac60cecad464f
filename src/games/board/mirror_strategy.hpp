#pragma once

#include <optional>

#include "games/board/kayles_graph.hpp"
#include "grundy/types.hpp"

namespace grundy::detail {

/// The winner, if the mirror strategy tells. Its mirror reverses the order of the vertices, which on
/// a board is the half turn. Where that maps the graph to itself and no move spoils its own image, the
/// second player answers each move with its image. The first player wins where one move leaves that state.
[[nodiscard]] std::optional<Winner> mirror_winner(const Adjacency& graph, Kayles game);

}  // namespace grundy::detail
