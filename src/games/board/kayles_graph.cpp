#include "games/board/kayles_graph.hpp"

#include <algorithm>
#include <array>

#include "games/board/dense_kayles.hpp"

namespace grundy::detail {

namespace {

constexpr char16_t last_neighbour_mark = most_form_vertices;

/// An option costs one step of the search for this many vertices and ends of edges.
constexpr std::size_t entries_per_option = 16;

/// Each round lets a vertex's colour see one edge further.
constexpr int colour_rounds = 3;

std::uint32_t scrambled_colour(std::uint32_t colour) {
    colour *= 0x9E3779B1;
    return (colour ^ (colour >> 15)) * 0x85EBCA6B;
}

/// Larger graphs are few, and their forms find the symmetries and let threads share the work.
constexpr std::size_t most_dense_vertices = 112;
static_assert(most_dense_vertices <= DenseGraph::most_vertices);

Vertex vertices_of(const GraphForm& form) {
    Vertex count = 1;
    for (const char16_t entry : form) count += entry / last_neighbour_mark;
    return count;
}

template <typename Visit>
void for_each_edge(const GraphForm& form, const Visit& visit) {
    Vertex vertex = 1;
    for (const char16_t entry : form) {
        visit(static_cast<Vertex>(entry % last_neighbour_mark), vertex);
        vertex += entry / last_neighbour_mark;
    }
}

Adjacency graph_of(const GraphForm& form) {
    std::vector<Edge> edges;
    edges.reserve(form.size());
    for_each_edge(form, [&](Vertex a, Vertex b) { edges.push_back({a, b}); });
    return {vertices_of(form), edges, Adjacency::Direction::both};
}

/// Finds the forms of what is left of one graph when some vertices are removed.
class GraphSplitter {
public:
    explicit GraphSplitter(const Adjacency& graph)
        : graph_(graph),
          state_(graph.vertex_count(), State::present),
          degree_(state_.size()),
          colour_(state_.size()),
          mixed_(state_.size()),
          number_(state_.size()) {}

    /// Adds what is left as one option, and returns what `OptionList::end_option` does.
    bool add_option(const KaylesRules& rules, std::span<const Vertex> removed, OptionList<GraphForm>& list) {
        list.budget().tick((state_.size() + graph_.size()) / entries_per_option * steps_per_option);
        restore();
        for (const Vertex vertex : removed) remove(vertex);
        if (rules.game() == Kayles::arc) remove_spare_vertices();
        for (Vertex start = 0; start < state_.size(); ++start) {
            if (state_[start] == State::removed || state_[start] >= State::collected) continue;
            const GraphCounts counts = collect_component(start);
            if (const auto value = rules.closed_form(counts))
                list.add_heap(*value);
            else
                list.add_part(component_form(counts.edges));
        }
        return list.end_option();
    }

    /// Of the whole graph, which must be connected.
    GraphForm whole_form() {
        restore();
        return component_form(collect_component(0).edges);
    }

private:
    void restore() {
        for (Vertex vertex = 0; vertex < state_.size(); ++vertex) {
            state_[vertex] = State::present;
            degree_[vertex] = static_cast<std::uint32_t>(graph_[vertex].size());
        }
    }

    void remove(Vertex vertex) {
        state_[vertex] = State::removed;
        mixed_[vertex] = 0;
        for (const Vertex other : graph_[vertex]) --degree_[other];
    }

    // Rules 1 and 2 of cram_reductions.hpp, which hold for Arc Kayles on every graph.
    void remove_spare_vertices() {
        for (Vertex vertex = 0; vertex < state_.size(); ++vertex) {
            if (state_[vertex] != State::present || degree_[vertex] != 1) continue;
            for (const Vertex other : graph_[vertex]) {
                if (state_[other] != State::present) continue;
                state_[other] = State::stem;
                state_[vertex] = State::leaf;
            }
        }
        const auto is_present = [&](Vertex vertex) { return state_[vertex] == State::present; };
        for (Vertex vertex = 0; vertex < state_.size(); ++vertex)
            if (is_present(vertex) && std::none_of(graph_[vertex].begin(), graph_[vertex].end(), is_present))
                remove(vertex);
    }

    GraphCounts collect_component(Vertex start) {
        GraphCounts counts;
        members_.assign(1, start);
        state_[start] = State::collected;
        for (; counts.vertices < members_.size(); ++counts.vertices) {
            const Vertex vertex = members_[counts.vertices];
            counts.edges += degree_[vertex];
            counts.highest_degree = std::max<std::size_t>(counts.highest_degree, degree_[vertex]);
            for (const Vertex other : graph_[vertex]) {
                if (state_[other] == State::removed || state_[other] == State::collected) continue;
                state_[other] = State::collected;
                members_.push_back(other);
            }
        }
        counts.edges /= 2;
        return counts;
    }

    GraphForm component_form(std::size_t edges) {
        refine_colours();
        number_vertices();
        return write_form(edges);
    }

    // A colour is a hash of a vertex's surroundings. A removed neighbour adds 0 to it.
    void refine_colours() {
        for (const Vertex vertex : members_) colour_[vertex] = degree_[vertex];
        for (int round = 0; round < colour_rounds; ++round) {
            for (const Vertex vertex : members_) mixed_[vertex] = scrambled_colour(colour_[vertex]);
            for (const Vertex vertex : members_) {
                std::uint32_t colour = colour_[vertex];
                for (const Vertex other : graph_[vertex]) colour += mixed_[other];
                colour_[vertex] = colour;
            }
        }
    }

    // Breadth first, from a vertex of least degree, with colours to settle each choice. Where they do
    // not settle one, the form may differ from that of an isomorphic graph, which costs only time.
    void number_vertices() {
        const auto precedes = [&](Vertex a, Vertex b) {
            return degree_[a] != degree_[b] ? degree_[a] < degree_[b] : colour_[a] < colour_[b];
        };
        const Vertex start = *std::min_element(members_.begin(), members_.end(), precedes);
        members_.assign(1, start);
        state_[start] = State::numbered;
        for (std::size_t next = 0; next < members_.size(); ++next) {
            const Vertex vertex = members_[next];
            number_[vertex] = static_cast<std::uint32_t>(next);
            const auto known = static_cast<std::ptrdiff_t>(members_.size());
            for (const Vertex other : graph_[vertex]) {
                if (state_[other] != State::collected) continue;
                state_[other] = State::numbered;
                members_.push_back(other);
            }
            if (members_.end() - members_.begin() > known + 1)
                std::sort(members_.begin() + known, members_.end(), precedes);
        }
    }

    GraphForm write_form(std::size_t edges) {
        GraphForm form(edges, 0);
        auto end = form.begin();
        for (const Vertex vertex : std::span(members_).subspan(1)) {
            const auto begin = end;
            for (const Vertex other : graph_[vertex])
                if (state_[other] == State::numbered && number_[other] < number_[vertex])
                    *end++ = static_cast<char16_t>(number_[other]);
            if (end - begin > 1) std::sort(begin, end);
            *(end - 1) |= last_neighbour_mark;
        }
        return form;
    }

    enum class State : std::uint8_t { removed, present, stem, leaf, collected, numbered };

    const Adjacency& graph_;
    std::vector<State> state_;
    std::vector<std::uint32_t> degree_;
    std::vector<std::uint32_t> colour_;
    std::vector<std::uint32_t> mixed_;
    std::vector<Vertex> number_;
    std::vector<Vertex> members_;  ///< of the component in hand
};

}  // namespace

GraphForm form_of(const Adjacency& graph) {
    return GraphSplitter(graph).whole_form();
}

GraphCounts counts_of(const Adjacency& graph) {
    GraphCounts counts{.vertices = graph.vertex_count(), .edges = graph.size() / 2};
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
        counts.highest_degree = std::max(counts.highest_degree, graph[vertex].size());
    return counts;
}

std::optional<Nimber> KaylesRules::closed_form(const GraphCounts& counts) const {
    const std::size_t vertices = counts.vertices;
    const bool is_node = game_ == Kayles::node;
    const bool is_tree = counts.edges + 1 == vertices;
    if (counts.highest_degree <= 2) {
        if (is_tree) return path_value(vertices);
        // Every move on a cycle leaves the same path.
        return path_value(vertices - (is_node ? 3 : 2)) == 0 ? 1 : 0;
    }
    if (std::uint64_t{2} * counts.edges == std::uint64_t{vertices} * (vertices - 1))
        return is_node ? 1 : (vertices / 2) % 2;
    // A star's centre leaves nothing, and one of its leaves strands the others.
    if (is_tree && counts.highest_degree + 1 == vertices) return is_node ? 1 + (vertices % 2) : 1;
    return std::nullopt;
}

// Vertices are numbered breadth first, so a thin graph, which soon splits, has only short edges.
std::uint32_t KaylesRules::difficulty(const GraphForm& form) const {
    std::uint32_t total = 30 * vertices_of(form);
    for_each_edge(form, [&](Vertex earlier, Vertex later) { total += 3 * (1 + later - earlier); });
    return total;
}

Settled KaylesRules::settle(const GraphForm& form, Nimber target, Budget& budget) const {
    const std::size_t vertices = vertices_of(form);
    // On average, a move takes at least a quarter of the vertices.
    const bool is_dense = vertices * vertices <= 4 * (vertices + (2 * form.size()));
    if (game_ != Kayles::node || !is_dense || vertices > most_dense_vertices) return {};
    DenseGraph graph{.vertices = static_cast<unsigned>(vertices)};
    for_each_edge(form, [&](Vertex a, Vertex b) {
        graph.neighbours[a] |= bits::Wide{1} << b;
        graph.neighbours[b] |= bits::Wide{1} << a;
    });
    return settle_dense(graph, target, budget);
}

void KaylesRules::options(const GraphForm& form, OptionList<GraphForm>& list) const {
    const Adjacency graph = graph_of(form);
    GraphSplitter splitter(graph);
    std::vector<Vertex> removed;
    for (Vertex vertex = graph.vertex_count(); vertex-- > 0;) {
        if (game_ == Kayles::node) {
            removed.assign(graph[vertex].begin(), graph[vertex].end());
            removed.push_back(vertex);
            if (!splitter.add_option(*this, removed, list)) return;
            continue;
        }
        for (const Vertex other : graph[vertex])
            if (other < vertex && !splitter.add_option(*this, std::array{vertex, other}, list)) return;
    }
}

Splitter<GraphForm> KaylesRules::splitter(const Piece& piece) const {
    if (piece.vertices.size() > most_form_vertices) return {};
    return [this, splitter = GraphSplitter(piece.graph)](auto removed, auto& list) mutable {
        splitter.add_option(*this, removed, list);
    };
}

}  // namespace grundy::detail
