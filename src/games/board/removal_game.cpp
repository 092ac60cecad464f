#include "games/board/removal_game.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/fail.hpp"
#include "games/board/piece_searches.hpp"

namespace grundy::detail {

namespace {

// G + G = 0, however hard G is. The pieces that are left ascend by their edges.
std::vector<Piece> without_equal_pairs(std::vector<Piece> pieces) {
    if (pieces.size() < 2) return pieces;
    std::vector<Piece> kept;
    std::map<GraphForm, Piece*> unpaired;
    for (Piece& piece : pieces) {
        if (piece.vertices.size() > most_form_vertices) {
            kept.push_back(std::move(piece));
            continue;
        }
        const auto [place, is_new] = unpaired.emplace(form_of(piece.graph), &piece);
        if (!is_new) unpaired.erase(place);
    }
    for (const auto& item : unpaired) kept.push_back(std::move(*item.second));
    std::sort(kept.begin(), kept.end(), [](const Piece& a, const Piece& b) {
        return std::pair(a.graph.size(), a.vertices[0]) < std::pair(b.graph.size(), b.vertices[0]);
    });
    return kept;
}

// A full board of two rows and n columns has value n mod 2 in Cram. By induction: a domino across the
// strip changes the parity of the columns, and one along it is answered by its neighbour, which keeps it.
bool is_ladder(const Piece& piece) {
    if (piece.columns == 0) return false;
    const CellBox box = box_around(cells_of(piece));
    return std::min(box.rows, box.columns) == 2 && box.rows * box.columns == piece.vertices.size();
}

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

// The winner, if the mirror strategy tells. Its mirror reverses the order of the vertices, which on
// a board is the half turn. Where that maps the graph to itself and no move spoils its own image, the
// second player answers each move with its image. The first player wins where one move leaves that state.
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

// The same for all pieces together, which the mirror may exchange.
std::optional<Winner> mirror_winner(std::span<const Piece> pieces, Kayles game) {
    std::vector<Vertex> all;
    for (const Piece& piece : pieces) all.insert(all.end(), piece.vertices.begin(), piece.vertices.end());
    if (all.empty()) return Winner::second;
    std::sort(all.begin(), all.end());
    std::vector<Edge> edges;
    for (const Piece& piece : pieces) {
        const auto place_of = [&](Vertex index) {
            return static_cast<Vertex>(std::lower_bound(all.begin(), all.end(), piece.vertices[index]) -
                                       all.begin());
        };
        for (Vertex index = 0; index < piece.graph.vertex_count(); ++index)
            for (const Vertex other : piece.graph[index]) edges.push_back({place_of(index), place_of(other)});
    }
    return mirror_winner(Adjacency(static_cast<Vertex>(all.size()), edges, Adjacency::Direction::forward),
                         game);
}

// Those whose values make that of the position.
std::vector<Piece> uncancelled(std::vector<Piece> pieces, Kayles game) {
    if (pieces.size() > 1 && mirror_winner(pieces, game) == Winner::second) return {};
    return without_equal_pairs(std::move(pieces));
}

}  // namespace

RemovalGame::RemovalGame(Kayles game) : game_(game), searches_(std::make_unique<PieceSearches>(game)) {}

RemovalGame::~RemovalGame() = default;

Evaluation RemovalGame::evaluate(const Position& position, Budget& budget) {
    SearchCall call(budget, searches_->periodic_save());
    return evaluate_pieces(uncancelled(pieces(position), game_), call);
}

Outcome RemovalGame::outcome(const Position& position, Nimber beside, Budget& budget) {
    SearchCall call(budget, searches_->periodic_save());
    const std::vector<Piece> all = uncancelled(pieces(position), game_);
    const auto result = [](bool is_zero, Basis basis) {
        return Outcome{is_zero ? Winner::second : Winner::first, basis};
    };

    // Only the last piece that needs a search is spared its value.
    std::size_t last = all.size();
    for (std::size_t index = 0; index < all.size(); ++index)
        if (!theorem_for(all[index], budget)) last = index;
    const std::span<const Piece> sum = all;
    const Evaluation before = evaluate_pieces(sum.first(last), call);
    if (last == all.size()) return result(before.value == beside, before.basis);
    const Evaluation behind = evaluate_pieces(sum.subspan(last + 1), call);

    const Piece& hardest = all[last];
    const Nimber target = beside ^ before.value ^ behind.value;
    const bool is_beyond_reach = target > hardest.vertices.size();
    if (is_beyond_reach || (target == 0 && mirror_winner(hardest.graph, game_) == Winner::first))
        return result(false, std::max(before.basis, behind.basis));
    return result(searches_->solver_for(hardest, call)->leaves({}, target), Basis::computed);
}

std::optional<Nimber> RemovalGame::known_value(const Position& part, Budget& budget) {
    Nimber total = 0;
    for (const Piece& piece : pieces(part)) {
        const auto theorem = theorem_for(piece, budget);
        const auto value = theorem ? theorem->value : searches_->known_value(piece, budget);
        if (!value) return std::nullopt;
        total ^= *value;
    }
    return total;
}

MoveList RemovalGame::moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) {
    SearchCall call(budget, searches_->periodic_save());
    const std::vector<Piece> all = pieces(position);
    // A lone piece needs no value of its own.
    std::vector<Nimber> values(all.size());
    Nimber total = 0;
    for (std::size_t index = 0; index < all.size() && all.size() > 1; ++index) {
        values[index] = evaluate_pieces({&all[index], 1}, call).value;
        total ^= values[index];
    }

    std::uint64_t count = 0;
    std::set<Position> least;
    Holding held;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Piece& piece = all[index];
        const Nimber wanted = target ^ total ^ values[index];
        // A value is at most the length of the longest play.
        if (wanted >= piece.vertices.size()) continue;
        const auto solver = searches_->solver_for(piece, call);
        for_each_move(piece, [&](std::span<const Vertex> move) {
            budget.tick(position.size());
            if (!solver->leaves(move, wanted)) return;
            ++count;
            if (limit == 0) return;
            const auto added = least.insert(after_move(position, piece, move)).first;
            held.resize(
                budget,
                static_cast<double>(least.size()) * static_cast<double>(added->size() * sizeof(std::int64_t)),
                "the list of moves");
            if (least.size() > limit) least.erase(std::prev(least.end()));
        });
    }
    MoveList moves{.count = count};
    for (const Position& rest : least) moves.options.push_back({rest});
    return moves;
}

std::optional<Option> RemovalGame::strategic_move(const Position& position, Budget& budget) {
    constexpr std::size_t most_vertices = 1024;
    const std::vector<Piece> all = pieces(position);
    std::size_t count = 0;
    for (const Piece& piece : all) count += piece.vertices.size();
    std::optional<Option> found;
    if (count > most_vertices) return found;
    for_each_option(position, budget, [&](const Option& option) {
        budget.tick(found ? 0 : 8 * count);
        if (!found && mirror_winner(pieces(option[0]), game_) == Winner::second) found = option;
    });
    return found;
}

std::string RemovalGame::explain(const Position& position, Budget& budget) {
    constexpr std::string_view mirroring =
        "The strategy is mirroring: answer each move with its image under a half turn, which is always free.";
    if (mirror_winner(pieces(position), game_) == Winner::second) return std::string(mirroring);
    const std::vector<Piece> all = uncancelled(pieces(position), game_);
    const auto needs_search = [&](const Piece& piece) { return !theorem_for(piece, budget); };
    const bool is_searched = std::any_of(all.begin(), all.end(), needs_search);
    std::string search = fmt::format("A pruned search has searched {} positions of this game.",
                                     searches_->positions_searched());
    if (strategic_move(position, budget))
        return fmt::format("One move leaves a position that a half turn maps to itself. {}{}", mirroring,
                           is_searched ? " " + search : "");
    if (is_searched) return search;
    if (all.empty()) return "Equal regions cancel in pairs, and nothing is left.";
    return "Each region has a known value: as a path, a cycle, a star, a complete "
           "graph, a strip of two rows, or by a mirror strategy.";
}

bool RemovalGame::open_checkpoint(const std::string& path, Budget& budget) {
    searches_->open_checkpoint(path, name(), budget);
    return true;
}

void RemovalGame::close_checkpoint() {
    searches_->close_checkpoint();
}

void RemovalGame::for_each_move(const Piece& piece,
                                const std::function<void(std::span<const Vertex>)>& visit) const {
    std::set<std::vector<Vertex>> seen;
    for (Vertex vertex = 0; vertex < piece.graph.vertex_count(); ++vertex) {
        const auto neighbours = piece.graph[vertex];
        if (game_ == Kayles::arc) {
            for (const Vertex other : neighbours)
                if (other > vertex) visit(std::array{vertex, other});
            continue;
        }
        std::vector<Vertex> move(neighbours.begin(), neighbours.end());
        move.push_back(vertex);
        std::sort(move.begin(), move.end());
        if (const auto [place, is_new] = seen.insert(std::move(move)); is_new) visit(*place);
    }
}

Position RemovalGame::after_move(const Position& position, const Piece& piece,
                                 std::span<const Vertex> move) const {
    std::vector<Vertex> removed;
    removed.reserve(move.size());
    for (const Vertex index : move) removed.push_back(piece.vertices[index]);
    return after(position, removed);
}

std::optional<Evaluation> RemovalGame::theorem_for(const Piece& piece, Budget& budget) {
    budget.tick(piece.vertices.size());
    if (mirror_winner(piece.graph, game_) == Winner::second)
        return Evaluation{.value = 0, .basis = Basis::theorem};
    if (game_ == Kayles::arc && is_ladder(piece))
        return Evaluation{.value = (piece.vertices.size() / 2) % 2, .basis = Basis::theorem};
    const GraphCounts counts = counts_of(piece.graph);
    const auto value = searches_->rules_for(piece, budget).closed_form(counts);
    if (!value) return std::nullopt;
    // The values of paths come from the heap game.
    return Evaluation{.value = *value,
                      .basis = counts.highest_degree == 2 ? Basis::computed : Basis::theorem};
}

Evaluation RemovalGame::evaluate_pieces(std::span<const Piece> pieces, SearchCall& call) {
    Evaluation total{.basis = Basis::theorem};
    for (const Piece& piece : pieces) {
        const auto known = theorem_for(piece, call.budget());
        total.value ^= known ? known->value : searches_->solver_for(piece, call)->value();
        total.basis = std::max(total.basis, known ? known->basis : Basis::computed);
    }
    return total;
}

}  // namespace grundy::detail
