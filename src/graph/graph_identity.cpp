#include "graph/graph_identity.hpp"

#include <utility>

#include "grundy/detail/core/hash.hpp"

namespace grundy::detail {

namespace {

using Colours = std::vector<std::uint64_t>;
using ColourOrder = std::vector<std::pair<std::uint64_t, Vertex>>;

void sort_by_colour(const Colours& colours, ColourOrder& order) {
    for (Vertex vertex = 0; vertex < order.size(); ++vertex) order[vertex] = {colours[vertex], vertex};
    std::sort(order.begin(), order.end());
}

void sum_neighbours(std::span<const Edge> arcs, const Colours& colours, Colours& sums) {
    std::fill(sums.begin(), sums.end(), 0);
    for (const Edge arc : arcs) {
        sums[arc.from] += colours[arc.to] * 6;
        sums[arc.to] += colours[arc.from] >> 1;
    }
}

// Colour refinement. Where it stalls, one vertex of the least colour that is shared gets one of its own.
ColourOrder order_by_shape(Vertex count, std::span<const Edge> arcs) {
    Colours colours(count);
    Colours sums(count);
    ColourOrder order(count);
    const auto has_same_colour = [](const auto& a, const auto& b) { return a.first == b.first; };

    // Vertices with the same neighbours may come in any order, so they differ from the start.
    for (Vertex vertex = 0; vertex < count; ++vertex) colours[vertex] = mix_hash(mix_hash(vertex, 1), 1);
    sum_neighbours(arcs, colours, sums);
    sort_by_colour(sums, order);
    for (Vertex place = 0, twins = 0; place < count; ++place) {
        twins = place > 0 && has_same_colour(order[place], order[place - 1]) ? twins + 1 : 1;
        colours[order[place].second] = mix_hash(twins, 0);
    }

    for (Vertex classes = 0, round = 0; classes < count && round < 4 * count; ++round) {
        for (int pass = 0; pass < 2; ++pass) {
            sum_neighbours(arcs, colours, sums);
            for (Vertex vertex = 0; vertex < count; ++vertex)
                colours[vertex] = mix_hash(mix_hash(sums[vertex], 1), colours[vertex]);
        }
        sort_by_colour(colours, order);
        Vertex distinct = 1;
        for (Vertex place = 1; place < count; ++place)
            distinct += has_same_colour(order[place], order[place - 1]) ? 0U : 1U;
        if (std::exchange(classes, distinct) == distinct)
            ++colours[std::adjacent_find(order.begin(), order.end(), has_same_colour)->second];
    }
    return order;
}

}  // namespace

std::vector<std::int64_t> graph_identity(Vertex count, std::span<const Edge> arcs) {
    // Whatever the colours are, this is a permutation.
    const ColourOrder order = order_by_shape(count, arcs);
    std::vector<std::size_t> place_of(count);
    for (Vertex place = 0; place < count; ++place) place_of[order[place].second] = place;

    constexpr std::size_t bits = 63;
    std::vector<std::int64_t> identity(2 + (std::size_t{count} * count / bits));
    identity[0] = count;
    for (const Edge arc : arcs) {
        const std::size_t cell = (place_of[arc.from] * count) + place_of[arc.to];
        identity[1 + (cell / bits)] |= std::int64_t{1} << (cell % bits);
    }
    return identity;
}

}  // namespace grundy::detail
