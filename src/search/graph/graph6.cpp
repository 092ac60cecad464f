#include "search/graph/graph6.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace grundy::detail {

namespace {

constexpr std::string_view graph6_header = ">>graph6<<";

// Each byte holds six bits above '?': the vertex count, then the upper triangle column by column.
struct Graph6Code {
    std::uint32_t vertices = 0;
    std::string_view triangle;
};

std::optional<Graph6Code> split_graph6(std::string_view code) {
    if (code.empty() || !std::all_of(code.begin(), code.end(), [](char c) { return c >= '?' && c <= '~'; }))
        return std::nullopt;
    const std::size_t count_end = code[0] == '~' ? 4 : 1;
    if (code.size() < count_end) return std::nullopt;
    std::uint64_t vertices = 0;
    for (std::size_t i = count_end == 1 ? 0 : 1; i < count_end; ++i)
        vertices = vertices * 64 + static_cast<std::uint64_t>(code[i] - '?');
    if (code.size() - count_end != (vertices * (vertices - 1) / 2 + 5) / 6) return std::nullopt;
    return Graph6Code{static_cast<std::uint32_t>(vertices), code.substr(count_end)};
}

}  // namespace

Graph parse_graph6(std::string_view code) {
    const auto parts = split_graph6(code);
    if (!parts) fail_input("{} is not a whole graph in the graph6 format", quote(code));
    Graph graph{.names = VertexNames(0, parts->vertices)};
    std::uint64_t bit = 0;
    for (Vertex to = 1; to < parts->vertices; ++to) {
        for (Vertex from = 0; from < to; ++from, ++bit)
            if (((parts->triangle[static_cast<std::size_t>(bit / 6)] - '?') >> (5 - bit % 6) & 1) != 0)
                graph.edges.push_back({from, to});
        if (graph.edges.size() > max_graph_edges)
            fail_input("a graph may have at most {} edges", max_graph_edges);
    }
    return graph;
}

bool is_graph6_file(std::string_view text, std::string_view name) {
    text = trim(text);
    if (name.ends_with(".g6") || text.starts_with(graph6_header)) return true;
    return split_graph6(trim(text.substr(0, text.find('\n')))).has_value();
}

Graph parse_graph6_file(std::string_view text, std::string_view name) {
    text = trim(text);
    if (text.starts_with(graph6_header)) text = trim(text.substr(graph6_header.size()));
    if (text.find('\n') != std::string_view::npos)
        fail_input("{}: a graph6 file must hold one graph; give several as positions, each as graph6:CODE",
                   name);
    try {
        return parse_graph6(text);
    } catch (const InputError& error) {
        fail_input("{}: {}", name, error.what());
    }
}

}  // namespace grundy::detail
