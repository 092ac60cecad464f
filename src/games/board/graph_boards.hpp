// The positions of games whose moves remove vertices, with their plain moves. Nothing here belongs to a
// search. A position is the index of a graph that was read, and then the vertices that are gone from it,
// ascending.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "game/ruleset.hpp"
#include "graph/graph.hpp"
#include "grundy/game.hpp"

namespace grundy::detail {

inline constexpr std::size_t most_board_edges = 1'000'000;

struct GraphBoard {
    std::string source = {};
    VertexNames names;
    /// Joins the vertices that are in one part. Any past `names` is a leaf that goes with its neighbour.
    Adjacency graph;
    std::optional<Adjacency> arcs = {};  ///< from each vertex to those that go with it, if not its neighbours
    std::size_t columns = 0;             ///< of a grid or a queens' graph, which can be drawn
    bool is_grid = false;

    [[nodiscard]] const Adjacency& taken() const { return arcs ? *arcs : graph; }
};

[[nodiscard]] std::vector<Vertex> gone_vertices(const Position& position);
[[nodiscard]] bool is_gone(const Position& position, Vertex vertex);

class GraphBoards {
public:
    using MakeBoard = std::function<GraphBoard(Graph given, std::string_view source)>;

    explicit GraphBoards(GameSettings settings, bool is_directed = false)
        : settings_(std::move(settings)), is_directed_(is_directed) {}

    [[nodiscard]] Position parse(std::string_view text, const std::string& game, Budget& budget,
                                 const MakeBoard& make);
    [[nodiscard]] std::string format(const Position& position) const;
    [[nodiscard]] const GraphBoard& of(const Position& position) const {
        return boards_[static_cast<std::size_t>(position[0])];
    }

    [[nodiscard]] Position after(Position position, std::span<const Vertex> removed) const;
    /// The moves that remove a vertex and those that it takes.
    void for_each_vertex_move(const Position& position, Budget& budget, const OptionVisitor& visit) const;
    /// The least vertex whose move leads from one position to the other.
    [[nodiscard]] Vertex chosen_vertex(const Position& from, const Position& to) const;

    /// The components that have so many vertices.
    [[nodiscard]] Option parts(const Position& position, std::size_t least_size) const;
    [[nodiscard]] Position identity(const Position& part) const;
    [[nodiscard]] std::size_t size(const Position& part) const {
        constexpr std::size_t size_of_vertex = 42;
        return size_of_vertex * (of(part).names.size() + 1 - part.size());
    }

private:
    GameSettings settings_;
    bool is_directed_;
    std::deque<GraphBoard> boards_;
};

}  // namespace grundy::detail
