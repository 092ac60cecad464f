#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

namespace grundy::test {

/// A game on at most 64 things, by its definition: no split, no symmetry and no pruning.
class BruteForce {
public:
    /// A move needs all of `needed`, and removes those of `removed` that are left.
    void add_move(std::uint64_t needed, std::uint64_t removed) { moves_.push_back({needed, removed}); }

    /// In misère play a position without a move has value 1.
    [[nodiscard]] std::uint64_t value(std::uint64_t left, bool misere = false);
    /// For each value, how many distinct options have it.
    [[nodiscard]] std::map<std::uint64_t, std::size_t> option_counts(std::uint64_t left);

private:
    struct Move {
        std::uint64_t needed;
        std::uint64_t removed;
    };

    std::vector<Move> moves_;
    std::unordered_map<std::uint64_t, std::uint64_t> normal_;
    std::unordered_map<std::uint64_t, std::uint64_t> misere_;
};

}  // namespace grundy::test
