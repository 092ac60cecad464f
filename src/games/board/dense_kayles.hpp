// Node Kayles on a dense graph. Its plays are short, and its positions seldom split or meet again, so a form
// for each would cost far more than it saves. They are searched as sets of vertices, off the shared table.
#pragma once

#include <array>

#include "games/board/bits.hpp"
#include "grundy/detail/evaluate/search_table.hpp"

namespace grundy::detail {

struct DenseGraph {
    static constexpr unsigned most_vertices = 127;

    unsigned vertices = 0;
    std::array<bits::Wide, most_vertices> neighbours{};
};

/// Decides whether the value is `target`, which is below `Knowledge::set_size`. It gives up, and leaves that
/// open, where play leads to a large sparse graph or takes too long.
[[nodiscard]] Settled settle_dense(const DenseGraph& graph, Nimber target, Budget& budget);

}  // namespace grundy::detail
