// Node Kayles and Arc Kayles on any graph, as rules for the search.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "games/board/piece.hpp"
#include "grundy/detail/evaluate/search_table.hpp"

namespace grundy::detail {

/// A move takes a vertex with its neighbours, or an edge with its two ends.
enum class Kayles { node, arc };

/// A connected graph whose vertices are numbered by its own shape, so that isomorphic graphs mostly
/// have equal forms, and equal forms always mean isomorphic graphs. For each vertex from the second
/// on, it lists the neighbours before it, ascending, with the top bit set in the last of them.
using GraphForm = std::u16string;

inline constexpr Vertex most_form_vertices = 0x8000;

/// Of a connected graph without loops or repeated edges.
[[nodiscard]] GraphForm form_of(const Adjacency& graph);

/// The counts that tell a path, a cycle, a star or a complete graph among connected graphs.
struct GraphCounts {
    std::size_t vertices = 0;
    std::size_t edges = 0;
    std::size_t highest_degree = 0;
};
[[nodiscard]] GraphCounts counts_of(const Adjacency& graph);

class KaylesRules {
public:
    using Position = GraphForm;

    /// `dawson` holds the values of the heap game 0.07, which is Arc Kayles on paths. It must reach
    /// one past the vertices of any graph that is searched, and outlive these rules.
    KaylesRules(Kayles game, const std::vector<Nimber>& dawson) : game_(game), dawson_(&dawson) {}

    [[nodiscard]] Kayles game() const { return game_; }
    [[nodiscard]] Nimber path_value(std::size_t vertices) const {
        return (*dawson_)[game_ == Kayles::node ? vertices + 1 : vertices];
    }
    /// The value of a path, a cycle, a star or a complete graph.
    [[nodiscard]] std::optional<Nimber> closed_form(const GraphCounts& counts) const;

    [[nodiscard]] std::uint64_t hash(const GraphForm& form) const { return std::hash<GraphForm>()(form); }
    [[nodiscard]] std::uint32_t difficulty(const GraphForm& form) const;
    void options(const GraphForm& form, OptionList<GraphForm>& list) const;
    /// Decides a question of Node Kayles on a dense graph, and leaves all others open.
    [[nodiscard]] Settled settle(const GraphForm& form, Nimber target, Budget& budget) const;
    /// Empty for a piece that is too large to have a form.
    [[nodiscard]] Splitter<GraphForm> splitter(const Piece& piece) const;

private:
    Kayles game_;
    const std::vector<Nimber>* dawson_;
};

}  // namespace grundy::detail
