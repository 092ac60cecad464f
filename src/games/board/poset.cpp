// Poset games: a move removes a vertex of an acyclic digraph, and all that it reaches.
#include <map>

#include "core/fail.hpp"
#include "evaluate/search_checkpoint.hpp"
#include "games/board/poset_rules.hpp"
#include "games/registry.hpp"
#include "grundy/detail/evaluate/search_engine.hpp"

namespace grundy::detail {

namespace {

constexpr Vertex most_poset_vertices = 4096;

GraphBoard poset_board(Graph given, Budget& budget) {
    const Vertex count = given.vertex_count();
    if (count > most_poset_vertices)
        fail_limit("the poset has {} vertices, but the limit is {}", count, most_poset_vertices);
    const Adjacency edges(count, given.edges, Adjacency::Direction::forward);
    std::vector<Edge> order;
    std::vector<Vertex> reached_from(count, no_vertex);
    for (Vertex top = 0; top < count; ++top) {
        std::size_t next = order.size();
        for (Vertex vertex = top;; vertex = order[next++].to) {
            budget.tick(1 + (edges[vertex].size() / 8));
            for (const Vertex below : edges[vertex]) {
                if (below == top)
                    fail_input("a poset has no cycle, but the edge from {} to {} closes one",
                               quote(given.names.name(vertex)), quote(given.names.name(top)));
                if (std::exchange(reached_from[below], top) != top) order.push_back({top, below});
            }
            if (next == order.size()) break;
        }
        if (order.size() > most_board_edges)
            fail_limit("the poset has more than {} pairs of which one reaches the other", most_board_edges);
    }
    return {.names = std::move(given.names),
            .graph = Adjacency(count, order, Adjacency::Direction::both),
            .arcs = Adjacency(count, order, Adjacency::Direction::forward)};
}

class Poset final : public Ruleset {
public:
    explicit Poset(const GameSource& source) : boards_(source.settings, true) {}

    std::string name() const override { return "poset"; }
    Traits describe() const override {
        return {.shape = {.kind = Shape::Kind::other, .example = "divisors:12"}, .is_board = true};
    }

    Position parse(std::string_view text, Budget& budget) override {
        return boards_.parse(text, name(), budget, [&](Graph given, std::string_view /*source*/) {
            return poset_board(std::move(given), budget);
        });
    }
    std::string format(const Position& position) const override { return boards_.format(position); }
    std::string label(const Position& from, const Option& to) const override {
        return "vertex " + boards_.of(from).names.name(boards_.chosen_vertex(from, to[0]));
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        boards_.for_each_vertex_move(position, budget, visit);
    }
    Option decompose(const Position& position) override { return boards_.parts(position, 1); }
    Position identity(const Position& part) const override { return boards_.identity(part); }
    std::size_t size(const Position& part, Budget& /*budget*/) override { return boards_.size(part); }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        const Allowance allowance = call.allow();
        const Split sum(*this, position, budget);
        return {.value = sum.heap() ^ sum.engine.value(sum.parts(), call),
                .basis = sum.parts().empty() ? Basis::theorem : Basis::computed};
    }

    Outcome outcome(const Position& position, Nimber beside, Budget& budget) override {
        SearchCall call = saved_.call_under(budget);
        const Allowance allowance = call.allow();
        const Split sum(*this, position, budget);
        return {sum.engine.equals(sum.parts(), beside ^ sum.heap(), call) ? Winner::second : Winner::first};
    }

    std::optional<Nimber> known_value(const Position& part, Budget& budget) override {
        const Split sum(*this, part, budget);
        Nimber value = sum.heap();
        for (const std::string& set : sum.parts()) {
            const Knowledge known = sum.engine.find(set);
            if (!known.is_exact()) return std::nullopt;
            value ^= known.value();
        }
        return value;
    }

    MoveList moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) override {
        return select_options(*this, position, limit, budget, [&](const Option& option) {
            return outcome(option[0], target, budget).winner == Winner::second;
        });
    }

    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        std::uint64_t positions = 0;
        for (const auto& item : engines_) positions += item.second.positions_searched();
        return fmt::format(
            "Each chain is a Nim heap, and a pruned search did the rest; it has searched {} "
            "positions of this game.",
            positions);
    }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        saved_.open(path, name(), budget);
        return true;
    }
    void close_checkpoint() override { saved_.close(); }

private:
    using Engine = SearchEngine<PosetRules>;

    /// A position as the search has it.
    struct Split {
        Split(Poset& game, const Position& position, Budget& budget)
            : engine(game.engine_for(position, budget)), space(budget) {
            engine.rules().add_rest(game.boards_.of(position).names.size(), gone_vertices(position), list);
        }
        [[nodiscard]] Nimber heap() const { return list.heap(0); }
        [[nodiscard]] std::span<const std::string> parts() const { return list.parts(0); }

        Engine& engine;
        OptionSpace space;
        OptionList<std::string> list{space};
    };

    static Facts facts_of(Engine& engine) {
        return {engine, [](const std::string& set) { return std::string_view(set); },
                [](std::string_view key) { return std::string(key); }, 1};
    }

    SearchCheckpoint::Tables tables() {
        SearchCheckpoint::Tables all;
        for (auto& item : engines_) all.emplace(item.second.rules().fingerprint(), facts_of(item.second));
        return all;
    }

    Engine& engine_for(const Position& position, Budget& budget) {
        if (const auto found = engines_.find(position[0]); found != engines_.end()) return found->second;
        Engine& engine = engines_.try_emplace(position[0], PosetRules(boards_.of(position))).first->second;
        saved_.load(engine.rules().fingerprint(), facts_of(engine), budget);
        return engine;
    }

    GraphBoards boards_;
    std::map<std::int64_t, Engine> engines_;  // by board
    SavedTables saved_{[this](Budget& /*budget*/) { return tables(); }};
};

}  // namespace

void list_poset(GameList& games) {
    games.push_back(
        {.info = {.name = "poset",
                  .rules = "Remove a vertex of an acyclic digraph, and all that it reaches",
                  .example = "poset divisors:30"},
         .make = construct<Poset>,
         .samples = {"poset divisors:8 grid:2x3 path:4 star:3 edges:a-b,c-b,c-d,e-d,f divisors:6:minus:2"},
         .absurd = {"poset divisors:4000", "poset grid:30x30", "poset path:4000"}});
}

}  // namespace grundy::detail
