#include "games/board/graph_boards.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "graph/graph_identity.hpp"
#include "graph/graph_text.hpp"

namespace grundy::detail {

namespace {

constexpr std::size_t most_board_vertices = 65536;

bool are_equal_boards(const GraphBoard& a, const GraphBoard& b) {
    if (a.source != b.source || a.names.size() != b.names.size() || a.graph.size() != b.graph.size())
        return false;
    for (Vertex vertex = 0; vertex < a.names.size(); ++vertex) {
        const auto ours = a.taken()[vertex];
        const auto theirs = b.taken()[vertex];
        if (a.names.name(vertex) != b.names.name(vertex) ||
            !std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end()))
            return false;
    }
    return true;
}

// For each vertex `no_vertex` if it is gone, and otherwise 0.
std::vector<Vertex> marks_of_gone(const GraphBoard& board, const Position& position) {
    std::vector<Vertex> marks(board.graph.vertex_count());
    for (auto vertex = position.begin() + 1; vertex != position.end(); ++vertex)
        marks[static_cast<std::size_t>(*vertex)] = no_vertex;
    for (Vertex leaf = board.names.size(); leaf < marks.size(); ++leaf)
        marks[leaf] = marks[board.graph[leaf][0]];
    return marks;
}

// The position of the named vertices that are kept.
template <typename IsKept>
void keep_only(const GraphBoard& board, Position& position, const IsKept& is_kept) {
    position.resize(1 + std::size_t{board.names.size()});
    std::size_t size = 1;
    for (Vertex vertex = 0; vertex < board.names.size(); ++vertex) {
        position[size] = vertex;
        size += is_kept(vertex) ? 0U : 1U;
    }
    position.resize(size);
}

}  // namespace

std::vector<Vertex> gone_vertices(const Position& position) {
    std::vector<Vertex> gone(position.size() - 1);
    std::transform(position.begin() + 1, position.end(), gone.begin(),
                   [](std::int64_t vertex) { return static_cast<Vertex>(vertex); });
    return gone;
}

bool is_gone(const Position& position, Vertex vertex) {
    return std::binary_search(position.begin() + 1, position.end(), vertex);
}

Position GraphBoards::parse(std::string_view text, const std::string& game, Budget& budget,
                            const MakeBoard& make) {
    const GraphText parts = split_graph_text(text);
    // A file is read each time, since it may have changed.
    auto same = std::find_if(boards_.begin(), boards_.end(), [&](const GraphBoard& other) {
        return other.source == parts.source && !other.source.starts_with('@');
    });
    if (same == boards_.end()) {
        Graph given = load_graph(parts.source, settings_, budget, is_directed_);
        if (given.vertex_count() > most_board_vertices || given.edges.size() > most_board_edges)
            fail_limit("the graph has {} vertices and {} edges, but the limits of this game are {} and {}",
                       given.vertex_count(), given.edges.size(), most_board_vertices, most_board_edges);
        GraphBoard board = make(std::move(given), parts.source);
        board.source = parts.source;
        same = std::find_if(boards_.begin(), boards_.end(),
                            [&](const GraphBoard& other) { return are_equal_boards(board, other); });
        if (same == boards_.end()) same = boards_.insert(same, std::move(board));
    }
    const GraphItems removed = parse_graph_items(parts.removed, same->names);
    if (!removed.edges.empty())
        fail_input("{} removes an edge, but in {} only vertices are removed", quote(text), game);
    return after({same - boards_.begin()}, removed.vertices);
}

std::string GraphBoards::format(const Position& position) const {
    return format_graph_text(of(position).source, {.vertices = gone_vertices(position)}, of(position).names);
}

Position GraphBoards::after(Position position, std::span<const Vertex> removed) const {
    for (const Vertex vertex : removed)
        if (vertex < of(position).names.size()) position.push_back(vertex);
    std::sort(position.begin() + 1, position.end());
    position.erase(std::unique(position.begin() + 1, position.end()), position.end());
    return position;
}

void GraphBoards::for_each_vertex_move(const Position& position, Budget& budget,
                                       const OptionVisitor& visit) const {
    const GraphBoard& board = of(position);
    // A vertex goes with the move that has marked it last.
    std::vector<Vertex> marks = marks_of_gone(board, position);
    Option option{position};
    for (Vertex vertex = 0; vertex < board.names.size(); ++vertex) {
        if (marks[vertex] == no_vertex) continue;
        budget.tick(1 + (marks.size() / 8));
        marks[vertex] = vertex + 1;
        for (const Vertex other : board.taken()[vertex]) marks[other] = std::max(marks[other], vertex + 1);
        keep_only(board, option[0], [&](Vertex other) { return marks[other] <= vertex; });
        visit(option);
    }
}

Vertex GraphBoards::chosen_vertex(const Position& from, const Position& to) const {
    std::vector<Vertex> removed = gone_vertices(to);
    std::erase_if(removed, [&](Vertex vertex) { return is_gone(from, vertex); });
    const auto removes_them = [&](Vertex vertex) {
        std::size_t count = 1;
        for (const Vertex other : of(from).taken()[vertex]) {
            if (!is_gone(to, other)) return false;
            if (!is_gone(from, other)) ++count;
        }
        return count == removed.size();
    };
    return *std::find_if(removed.begin(), removed.end() - 1, removes_them);
}

Option GraphBoards::parts(const Position& position, std::size_t least_size) const {
    // Each part lists all the vertices that are not in it, so very many parts would fill memory.
    constexpr std::size_t most_numbers = std::size_t{1} << 22;
    const GraphBoard& board = of(position);
    std::vector<Vertex> marks = marks_of_gone(board, position);
    std::vector<Vertex> members;
    members.reserve(marks.size());
    Option parts;
    for (Vertex start = 0; start < board.names.size(); ++start) {
        if (marks[start] != 0) continue;
        members.assign(1, start);
        marks[start] = start + 1;
        for (std::size_t next = 0; next < members.size(); ++next) {
            for (const Vertex other : board.graph[members[next]]) {
                if (marks[other] != 0) continue;
                marks[other] = start + 1;
                members.push_back(other);
            }
        }
        if (members.size() < least_size) continue;
        if (parts.size() * marks.size() > most_numbers) return {position};
        keep_only(board, parts.emplace_back(1, position[0]),
                  [&](Vertex vertex) { return marks[vertex] == start + 1; });
    }
    std::sort(parts.begin(), parts.end());
    return parts;
}

Position GraphBoards::identity(const Position& part) const {
    constexpr Vertex most_renumbered = 256;
    const GraphBoard& board = of(part);
    std::vector<Vertex> numbers = marks_of_gone(board, part);
    Vertex count = 0;
    for (Vertex& number : numbers)
        if (number != no_vertex) number = count++;
    if (count > most_renumbered) {
        Position marked = part;
        marked[0] = -1 - part[0];
        return marked;
    }
    std::vector<Edge> arcs;
    arcs.reserve(std::size_t{4} * count);
    for (Vertex vertex = 0; vertex < numbers.size(); ++vertex) {
        if (numbers[vertex] == no_vertex) continue;
        for (const Vertex other : board.taken()[vertex])
            if (numbers[other] != no_vertex) arcs.push_back({numbers[vertex], numbers[other]});
    }
    return graph_identity(count, arcs);
}

}  // namespace grundy::detail
