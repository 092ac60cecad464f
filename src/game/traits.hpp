#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/position.hpp"
#include "game/variables.hpp"

namespace grundy::detail {

class HeapCode;
class Layout;
namespace rule {
struct Rule;
}

/// Which positions a game has.
struct Shape {
    enum class Kind {
        heap,
        tuple,
        sequences,  ///< some of its `variables` are lists, bags or words
        other,
    };
    Kind kind = Kind::heap;
    std::size_t length = 1;      ///< how many numbers a tuple has; 0 if that varies
    std::string example = "10";  ///< a position, for error messages
    std::int64_t least = 0;      ///< of a tuple's numbers
    bool is_distinct = false;    ///< no two of them are equal
    std::vector<Variable>
        variables;          ///< may be empty for a heap or a tuple, whose numbers then have no names
    bool has_gaps = false;  ///< some positions of this form do not exist: ask `Ruleset::is_legal`
    std::vector<std::int64_t> letters;  ///< those that a table of words is made of
};

/// What is proven about a game, for `guess` and `emit`. All but the credit may be empty.
struct Theorem {
    std::string_view credit;  ///< the theorem's name, or what it says
    // In the rule language:
    std::string_view rule;  ///< the moves
    std::string_view formula;
    std::string_view losing_if;
    // For tuples of any length, the body of a function that gives the value of `numbers`:
    std::string_view cpp;
    std::string_view python;
};

/// What a game is. Nothing outside the registry tells games apart in any other way.
struct Traits {
    Shape shape;
    const HeapCode* code = nullptr;  ///< set where a heap code gives the moves
    /// Set where the game was written as a rule. Its `for_each_option` then works at any size.
    const rule::Rule* rule = nullptr;
    /// Each move takes something off a board, so play is short and no position repeats. Several threads
    /// may ask at once for the moves, the parts, and a part's identity and size.
    bool is_board = false;
    /// A user's function gives the moves, so the name does not say which game it is.
    bool is_custom = false;
    /// Why the game cannot be in a sum or be played under another convention; empty if it can.
    std::string why_alone;
    std::optional<Theorem> theorem;
    /// Set where a theorem makes the game tame: the only positions whose misère value is not their normal
    /// one.
    std::vector<Position> swap_positions;
    /// Lays a start out as cells; null where it is too large. Empty for a game that is not drawn.
    std::function<std::unique_ptr<Layout>(const Position& start)> layout;
};

}  // namespace grundy::detail
