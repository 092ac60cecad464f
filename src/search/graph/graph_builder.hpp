#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "search/graph/graph.hpp"

namespace grundy::detail {

/// Makes a graph from edges between names. The text that the names view must outlive it.
class GraphBuilder {
public:
    /// Throws InputError past `max_graph_edges`.
    void add_edge(std::string_view from, std::string_view to);
    void add_vertex(std::string_view name) { lone_.push_back(code_of(name)); }

    [[nodiscard]] Graph finish() &&;

private:
    // Until `finish`, a number stands for itself, and a word is this bit with its index in `words_`.
    static constexpr std::uint32_t word_bit = std::uint32_t{1} << 31;

    // A word of up to eight bytes is recognised in its slot, with no second trip to memory.
    struct Slot {
        std::uint64_t prefix = 0;
        std::uint32_t length = 0;  ///< 0 in a free slot
        std::uint32_t index = 0;
    };

    std::uint32_t code_of(std::string_view name);
    Slot& slot_of(std::string_view word);
    std::vector<std::uint32_t> rank_numbers();
    template <typename Visit>
    void for_each_code(Visit visit);

    std::vector<Edge> edges_;
    std::vector<std::uint32_t> lone_;
    std::vector<std::string_view> words_;
    std::vector<Slot> slots_;
    std::uint32_t largest_number_ = 0;
};

}  // namespace grundy::detail
