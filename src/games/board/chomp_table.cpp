// Staircases are ranked like an odometer whose top row turns fastest. A bite shortens rows, so it
// lowers the rank, by a drop that depends only on the rows from the bitten one down. The drops of all
// cells lie in one flat list, bottom row first,
//
//     | row 3 | row 2    | row 1       | row 0          |
//
// of which a step of the odometer rewrites only the end. A value is then one pass over that list.
#include "games/board/chomp_table.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>

#include "core/fail.hpp"
#include "core/parallel.hpp"
#include "games/board/drawing.hpp"

namespace grundy::detail {

namespace {

constexpr double most_chomp_blocks = 4096;
constexpr std::size_t least_staircases_for_threads = 50000;
constexpr std::size_t bites_between_checks = std::size_t{1} << 20;

// Steps `lengths[first..last)` to the next staircase and returns the lowest row that changed, or
// `last` after the final one.
template <typename Length>
std::size_t next_staircase(std::vector<Length>& lengths, const Position& outline, std::size_t first,
                           std::size_t last) {
    std::size_t row = first;
    while (row < last && lengths[row] == static_cast<Length>(outline[row])) ++row;
    if (row == last) return last;
    ++lengths[row];
    for (std::size_t upper = first; upper < row; ++upper) lengths[upper] = lengths[row];
    return row;
}

}  // namespace

/// One thread's scratch space.
class ChompTable::BlockFiller {
public:
    BlockFiller(ChompTable& table, Budget& budget)
        : table_(table),
          budget_(budget),
          rows_(table.outline_.size()),
          lengths_(rows_ + 1),
          starts_(rows_ + 1),
          drops_(static_cast<std::size_t>(
              std::accumulate(table.outline_.begin(), table.outline_.end(), std::int64_t{0}))),
          seen_(drops_.size() + 1) {}

    void fill(const Block& block) {
        const std::size_t upper = table_.upper_rows_;
        for (std::size_t row = upper; row < rows_; ++row)
            lengths_[row] = table_.block_rows_[block.lengths + row - upper];
        std::fill_n(lengths_.begin(), upper, lengths_[upper]);
        Rank rank = 0;
        for (std::size_t row = 0; row < rows_; ++row) rank += table_.weights_[row][lengths_[row]];

        list_drops(rows_ - 1);
        for (;; ++rank) {
            if (rank > 0) table_.values_[rank] = least_unreached(rank);
            const std::size_t changed = next_staircase(lengths_, table_.outline_, 0, upper);
            if (changed == upper) return;
            list_drops(changed);
        }
    }

private:
    void list_drops(std::size_t lowest_changed) {
        for (std::size_t row = lowest_changed + 1; row-- > 0;) {
            const std::size_t length = lengths_[row];
            const std::size_t shared = lengths_[row + 1];
            starts_[row] = starts_[row + 1] + shared;
            const Rank* weights = table_.weights_[row].data();
            const Rank* below = drops_.data() + starts_[row + 1];
            Rank* drops = drops_.data() + starts_[row];
            const Rank whole = weights[length];
            for (std::size_t column = 0; column < shared; ++column)
                drops[column] = whole - weights[column] + below[column];
            for (std::size_t column = shared; column < length; ++column)
                drops[column] = whole - weights[column];
        }
    }

    // The bite of the poisoned cell leads to rank 0, whose value is one that no staircase has.
    std::uint16_t least_unreached(Rank rank) {
        const std::size_t cells = starts_[0] + lengths_[0];
        const std::uint16_t* values = table_.values_.data();
        const Rank* drops = drops_.data();
        unsigned char* seen = seen_.data();
        std::fill_n(seen, cells, 0);
#pragma GCC unroll 4
        for (std::size_t cell = 0; cell < cells; ++cell) seen[values[rank - drops[cell]]] = 1;
        bites_ += cells;
        if (bites_ >= bites_between_checks) {
            bites_ = 0;
            budget_.check();
        }
        return static_cast<std::uint16_t>(static_cast<unsigned char*>(std::memchr(seen, 0, cells)) - seen);
    }

    ChompTable& table_;
    Budget& budget_;
    std::size_t rows_;
    std::vector<Length> lengths_;      ///< with an empty row below the last
    std::vector<std::size_t> starts_;  ///< of each row in `drops_`
    std::vector<Rank> drops_;
    std::vector<unsigned char> seen_;
    std::size_t bites_ = 0;
};

double ChompTable::count_inside(const Position& outline) {
    // For each length of a row, the ways to choose it and the rows below it.
    std::vector<double> ways{1};
    for (std::size_t row = outline.size(); row-- > 0;) {
        ways.resize(static_cast<std::size_t>(outline[row]) + 1);
        std::partial_sum(ways.begin(), ways.end(), ways.begin());
    }
    return std::accumulate(ways.begin(), ways.end(), 0.0);
}

ChompTable::ChompTable(Position outline, const Budget& budget) : outline_(std::move(outline)) {
    const double count = count_inside(outline_);
    budget.require_memory(count * bytes_per_staircase, "the table of this Chomp board");
    weigh_rows();
    list_blocks();
    values_.resize(static_cast<std::size_t>(count));
    // A value is less than the number of cells, and only a single row reaches that bound less one.
    const std::int64_t cells = std::accumulate(outline_.begin(), outline_.end(), std::int64_t{0});
    values_[0] = static_cast<std::uint16_t>(std::min<std::int64_t>(cells, max_board_cells - 1));
}

// With before[r][x] the ways to choose rows 0 to r such that row r is shorter than x, a rank is the
// sum of before[r][length r] - before[r][length r+1]. A weight gathers the two terms of one length.
void ChompTable::weigh_rows() {
    std::vector<Rank> above;
    for (const auto limit : outline_) {
        std::vector<Rank> before(static_cast<std::size_t>(limit) + 2);
        std::vector<Rank> weights(before.size() - 1);
        for (std::size_t length = 0; length < weights.size(); ++length) {
            before[length + 1] = before[length] + (above.empty() ? 1 : above.back() - above[length]);
            weights[length] = before[length] - (above.empty() ? 0 : above[length]);
        }
        weights_.push_back(std::move(weights));
        above = std::move(before);
    }
}

void ChompTable::list_blocks() {
    const std::size_t rows = outline_.size();
    const auto from_row = [&](std::size_t row) {
        return Position(outline_.begin() + static_cast<std::ptrdiff_t>(row), outline_.end());
    };
    // One row more than the bound allows, so that even a wide board has many blocks.
    upper_rows_ = rows;
    while (upper_rows_ > 1 && count_inside(from_row(upper_rows_)) < most_chomp_blocks &&
           rows - upper_rows_ < 16)
        --upper_rows_;

    std::vector<Length> lengths(rows);
    do {
        blocks_.push_back({.lengths = block_rows_.size()});
        for (std::size_t row = upper_rows_; row < rows; ++row) {
            blocks_.back().cells += lengths[row];
            block_rows_.push_back(lengths[row]);
        }
    } while (next_staircase(lengths, outline_, upper_rows_, rows) != rows);
    std::stable_sort(blocks_.begin(), blocks_.end(),
                     [](const Block& a, const Block& b) { return a.cells < b.cells; });
}

// Fills the blocks up to `end`, which must be independent of each other.
void ChompTable::fill_blocks(std::size_t end, Budget& budget) {
    const std::size_t threads = values_.size() < least_staircases_for_threads
                                    ? 1
                                    : std::min<std::size_t>(budget.threads(), end - filled_blocks_);
    std::atomic<std::size_t> next = filled_blocks_;
    run_on_threads(static_cast<unsigned>(threads), budget, [&](unsigned, const std::atomic<bool>& abandoned) {
        BlockFiller filler(*this, budget);
        for (std::size_t block = next++; block < end && !abandoned; block = next++)
            filler.fill(blocks_[block]);
    });
    filled_blocks_ = end;
}

void ChompTable::fill(Budget& budget, CheckpointFile* checkpoint) {
    while (filled_blocks_ < blocks_.size()) {
        budget.report("blocks of staircases", filled_blocks_, blocks_.size());
        std::size_t end = filled_blocks_;
        while (end < blocks_.size() && blocks_[end].cells == blocks_[filled_blocks_].cells) ++end;
        fill_blocks(end, budget);
        if (checkpoint != nullptr && checkpoint->due())
            checkpoint->save([&](CheckpointWriter& writer) { save(writer); });
    }
}

bool ChompTable::covers(const Position& staircase) const {
    return staircase.size() <= outline_.size() &&
           std::equal(staircase.begin(), staircase.end(), outline_.begin(), std::less_equal<>());
}

Nimber ChompTable::value(const Position& staircase) const {
    Rank rank = 0;
    for (std::size_t row = 0; row < staircase.size(); ++row)
        rank += weights_[row][static_cast<std::size_t>(staircase[row])];
    return values_[rank];
}

void ChompTable::save(CheckpointWriter& writer) const {
    writer.write_number(outline_.size());
    writer.write(outline_.data(), outline_.size() * sizeof outline_[0]);
    writer.write_number(filled_blocks_);
    writer.write(values_.data(), values_.size() * sizeof values_[0]);
}

ChompTable ChompTable::load(CheckpointReader& reader, const Budget& budget) {
    const auto require = [](bool holds) {
        if (!holds) fail_input("the checkpoint does not hold a table of Chomp values");
    };
    const std::uint64_t rows = reader.read_number();
    require(rows > 0 && rows <= max_board_cells);
    Position outline(static_cast<std::size_t>(rows));
    reader.read(outline.data(), outline.size() * sizeof outline[0]);
    require(std::is_sorted(outline.rbegin(), outline.rend()) && outline.back() > 0 &&
            static_cast<std::uint64_t>(outline[0]) <= max_board_cells / rows);

    ChompTable table(std::move(outline), budget);
    const std::uint64_t filled = reader.read_number();
    require(filled <= table.blocks_.size());
    table.filled_blocks_ = static_cast<std::size_t>(filled);
    const std::uint16_t poisoned = table.values_[0];
    reader.read(table.values_.data(), table.values_.size() * sizeof table.values_[0]);
    require(*std::max_element(table.values_.begin(), table.values_.end()) == poisoned);
    return table;
}

}  // namespace grundy::detail
