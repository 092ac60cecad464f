// Shores are the vertices of a graph, and shared letters its edges. A connected part of that graph is the
// dual of one piece of the drawing, so it must be planar; and the pieces lie in each other's regions as a
// tree.
//
// A graph with given cyclic orders is planar just when no two fundamental cycles cross. Where two of them run
// together along a path, that depends on whether the shores at its ends are mirrored alike.
#include "games/sprouts/planarity.hpp"

#include <array>
#include <numeric>
#include <optional>
#include <utility>

namespace grundy::detail::sprouts {

namespace {

/// Disjoint sets, in which each member is like or unlike its root.
class ParitySets {
public:
    explicit ParitySets(std::size_t size) : parent_(size), is_unlike_(size) {
        std::iota(parent_.begin(), parent_.end(), 0);
    }

    /// If they were in one set already, returns whether they are unlike there.
    std::optional<bool> join(std::size_t a, std::size_t b, bool unlike = false) {
        const auto [root_a, unlike_a] = find(a);
        const auto [root_b, unlike_b] = find(b);
        if (root_a == root_b) return unlike_a != unlike_b;
        parent_[root_a] = root_b;
        is_unlike_[root_a] = (unlike_a != unlike_b) != unlike;
        return std::nullopt;
    }

private:
    [[nodiscard]] std::pair<std::size_t, bool> find(std::size_t member) const {
        bool unlike = false;
        for (; parent_[member] != member; member = parent_[member]) unlike = unlike != is_unlike_[member];
        return {member, unlike};
    }

    std::vector<std::size_t> parent_;
    std::vector<bool> is_unlike_;
};

/// One end of an edge: a shore, and the place in its cyclic order.
struct EdgeEnd {
    std::size_t shore = 0;
    std::size_t place = 0;
};
using ShoreEdge = std::array<EdgeEnd, 2>;
/// For each shore, the places by which a cycle passes it: two or none.
using ShoreCycle = std::vector<std::vector<std::size_t>>;

// The cycle that `closing` makes with the tree: what is left when no shore is a leaf.
ShoreCycle cycle_of(const ShoreEdge& closing, std::vector<ShoreEdge> edges, std::size_t shores) {
    edges.push_back(closing);
    std::vector<std::size_t> degree(shores);
    for (const ShoreEdge& edge : edges)
        for (const EdgeEnd& end : edge) ++degree[end.shore];
    const auto cut_leaf = [&](const ShoreEdge& edge) {
        if (degree[edge[0].shore] > 1 && degree[edge[1].shore] > 1) return false;
        for (const EdgeEnd& end : edge) --degree[end.shore];
        return true;
    };
    while (std::erase_if(edges, cut_leaf) > 0) {
    }
    ShoreCycle cycle(shores);
    for (const ShoreEdge& edge : edges)
        for (const EdgeEnd& end : edge) cycle[end.shore].push_back(end.place);
    return cycle;
}

bool is_clockwise(std::size_t a, std::size_t b, std::size_t c) {
    return ((a < b) != (b < c)) == (c < a);
}

// Notes what keeps two cycles from crossing. False if nothing can.
bool keep_apart(const ShoreCycle& first, const ShoreCycle& second, ParitySets& mirrored) {
    std::optional<std::pair<std::size_t, bool>> fork;
    for (std::size_t shore = 0; shore < first.size(); ++shore) {
        if (first[shore].empty() || second[shore].empty()) continue;
        std::size_t a = first[shore][0];
        std::size_t b = first[shore][1];
        std::size_t c = second[shore][0];
        std::size_t d = second[shore][1];
        if (b == c || b == d) std::swap(a, b);
        if (a == d) std::swap(c, d);
        if (a != c) return is_clockwise(a, c, b) == is_clockwise(a, d, b);
        if (b == d) continue;
        const bool turn = is_clockwise(a, b, d);
        if (fork) {
            const bool unlike = turn == fork->second;
            return mirrored.join(fork->first, shore, unlike).value_or(unlike) == unlike;
        }
        fork = {shore, turn};
    }
    return true;
}

}  // namespace

bool can_be_drawn(const std::vector<Shore>& shores, std::size_t letters) {
    std::vector<ShoreEdge> edges(letters);
    std::vector<std::size_t> ends(letters);
    for (std::size_t shore = 0; shore < shores.size(); ++shore)
        for (std::size_t place = 0; place < shores[shore].letters.size(); ++place) {
            const std::size_t letter = shores[shore].letters[place];
            edges[letter][ends[letter]++] = {shore, place};
        }

    ParitySets pieces(shores.size() + shores.back().region + 1);
    std::vector<ShoreEdge> tree;
    std::vector<ShoreEdge> closing;
    for (const ShoreEdge& edge : edges)
        (pieces.join(edge[0].shore, edge[1].shore) ? closing : tree).push_back(edge);
    for (std::size_t shore = 0; shore < shores.size(); ++shore)
        if (pieces.join(shore, shores.size() + shores[shore].region)) return false;

    ParitySets mirrored(shores.size());
    std::vector<ShoreCycle> cycles;
    for (const ShoreEdge& edge : closing) {
        ShoreCycle cycle = cycle_of(edge, tree, shores.size());
        for (const ShoreCycle& other : cycles)
            if (!keep_apart(cycle, other, mirrored)) return false;
        cycles.push_back(std::move(cycle));
    }
    return true;
}

}  // namespace grundy::detail::sprouts
