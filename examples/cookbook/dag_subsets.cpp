// AGC016 F: tokens stand on vertices 0 and 1 of the complete DAG on 5 vertices. For how many subsets of its
// edges does the first player win?
#include <grundy/custom.hpp>
#include <iostream>
#include <utility>
#include <vector>

int main() try {
    constexpr int vertices = 5;
    std::vector<std::pair<int, int>> edges;
    for (int from = 0; from < vertices; ++from)
        for (int to = from + 1; to < vertices; ++to) edges.emplace_back(from, to);

    // A position is the subset, as a mask, and the token's vertex.
    const auto game = grundy::custom<std::pair<int, int>>([&](std::pair<int, int> at, auto& move) {
        for (std::size_t i = 0; i < edges.size(); ++i)
            if ((at.first >> i & 1) != 0 && edges[i].first == at.second) move({at.first, edges[i].second});
    });
    int wins = 0;
    for (int subset = 0; subset < 1 << edges.size(); ++subset)
        if (game.value({subset, 0}) != game.value({subset, 1})) ++wins;
    std::cout << wins << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
