#pragma once

#include <memory>
#include <span>

#include "game/sum.hpp"

namespace grundy::detail::misere {

/// Misère sums of boards and small Nim heaps, by the pruned search of normal play, with its table and its
/// threads.
class BoardSums {
public:
    explicit BoardSums(Budget& budget);
    ~BoardSums();

    /// Whether the player to move loses.
    [[nodiscard]] bool loses(std::span<const Part> boards, std::vector<Nimber> heaps);
    [[nodiscard]] Nimber value(std::span<const Part> boards, std::span<const Nimber> heaps);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grundy::detail::misere
