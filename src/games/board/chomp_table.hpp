#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/budget.hpp"
#include "core/checkpoint_file.hpp"
#include "core/position.hpp"
#include "grundy/types.hpp"

namespace grundy::detail {

/// The Chomp values of all staircases inside one staircase, which is a list of falling row lengths.
///
/// Chomp never splits, and its values are so large that pruning saves little. So no staircase is
/// hashed: each has a rank that is a sum of one weight for each row, and the rank indexes an array.
class ChompTable {
public:
    /// How many staircases lie inside `outline`, the empty one included.
    [[nodiscard]] static double count_inside(const Position& outline);

    /// A table with no value yet. Throws LimitError if it would not fit in memory.
    ChompTable(Position outline, const Budget& budget);
    /// The table that `save` wrote.
    [[nodiscard]] static ChompTable load(CheckpointReader& reader, const Budget& budget);
    void save(CheckpointWriter& writer) const;

    /// Computes the values that are still missing. It calls `at_rest` now and then, when `save` may run.
    void fill(Budget& budget, const std::function<void()>& at_rest);

    [[nodiscard]] const Position& outline() const { return outline_; }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] bool is_filled() const { return filled_blocks_ == blocks_.size(); }
    [[nodiscard]] bool covers(const Position& staircase) const;
    /// Of a staircase that the filled table covers.
    [[nodiscard]] Nimber value(const Position& staircase) const;

private:
    using Rank = std::size_t;
    using Length = std::uint32_t;
    class BlockFiller;

    /// All staircases with the same lower rows. Their ranks are consecutive.
    struct Block {
        std::size_t cells = 0;    ///< in the lower rows: blocks with equal counts are independent
        std::size_t lengths = 0;  ///< where the lower rows begin in `block_rows_`

        static bool has_fewer_cells(const Block& a, const Block& b) { return a.cells < b.cells; }
    };

    void weigh_rows();
    void list_blocks();
    void fill_blocks(std::size_t end, Budget& budget);

    Position outline_;
    std::vector<std::vector<Rank>> weights_;  ///< by row and length
    std::size_t upper_rows_ = 0;              ///< the rows that vary within a block
    std::vector<Block> blocks_;               ///< by ascending cells
    std::vector<Length> block_rows_;
    std::size_t filled_blocks_ = 0;
    std::vector<std::uint16_t> values_;
};

}  // namespace grundy::detail
