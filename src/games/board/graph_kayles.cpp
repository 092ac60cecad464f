// Node Kayles and Arc Kayles.
#include <algorithm>
#include <array>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/board/drawing.hpp"
#include "games/board/graph_boards.hpp"
#include "games/board/removal_game.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

/// In a picture, a vertex that goes with the one that was chosen.
constexpr char attacked_mark = '*';

std::vector<std::pair<Vertex, Vertex>> distinct_pairs(const std::vector<Edge>& edges) {
    std::vector<std::pair<Vertex, Vertex>> pairs;
    pairs.reserve(edges.size());
    for (const Edge edge : edges)
        pairs.emplace_back(std::min(edge.from, edge.to), std::max(edge.from, edge.to));
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

GraphBoard kayles_board(Graph given, std::string_view source, Kayles game) {
    // In Arc Kayles a loop is a move that removes one vertex. An unnamed leaf on it does the same.
    Vertex count = given.vertex_count();
    std::vector<Edge> edges;
    for (const auto& [from, to] : distinct_pairs(given.edges)) {
        if (from != to)
            edges.push_back({from, to});
        else if (game == Kayles::arc)
            edges.push_back({from, count++});
    }
    GraphBoard board{.names = std::move(given.names),
                     .graph = Adjacency(count, edges, Adjacency::Direction::both)};
    const std::string text = lower_case(source);
    board.is_grid = text.starts_with("grid:");
    if (board.is_grid || text.starts_with("queens:"))
        board.columns = static_cast<std::size_t>(
            parse_unsigned(trim(text.substr(text.find_last_of(":x,") + 1)), "the columns"));
    return board;
}

class GraphKayles final : public RemovalGame {
public:
    GraphKayles(Kayles game, const GameSource& source) : RemovalGame(game), boards_(source.settings) {}

    std::string name() const override { return game() == Kayles::node ? "node-kayles" : "arc-kayles"; }
    Traits describe() const override {
        return {.shape = {.kind = Shape::Kind::other, .example = "grid:3x4"}, .is_board = true};
    }

    Position parse(std::string_view text, Budget& budget) override {
        return boards_.parse(text, name(), budget, [this](Graph given, std::string_view source) {
            return kayles_board(std::move(given), source, game());
        });
    }
    std::string format(const Position& position) const override { return boards_.format(position); }

    std::string label(const Position& from, const Option& to) const override {
        const VertexNames& names = boards_.of(from).names;
        const std::vector<Vertex> chosen = chosen_vertices(from, to[0]);
        if (game() == Kayles::node) return "vertex " + names.name(chosen.front());
        return fmt::format("edge {}-{}", names.name(chosen.front()), names.name(chosen.back()));
    }

    std::string picture(const Position& from, const Option& to) const override {
        const GraphBoard& board = boards_.of(from);
        if (board.columns == 0) return {};
        Drawing drawing{.rows = board.names.size() / board.columns,
                        .columns = board.columns,
                        .cells = std::string(board.names.size(), Drawing::free)};
        for (const Vertex vertex : gone_vertices(to[0]))
            drawing.cells[vertex] = is_gone(from, vertex) ? Drawing::taken : attacked_mark;
        for (const Vertex vertex : chosen_vertices(from, to[0])) drawing.cells[vertex] = Drawing::moved;
        return drawing.text('\n') + "\n";
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        if (game() == Kayles::node) return boards_.for_each_vertex_move(position, budget, visit);
        const Adjacency& graph = boards_.of(position).graph;
        Option option(1);
        for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
            for (const Vertex other : graph[vertex]) {
                if (other < vertex || is_gone(position, vertex) || is_gone(position, other)) continue;
                budget.tick(position.size());
                option[0] = boards_.after(position, std::array{vertex, other});
                visit(option);
            }
        }
    }

    Option decompose(const Position& position) override {
        return boards_.parts(position, game() == Kayles::arc ? 2 : 1);
    }
    Position identity(const Position& part) const override { return boards_.identity(part); }
    std::size_t size(const Position& part, Budget& /*budget*/) override { return boards_.size(part); }

protected:
    std::vector<Piece> pieces(const Position& position) const override {
        const GraphBoard& board = boards_.of(position);
        std::vector<bool> removed(board.graph.vertex_count());
        for (const Vertex vertex : gone_vertices(position)) removed[vertex] = true;
        return pieces_of(board.graph, removed, board.is_grid ? board.columns : 0);
    }

    Position after(Position position, std::span<const Vertex> removed) const override {
        return boards_.after(std::move(position), removed);
    }

private:
    // The ends of the edge that was played, or the least vertex whose move removes what is gone.
    std::vector<Vertex> chosen_vertices(const Position& from, const Position& to) const {
        if (game() == Kayles::node) return {boards_.chosen_vertex(from, to)};
        std::vector<Vertex> removed = gone_vertices(to);
        std::erase_if(removed, [&](Vertex vertex) { return is_gone(from, vertex); });
        return removed;
    }

    GraphBoards boards_;
};

}  // namespace

void list_graph_kayles(GameList& games) {
    games.push_back(
        {.info = {.name = "node-kayles",
                  .rules = "Remove a vertex of a graph together with its neighbours",
                  .example = "node-kayles queens:8"},
         .make = construct<GraphKayles, Kayles::node>,
         .samples =
             {"node-kayles grid:3x3 queens:4 petersen:5,2 path:6 cycle:6 star:4 edges:a-b,b-c,c-a,c-d,d-d,e"},
         .absurd = {"node-kayles complete:2000", "node-kayles queens:16", "node-kayles grid:250x250",
                    "node-kayles path:60000"}});
    games.push_back(
        {.info = {.name = "arc-kayles",
                  .rules = "Remove the two ends of an edge of a graph",
                  .example = "arc-kayles petersen:5,2"},
         .make = construct<GraphKayles, Kayles::arc>,
         .samples =
             {"arc-kayles grid:2x4 queens:2x3 complete:5 path:6 cycle:6 star:4 edges:a-b,b-c,c-a,c-d,d-d,e"},
         .absurd = {"arc-kayles complete:2000", "arc-kayles queens:9", "arc-kayles cycle:60000"}});
}

}  // namespace grundy::detail
