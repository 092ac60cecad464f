#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "grundy/detail/core/budget.hpp"
#include "rule/sweep/table.hpp"
#include "rule/syntax.hpp"

// The window theorem. Call the positions whose number `axis` is n the row n. Suppose that from row `start`
// on, the moves depend on n only through n mod m, and lead to the `width` rows before, to the same row, or to
// fixed rows before `start`. If m divides p, and rows n - width .. n - 1 equal the rows p later for some
// n >= start, then by induction every later row equals the row p later.
//
// The theorem of Guy and Smith extends it to moves that split a row anywhere: window.cpp has the proof.
namespace grundy::detail::rule {

/// Moves that cut row n at a place with x cuts before it and y after it, where x + y is at least n - `loss`.
/// They leave a row of at least x - `lag`, and one of at least y - `lag`.
struct Splits {
    std::int64_t start = 0;  ///< from here on, x and y matter only through their residues
    std::int64_t lag = 0;
    std::int64_t loss = 0;
    /// Set where conditions compare x with y. They do not tell apart differences beyond this.
    std::optional<std::int64_t> near_middle;

    /// The least row from which the theorem carries a period on that holds from row `first`.
    [[nodiscard]] std::int64_t rows_needed(std::int64_t first, std::int64_t period) const {
        return (2 * std::max(start, first + lag)) + loss +
               (near_middle ? (3 * period) + *near_middle : period);
    }
};

struct Window {
    std::size_t axis = 0;
    std::int64_t start = 0;  ///< at least `width`
    std::int64_t width = 0;
    std::int64_t modulus = 1;
    Position extents;  ///< of the other numbers, with a 1 for the axis; no move leaves them
    std::optional<Splits> splits;

    /// It stops growing once it is far too long.
    [[nodiscard]] std::size_t row_length() const;
};

/// The window of a rule for positions that can be reached from `position`, if it has one.
[[nodiscard]] std::optional<Window> find_window(const Rule& rule, const Position& position,
                                                std::size_t axis = 0);

/// Row n + period equals row n, for all n >= first.
struct RowPeriod {
    std::int64_t first = 0;
    std::int64_t period = 0;

    /// The first row that equals this one.
    [[nodiscard]] std::int64_t early_row(std::int64_t row) const {
        return row < first ? row : first + ((row - first) % period);
    }
};

/// The least period, from its least row, if `values` prove one. They are whole rows, and all known.
[[nodiscard]] std::optional<RowPeriod> prove_period(const Window& window,
                                                    std::span<const SweptTable::Value> values,
                                                    Budget& budget);

}  // namespace grundy::detail::rule
