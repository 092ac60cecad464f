#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "grundy/check.hpp"
#include "grundy/count.hpp"
#include "grundy/emit.hpp"
#include "grundy/guess.hpp"
#include "grundy/misere.hpp"
#include "grundy/period.hpp"
#include "grundy/prove.hpp"
#include "grundy/stress.hpp"
#include "grundy/values.hpp"
#include "grundy/verify.hpp"
#include "play/tabletop.hpp"

// Each result as one line of JSON without its end, and as lines of text.
namespace grundy::detail {

// The words for the enumerations, in the order of their values.
[[nodiscard]] constexpr const char* name_of(Winner winner) {
    return std::array{"first", "second", "draw"}[static_cast<std::size_t>(winner)];
}
[[nodiscard]] constexpr const char* name_of(Basis basis) {
    return std::array{"theorem", "period", "computed"}[static_cast<std::size_t>(basis)];
}
[[nodiscard]] constexpr const char* name_of(Status status) {
    return std::array{"proven", "conjectured", "none"}[static_cast<std::size_t>(status)];
}

/// Readers that hold numbers in doubles cannot tell larger integers apart (RFC 7493), so those are
/// written as decimal strings.
constexpr std::int64_t largest_json_number = (std::int64_t{1} << 53) - 1;

[[nodiscard]] std::string to_json(std::uint64_t number);
[[nodiscard]] std::string to_json(const std::string& text);
[[nodiscard]] std::string to_json(const std::vector<std::string>& lines);

/// Its name, how many numbers a position is (0 where that varies, or it is none), and an example of one.
[[nodiscard]] std::string to_json(const Game& game);

struct Report {
    std::string json;
    std::string text;
};

[[nodiscard]] Report report_of(const std::vector<GameInfo>& games);
[[nodiscard]] Report report_of(const Verification& found);
[[nodiscard]] Report report_of(const Period& period);
[[nodiscard]] Report report_of(const Count& count);
[[nodiscard]] Report report_of(const Guess& guess);
[[nodiscard]] Report report_of(const Check& check);
[[nodiscard]] Report report_of(const Proof& proof);
[[nodiscard]] Report report_of(const Program& program);
[[nodiscard]] Report report_of(const StressResult& result, const StressOptions& options);
[[nodiscard]] Report report_of(const Genus& genus);
[[nodiscard]] Report report_of(const std::vector<Genus>& genera);
[[nodiscard]] Report report_of(const Quotient& quotient);
/// The figures of `summarize(game, options)`. For a game of tuples they name positions, not places.
[[nodiscard]] Report report_of(const Summary& summary, const ValuesOptions& options);

[[nodiscard]] std::string to_json(const std::vector<Move>& moves);
/// The parts as they stand, the moves so far, and the winner or null.
[[nodiscard]] std::string to_json(const Match& match);
/// The same, with the cells of each place and the ways to pick each move.
[[nodiscard]] std::string to_json(const Tabletop& tabletop, Budget& budget);
/// The parts, one to a line; a board is drawn with the numbers of its rows and columns.
[[nodiscard]] std::string to_text(const Match& match);

// A solution may have millions of moves, so it is written piece by piece, with its line end.
/// The object names its `positions`, if they are given.
void write_json(const Solution& solution, const ByteSink& sink, Budget& budget,
                const std::optional<std::string>& positions = {});
/// One line.
[[nodiscard]] std::string brief_text(const Solution& solution, const std::string& positions);
/// `more` is how the user asks for more moves; empty if they cannot.
void write_text(const Solution& solution, const std::string& more, const ByteSink& sink, Budget& budget);

/// Computes a game's values, or the positions with `only` one of them, and passes them to `sink` as they
/// become known, in one of the formats "table", "csv", "bfile", "json" and "npy". Nothing is written before
/// the first value is known.
void write_values(const Game& game, const ValuesOptions& options, std::optional<Nimber> only,
                  std::string_view format, const ByteSink& sink, const Limits& limits);

/// The same in memory.
struct ValueArray {
    std::vector<Nimber> numbers;  ///< the values; with `only`, the numbers of the heaps or tuples
    /// `has_marks`, the `kinds` of the variables, and a grid's `shape` or the `positions` that hold
    /// sequences.
    std::string json;
};
[[nodiscard]] ValueArray value_array(const Game& game, const ValuesOptions& options,
                                     std::optional<Nimber> only, const Limits& limits);

}  // namespace grundy::detail
