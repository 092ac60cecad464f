#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "grundy/detail/evaluate/search_options.hpp"

namespace grundy::detail {

struct BoardCell {
    std::size_t row = 0;
    std::size_t column = 0;
};

/// The least rectangle around some cells.
struct CellBox {
    BoardCell corner;
    std::size_t rows = 0;
    std::size_t columns = 0;
};
[[nodiscard]] CellBox box_around(std::span<const BoardCell> cells);

/// One connected component of a board or a graph.
struct Piece {
    std::vector<Vertex> vertices;  ///< their numbers in the whole, ascending
    Adjacency graph;               ///< on the indices of `vertices`, without loops or repeated edges
    std::size_t columns = 0;       ///< if the whole is a board whose cells are counted row by row
};

/// Adds, as one option, what is left of a piece without some of its vertices.
template <typename Position>
using Splitter = std::function<void(std::span<const Vertex> removed, OptionList<Position>&)>;

/// Of a piece of a board.
[[nodiscard]] std::vector<BoardCell> cells_of(const Piece& piece);

/// The components that are left of a simple graph, in the order of their least vertices.
[[nodiscard]] std::vector<Piece> pieces_of(const Adjacency& whole, const std::vector<bool>& removed,
                                           std::size_t columns);

}  // namespace grundy::detail
