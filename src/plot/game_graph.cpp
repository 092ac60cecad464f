#include <algorithm>
#include <map>
#include <set>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "grundy/plot.hpp"
#include "solve/steps.hpp"

namespace grundy::detail {

namespace {

constexpr std::size_t most_graph_nodes = 2000;
constexpr std::size_t most_graph_edges = 200'000;

std::string escape_dot(const std::string& text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter == '&' ? "&amp;" : std::string(1, letter);
    }
    return escaped;
}

// Sums that differ only in the order of their parts are one node.
class GameGraph {
public:
    GameGraph(const std::vector<Part>& start, Budget& budget) {
        for (const auto& part : start)
            if (std::find(games_.begin(), games_.end(), part.rules) == games_.end())
                games_.push_back(part.rules);
        node_of(start);
        for (std::size_t node = 0; node < nodes_.size(); ++node) add_moves(node, budget);
    }

    [[nodiscard]] std::string to_dot(Convention convention, Budget& budget) const {
        std::string dot =
            "digraph game {\n  node [shape=box, style=\"rounded,filled\", fillcolor=white, "
            "fontname=monospace];\n"
            "  edge [color=\"#9aa5b1\"];\n";
        std::vector<Winner> winners;
        for (const auto& parts : nodes_) {
            const Solution solution = solve_remains(parts, {.convention = convention, .moves = 0}, budget);
            std::string label = sum_text(parts);
            if (solution.winner == Winner::draw) label += "\\ndraw";
            if (solution.value) label += fmt::format("\\nvalue {}", *solution.value);
            dot += fmt::format("  {} [label=\"{}\"{}];\n", winners.size(), label,
                               solution.winner == Winner::second ? ", fillcolor=\"#ffd8b8\"" : "");
            winners.push_back(solution.winner);
        }
        for (const auto& [from, to] : edges_)
            dot += fmt::format("  {} -> {}{};\n", from, to,
                               winners[to] == Winner::second ? " [color=\"#e8590c\", penwidth=2]" : "");
        return dot + "}\n";
    }

private:
    using Key = std::vector<std::pair<std::size_t, Position>>;

    std::size_t node_of(const std::vector<Part>& parts) {
        Key key;
        for (const auto& part : parts)
            key.emplace_back(std::find(games_.begin(), games_.end(), part.rules) - games_.begin(),
                             part.position);
        std::sort(key.begin(), key.end());
        const auto [place, added] = index_.emplace(key, nodes_.size());
        if (!added) return place->second;
        if (nodes_.size() == most_graph_nodes)
            fail_limit("play can reach more than {} positions, too many for a graph", most_graph_nodes);
        auto& sorted = nodes_.emplace_back();
        for (auto& [game, position] : key) sorted.push_back({games_[game], std::move(position)});
        return place->second;
    }

    void add_moves(std::size_t node, Budget& budget) {
        const std::vector<Part> parts = nodes_[node];
        for (std::size_t i = 0; i < parts.size(); ++i)
            parts[i].rules->for_each_option(parts[i].position, budget, [&](const Option& option) {
                edges_.emplace(node, node_of(apply_step(parts, {i, option})));
                if (edges_.size() > most_graph_edges)
                    fail_limit("play has more than {} moves, too many for a graph", most_graph_edges);
            });
    }

    // A lone drawing is shown row by row. Games are named only where there are several.
    [[nodiscard]] std::string sum_text(const std::vector<Part>& parts) const {
        std::vector<std::string> texts;
        for (const auto& part : parts) {
            const std::string position = escape_dot(part.rules->format(part.position));
            if (parts.size() == 1 && games_.size() == 1 &&
                position.find_first_not_of(".X/") == std::string::npos) {
                const auto rows = split(position, '/');
                return join(std::vector<std::string>(rows.begin(), rows.end()), "\\n");
            }
            texts.push_back(games_.size() > 1 ? escape_dot(part.rules->name()) + " " + position : position);
        }
        return texts.empty() ? "nothing" : join(texts, " + ");
    }

    std::vector<Ruleset*> games_;
    std::map<Key, std::size_t> index_;
    std::vector<std::vector<Part>> nodes_;
    std::set<std::pair<std::size_t, std::size_t>> edges_;
};

}  // namespace

}  // namespace grundy::detail

namespace grundy {

std::string game_graph(const std::vector<Summand>& sum, const GameGraphOptions& options,
                       const Limits& limits) {
    if (options.convention != Convention::normal && options.convention != Convention::misere)
        detail::fail_input("a game graph is drawn under the normal or the misère convention");
    detail::Budget budget(limits);
    const std::vector<detail::Part> start = detail::parse_sum(sum, budget);
    if (start.size() > detail::most_parts_in_play)
        detail::fail_input("a game graph takes at most 1000 parts");
    return detail::GameGraph(start, budget).to_dot(options.convention, budget);
}

}  // namespace grundy
