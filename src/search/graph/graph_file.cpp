#include "search/graph/graph_file.hpp"

#include <algorithm>
#include <utility>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "search/graph/field_reader.hpp"
#include "search/graph/graph6.hpp"
#include "search/graph/graph_builder.hpp"

namespace grundy::detail {

namespace {

// In each function here, `lines` stands on the first line to be read.

std::pair<std::string_view, std::string_view> edge_fields(const FieldReader& lines) {
    if (lines.size() == 2) return {lines[0], lines[1]};
    if (lines.size() == 3 && (lines[1] == "->" || lines[1] == "--" || lines[1] == "-"))
        return {lines[0], lines[2]};
    if (const auto arrow = lines[0].find("->");
        lines.size() == 1 && arrow > 0 && arrow < lines[0].size() - 2 && lines[0].size() > 2)
        return {lines[0].substr(0, arrow), lines[0].substr(arrow + 2)};
    lines.fail(fmt::format("an edge is two vertices, as in `1 2`, but {} has {}", lines.quoted_line(),
                           lines.size() == 1 ? "only one field" : fmt::format("{} fields", lines.size())));
}

std::uint32_t header_count(const FieldReader& lines, std::size_t field, std::string_view what,
                           std::uint32_t most) {
    const auto count = vertex_number(lines[field]);
    if (!count || *count > most)
        lines.fail(
            fmt::format("the number of {} must be from 0 to {}, but is {}", what, most, quote(lines[field])));
    return *count;
}

// The edges under a header that gives both counts. Vertices count from 1, or from 0 if one is 0.
class CountedEdges {
public:
    CountedEdges(const FieldReader& header, std::uint32_t vertices, std::uint32_t edges)
        : header_(header), vertices_(vertices), promised_(edges) {}

    void add(const FieldReader& lines, std::string_view from, std::string_view to) {
        if (edges_.size() == promised_)
            lines.fail(fmt::format("the header promises {} edges, but there are more", promised_));
        edges_.push_back({vertex(lines, from), vertex(lines, to)});
    }

    Graph finish() && {
        if (edges_.size() < promised_)
            header_.fail(fmt::format("the header promises {} edges, but the file ends after {}", promised_,
                                     edges_.size()));
        const std::uint32_t first = has_zero_ ? 0 : 1;
        for (auto& edge : edges_) edge = {edge.from - first, edge.to - first};
        return {VertexNames(first, vertices_), std::move(edges_)};
    }

private:
    Vertex vertex(const FieldReader& lines, std::string_view field) {
        const auto number = vertex_number(field);
        if (!number || *number > vertices_)
            lines.fail(fmt::format("the header promises vertices with numbers up to {}, but one is {}",
                                   vertices_, quote(field)));
        has_zero_ |= *number == 0;
        has_last_ |= *number == vertices_;
        if (has_zero_ && has_last_)
            lines.fail(
                fmt::format("the header promises {0} vertices, but both 0 and {0} are used", vertices_));
        return *number;
    }

    FieldReader header_;
    std::uint32_t vertices_;
    std::uint32_t promised_;
    bool has_zero_ = false;
    bool has_last_ = false;
    std::vector<Edge> edges_;
};

// `n m` and m edges; or `n` and the n - 1 edges of a tree; or n and m on a line each.
Graph read_contest(FieldReader lines) {
    if (lines.size() > 2)
        lines.fail(
            fmt::format("the contest form starts with `n m`, the numbers of vertices and edges, not {}",
                        lines.quoted_line()));
    const std::uint32_t vertices = header_count(lines, 0, "vertices", max_graph_vertices);
    std::uint32_t edges = std::max(vertices, 1U) - 1;
    if (lines.size() == 2) {
        edges = header_count(lines, 1, "edges", max_graph_edges);
    } else if (FieldReader ahead = lines; ahead.next_line() && ahead.size() == 1) {
        lines = ahead;
        edges = header_count(lines, 0, "edges", max_graph_edges);
    }
    CountedEdges graph(lines, vertices, edges);
    while (lines.next_line()) {
        const auto [from, to] = edge_fields(lines);
        graph.add(lines, from, to);
    }
    return std::move(graph).finish();
}

bool is_dimacs_letter(std::string_view field, char letter) {
    return field.size() == 1 && (field[0] == letter || field[0] == letter - 'a' + 'A');
}

bool find_dimacs_header(FieldReader& lines) {
    while (is_dimacs_letter(lines[0], 'c'))
        if (!lines.next_line()) return false;
    return is_dimacs_letter(lines[0], 'p') && lines.size() == 4;
}

Graph read_dimacs(FieldReader lines) {
    if (!find_dimacs_header(lines)) lines.fail("a DIMACS file starts with a line such as `p edge 5 4`");
    CountedEdges graph(lines, header_count(lines, 2, "vertices", max_graph_vertices),
                       header_count(lines, 3, "edges", max_graph_edges));
    while (lines.next_line()) {
        if (is_dimacs_letter(lines[0], 'c') || is_dimacs_letter(lines[0], 'n')) continue;
        const bool has_letter = is_dimacs_letter(lines[0], 'e') || is_dimacs_letter(lines[0], 'a');
        if (has_letter && (lines.size() == 3 || lines.size() == 4))
            graph.add(lines, lines[1], lines[2]);
        else if (!has_letter && lines.size() == 2)
            graph.add(lines, lines[0], lines[1]);
        else
            lines.fail(fmt::format("a DIMACS edge is written `e 1 2`, not {}", lines.quoted_line()));
    }
    return std::move(graph).finish();
}

// What the lines under the first one look like.
struct LaterLines {
    std::size_t count = 0;
    bool all_numbers = true;
    bool has_zero = false;
    std::uint32_t largest = 0;
    bool repeat_first_line = false;  ///< whether they name a vertex of the first line

    void note(std::string_view name, const FieldReader& first) {
        if (const auto number = vertex_number(name)) {
            has_zero |= *number == 0;
            largest = std::max(largest, *number);
        } else {
            all_numbers = false;
            repeat_first_line |= name == first[0] || name == first[1];
        }
    }
};

void refuse_possible_header(const FieldReader& first, const LaterLines& later) {
    const auto vertices = vertex_number(first[0]);
    const auto edges = vertex_number(first[1]);
    if (!vertices || !edges || !later.all_numbers) return;
    if (later.largest + (later.has_zero ? 1 : 0) > *vertices) return;
    // A second number far above every vertex is more likely the count of a file that was cut short.
    const bool looks_cut_short = later.count >= 8 && *edges > *vertices + 1;
    if (later.count == *edges || looks_cut_short)
        first.fail(
            fmt::format("{} could be an edge, or the numbers of vertices and edges: say which with "
                        "--graph-format edges or --graph-format contest",
                        first.quoted_line()));
}

bool are_usual_titles(std::string_view from, std::string_view to) {
    constexpr std::string_view titles =
        "|source target|from to|src dst|src dest|source destination|source dest|tail head|parent child|"
        "node1 node2|vertex1 vertex2|node_1 node_2|fromnodeid tonodeid|";
    return titles.find(lower_case(fmt::format("|{} {}|", from, to))) != std::string_view::npos;
}

bool has_usual_titles(const FieldReader& line) {
    return line.size() >= 2 && (are_usual_titles(line[0], line[1]) || are_usual_titles(line[1], line[0]));
}

bool holds_column_titles(const FieldReader& first, const LaterLines& later, GraphFormat format) {
    if (later.repeat_first_line || vertex_number(first[0]) || vertex_number(first[1])) return false;
    if (has_usual_titles(first)) return true;
    if (first.size() != 2 || format == GraphFormat::edges || later.count == 0 || !later.all_numbers)
        return false;
    if (lower_case(first[0]) == "u" && lower_case(first[1]) == "v") return true;
    first.fail(
        fmt::format("{} could be an edge or a title: put # before a title, or give --graph-format edges",
                    first.quoted_line()));
}

Graph read_edge_list(FieldReader lines, GraphFormat format) {
    const FieldReader first = lines;
    if (has_usual_titles(first)) lines.start_table();
    const auto first_edge = has_usual_titles(first) ? std::pair(first[0], first[1]) : edge_fields(first);
    GraphBuilder builder;
    LaterLines later;
    while (lines.next_line()) {
        const auto [from, to] = edge_fields(lines);
        builder.add_edge(from, to);
        later.note(from, first);
        later.note(to, first);
        ++later.count;
    }
    if (first.size() == 2 && format == GraphFormat::automatic) refuse_possible_header(first, later);
    const bool has_titles = first.size() > 1 && holds_column_titles(first, later, format);
    if (!has_titles) builder.add_edge(first_edge.first, first_edge.second);
    Graph graph = std::move(builder).finish();
    if (has_titles && are_usual_titles(first[1], first[0]))
        for (auto& edge : graph.edges) std::swap(edge.from, edge.to);
    return graph;
}

}  // namespace

Graph parse_graph_file(std::string_view text, std::string_view name, GraphFormat format) {
    if (format == GraphFormat::automatic && is_graph6_file(text, name)) return parse_graph6_file(text, name);
    FieldReader lines(text, name);
    bool has_line = lines.next_line();
    // Spreadsheets may name their separator on the first line.
    if (has_line && lines.size() == 1 && lines[0] == "sep=") has_line = lines.next_line();
    if (!has_line) fail_input("{}: the file holds no graph: write one edge on each line, as in `1 2`", name);
    if (format == GraphFormat::automatic) {
        if (FieldReader ahead = lines; find_dimacs_header(ahead)) format = GraphFormat::dimacs;
        if (lines.size() == 1 && vertex_number(lines[0])) format = GraphFormat::contest;
    }
    if (format == GraphFormat::dimacs) return read_dimacs(lines);
    if (format == GraphFormat::contest) return read_contest(lines);
    return read_edge_list(lines, format);
}

}  // namespace grundy::detail
