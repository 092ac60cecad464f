#include "games/board/mirror_strategy.hpp"

#include <algorithm>

namespace grundy::detail {

namespace {

bool is_own_mirror_image(const Adjacency& graph) {
    const Vertex last = graph.vertex_count() - 1;
    std::vector<Vertex> neighbour_of(graph.vertex_count(), no_vertex);
    for (Vertex vertex = 0; vertex <= last; ++vertex) {
        for (const Vertex other : graph[vertex]) neighbour_of[other] = vertex;
        for (const Vertex other : graph[last - vertex])
            if (neighbour_of[last - other] != vertex) return false;
    }
    return true;
}

}  // namespace

std::optional<Winner> mirror_winner(const Adjacency& graph, Kayles game) {
    if (!is_own_mirror_image(graph)) return std::nullopt;
    const Vertex count = graph.vertex_count();
    const auto are_adjacent = [&](Vertex a, Vertex b) {
        return std::find(graph[a].begin(), graph[a].end(), b) != graph[a].end();
    };
    std::vector<Vertex> beside_own_image;
    for (Vertex vertex = 0; vertex < count / 2; ++vertex)
        if (are_adjacent(vertex, count - 1 - vertex)) beside_own_image.push_back(vertex);

    if (count % 2 == 0) {
        if (beside_own_image.empty()) return Winner::second;
        if (game == Kayles::arc && beside_own_image.size() == 1) return Winner::first;
        return std::nullopt;
    }
    // The middle vertex is its own image. In Node Kayles it is the move, if it takes all such pairs with it.
    const auto touches_middle = [&](Vertex vertex) { return are_adjacent(vertex, count / 2); };
    if (game == Kayles::node && std::all_of(beside_own_image.begin(), beside_own_image.end(), touches_middle))
        return Winner::first;
    return std::nullopt;
}

}  // namespace grundy::detail
