// The graphs that are written `family:parameters`; docs/graphs.md lists them.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "graph/graph_text.hpp"

namespace grundy::detail {

namespace {

Vertex family_size(std::string_view text) {
    const std::int64_t size = parse_natural(text, "the size of a graph");
    if (size > max_graph_vertices) fail_limit("a graph may have at most {} vertices", max_graph_vertices);
    return static_cast<Vertex>(size);
}

std::pair<Vertex, Vertex> family_sides(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX,");
    if (cross == std::string_view::npos) return {family_size(text), family_size(text)};
    return {family_size(text.substr(0, cross)), family_size(text.substr(cross + 1))};
}

Graph graph_with_room(double vertices, double edges, const Budget& budget, Vertex first_name = 0) {
    if (vertices > max_graph_vertices || edges > max_graph_edges)
        fail_limit("the graph would have {:.0f} vertices and {:.0f} edges; the most are {} and {}", vertices,
                   edges, max_graph_vertices, max_graph_edges);
    Graph graph;
    graph.reserve_edges(edges, budget);
    graph.number_vertices(first_name, vertices, budget);
    return graph;
}

Graph path_graph(std::string_view parameters, Budget& budget) {
    const Vertex n = family_size(parameters);
    Graph graph = graph_with_room(n, n - 1.0, budget);
    for (Vertex i = 1; i < n; ++i) graph.add_edge({i - 1, i}, budget);
    return graph;
}

Graph cycle_graph(std::string_view parameters, Budget& budget) {
    const Vertex n = family_size(parameters);
    if (n < 3) fail_input("a cycle has at least 3 vertices, not {}", n);
    Graph graph = graph_with_room(n, n, budget);
    for (Vertex i = 0; i < n; ++i) graph.add_edge({i, (i + 1) % n}, budget);
    return graph;
}

Graph complete_graph(std::string_view parameters, Budget& budget) {
    const Vertex n = family_size(parameters);
    Graph graph = graph_with_room(n, n * (n - 1.0) / 2, budget);
    for (Vertex i = 0; i < n; ++i)
        for (Vertex j = i + 1; j < n; ++j) graph.add_edge({i, j}, budget);
    return graph;
}

Graph star_graph(std::string_view parameters, Budget& budget) {
    const Vertex leaves = family_size(parameters);
    Graph graph = graph_with_room(leaves + 1.0, leaves, budget);
    for (Vertex i = 1; i <= leaves; ++i) graph.add_edge({0, i}, budget);
    return graph;
}

Graph grid_graph(std::string_view parameters, Budget& budget) {
    const auto [rows, columns] = family_sides(parameters);
    const double cells = static_cast<double>(rows) * columns;
    Graph graph = graph_with_room(cells, 2 * cells - rows - columns, budget);
    for (Vertex cell = 0; cell < graph.vertex_count(); ++cell) {
        if (cell % columns + 1 < columns) graph.add_edge({cell, cell + 1}, budget);
        if (cell / columns + 1 < rows) graph.add_edge({cell, cell + columns}, budget);
    }
    return graph;
}

Graph queens_graph(std::string_view parameters, Budget& budget) {
    const auto [rows, columns] = family_sides(parameters);
    const double cells = static_cast<double>(rows) * columns;
    const double narrow = std::min(rows, columns);
    const double wide = std::max(rows, columns);
    const double diagonal_pairs = narrow * (narrow - 1) * (3 * wide - narrow - 1) / 3;
    Graph graph = graph_with_room(cells, cells * (narrow + wide - 2) / 2 + diagonal_pairs, budget);
    for (Vertex cell = 0; cell < graph.vertex_count(); ++cell) {
        const Vertex column = cell % columns;
        for (Vertex step = 1; column + step < columns; ++step) graph.add_edge({cell, cell + step}, budget);
        for (Vertex step = 1; cell / columns + step < rows; ++step) {
            const Vertex below = cell + step * columns;
            if (step <= column) graph.add_edge({cell, below - step}, budget);
            graph.add_edge({cell, below}, budget);
            if (column + step < columns) graph.add_edge({cell, below + step}, budget);
        }
    }
    return graph;
}

Graph petersen_graph(std::string_view parameters, Budget& budget) {
    const auto numbers = split(parameters.empty() ? "5,2" : parameters, ',');
    if (numbers.size() != 2)
        fail_input("a generalised Petersen graph is written petersen:N,K, as in petersen:5,2");
    const Vertex n = family_size(numbers[0]);
    const Vertex k = family_size(numbers[1]);
    if (n < 3 || k == 0 || k >= n) fail_input("petersen:N,K needs N >= 3 and 0 < K < N");
    Graph graph = graph_with_room(2.0 * n, 3.0 * n, budget);
    for (Vertex i = 0; i < n; ++i) {
        graph.add_edge({i, (i + 1) % n}, budget);
        graph.add_edge({i, n + i}, budget);
        if (2 * k != n || i < k) graph.add_edge({n + i, n + (i + k) % n}, budget);
    }
    return graph;
}

// The numbers 1 to N, each with an edge to every other that divides it.
Graph divisors_graph(std::string_view parameters, Budget& budget) {
    const Vertex n = family_size(parameters);
    Graph graph = graph_with_room(n, n * std::log(n + 1.0), budget, 1);
    for (Vertex divisor = 1; divisor <= n; ++divisor)
        for (Vertex multiple = 2 * divisor; multiple <= n; multiple += divisor)
            graph.add_edge({multiple - 1, divisor - 1}, budget);
    return graph;
}

constexpr std::array<std::pair<std::string_view, Graph (*)(std::string_view, Budget&)>, 8> graph_families = {{
    {"path", path_graph},
    {"cycle", cycle_graph},
    {"complete", complete_graph},
    {"star", star_graph},
    {"grid", grid_graph},
    {"queens", queens_graph},
    {"petersen", petersen_graph},
    {"divisors", divisors_graph},
}};

}  // namespace

Graph make_family_graph(std::string_view source, Budget& budget) {
    const std::size_t colon = std::min(source.find(':'), source.size());
    const std::string family = lower_case(source.substr(0, colon));
    std::vector<std::string> names;
    for (const auto& [name, make] : graph_families) {
        if (name == family) return make(source.substr(std::min(colon + 1, source.size())), budget);
        names.emplace_back(name);
    }
    fail_input(
        "{} is not a graph{}: write @FILE, a list such as edges:a-b,b-c, graph6:CODE, or one of "
        "path:N, cycle:N, complete:N, star:N, grid:RxC, queens:N, petersen:N,K, divisors:N",
        quote(source), suggest(family, names));
}

}  // namespace grundy::detail
