#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "game/ruleset.hpp"
#include "misere/tables.hpp"

namespace grundy::detail::misere {

/// A position that does not fall apart, of any game.
using Node = Id;

/// Numbers the positions of several games as they are met. It keeps no options.
class PositionGraph {
public:
    explicit PositionGraph(Budget& budget);

    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] Ruleset& rules_of(Node node) const { return *games_[game_of(node)].rules; }
    [[nodiscard]] Position position_of(Node node) const;
    /// As a user would write it: the game, then the position.
    [[nodiscard]] std::string describe(Node node) const;

    /// The independent parts of a sum of positions.
    [[nodiscard]] std::vector<Node> nodes(Ruleset& rules, const Option& sum);

    /// Appends the options of `node` to `options`. Some may be equal.
    void list_options(Node node, SumList& options);
    [[nodiscard]] std::size_t count_options(Node node);

    /// Takes a node and its options, which are those of the list from `first` on.
    using Finish = std::function<void(Node node, const SumList& options, std::size_t first)>;

    /// Calls `finish` on `root` and all that can be reached from it, each after its options and the
    /// least positions first, but not on or through a node that is `done`. `finish` must make its node so.
    /// Throws InputError if play can repeat a position.
    void walk(Node root, const std::function<bool(Node)>& done, const Finish& finish);

    /// Throws InputError if play from `root` can repeat a position.
    void require_finite(Node root);

private:
    struct GameRules {
        Ruleset* rules;
        bool is_board;
    };
    struct Visit {
        Node node;
        std::size_t first_option;
        std::size_t first_waiting;
    };

    void add_nodes(std::size_t game, const Option& sum, std::vector<Node>& nodes);
    [[nodiscard]] std::span<const std::int64_t> key_of(std::size_t game, const Position& position);
    [[nodiscard]] std::size_t game_of(Node node) const { return static_cast<std::size_t>(keys_[node][0]); }
    [[noreturn]] void refuse_cycle(const std::vector<Visit>& path, Node repeated) const;
    [[noreturn]] void refuse_depth(Node root);

    Budget& budget_;
    double longest_play_;
    std::vector<GameRules> games_;
    SequenceTable<std::int64_t> keys_;  // the index of the game, then the position
    std::vector<std::int64_t> key_;
    std::vector<std::uint32_t> entered_in_;  // the number of the last walk that came to each node
    std::uint32_t walks_ = 0;
    Node too_deep_ = no_id;  // the root of a walk that need not be tried again
    std::vector<bool> finite_;
};

}  // namespace grundy::detail::misere
