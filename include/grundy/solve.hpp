#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "grundy/game.hpp"
#include "grundy/limits.hpp"
#include "grundy/types.hpp"

namespace grundy {

/// Some positions of one game, each a part of a sum: `10`, `3,5`, `5x7`, `..#/...`, `queens:8`.
struct Summand {
    Game game;
    std::vector<std::string> positions;
};

/// What ends play, and who has then won.
enum class Convention {
    normal,    ///< who cannot move loses
    misere,    ///< who cannot move wins
    anti_sg,   ///< play ends when every part has value 0; the player then to move wins
    every_sg,  ///< a turn is a move in every unfinished part; who cannot move loses
};

inline constexpr std::size_t all_moves = std::numeric_limits<std::size_t>::max();
inline constexpr std::uint64_t endless_play = std::numeric_limits<std::uint64_t>::max();

struct SolveOptions {
    Convention convention = Convention::normal;
    std::size_t moves = 10;        ///< how many winning moves to list; 0 skips the search for them
    bool winner_only = false;      ///< skip the moves, and the value where that is cheaper
    bool explain = false;          ///< fill `Solution::explanation`
    std::string checkpoint;        ///< a file in which long work is saved and from which it resumes
    bool remoteness = false;       ///< fill `Solution::remoteness` and `Solution::best_move`
    std::string certificate = {};  ///< a file for what the value rests on, which `verify` checks
};

struct Move {
    std::size_t part = 0;  ///< counted from 0 over the whole sum
    std::string from;
    std::vector<std::string> to;  ///< ascending, without empty heaps
    std::string label;            ///< the move in the game's own terms, such as "cell 3"; may be empty
    std::string picture;          ///< the move drawn on its board, in lines; may be empty
};

struct Solution {
    Winner winner = Winner::second;
    std::optional<Nimber> value;            ///< empty where undefined or not computed
    std::optional<std::string> move_count;  ///< of all winning moves, in decimal; empty if not counted
    std::vector<Move> moves;                ///< the first of them, by `part` and then `to`
    Basis basis = Basis::theorem;
    std::vector<std::string> explanation;  ///< lines of text
    /// How many moves are left when the winner hurries and the loser delays; `endless_play` in a draw.
    std::optional<std::uint64_t> remoteness = {};
    std::optional<Move> best_move = {};  ///< the first of those moves
};

/// Who wins a sum of positions, and with which moves. The answer is exact, never a conjecture.
/// Throws InputError for a bad position, and LimitError where the answer is out of reach.
[[nodiscard]] Solution solve(const std::vector<Summand>& sum, const SolveOptions& options = {},
                             const Limits& limits = {});

/// The same for heaps of one game.
[[nodiscard]] Solution solve(const Game& game, const std::vector<std::int64_t>& heaps,
                             const SolveOptions& options = {}, const Limits& limits = {});

}  // namespace grundy
