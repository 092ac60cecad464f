#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "grundy/detail/core/budget.hpp"
#include "rule/sweep/plan.hpp"

namespace grundy::detail::rule {

/// Consecutive positions of a table, whose options are listed together.
struct Block {
    std::size_t size = 0;
    std::vector<std::vector<std::int32_t>> coordinates;  ///< by axis
    std::vector<Cell> failed;  ///< by position: 1 if its rule fails or has too many options
    std::size_t room = 0;      ///< for how many more cells of options

    /// Makes it the `count` positions from the cell `first`.
    void start(const PositionBox& box, Cell first, std::size_t count, std::size_t cells_of_options);
};

/// One clause's options for a block, in the order of its positions. The vectors may be longer than in use.
struct BlockOptions {
    Layout layout = Layout::listed;
    std::vector<Cell> counts;              ///< by position: how many options, or runs; unused by `single`
    std::vector<std::vector<Cell>> cells;  ///< by part
    std::vector<Cell> sizes;               ///< of each run, or each group
    std::vector<Cell> run_strides;         ///< by part
};

/// Runs a plan.
class Pipeline {
public:
    virtual ~Pipeline() = default;

    /// Fills `options`. Returns false if the block has no room for them.
    [[nodiscard]] virtual bool run(Block& block, Budget& budget) = 0;
    /// Another of the same plan, for another thread.
    [[nodiscard]] virtual std::unique_ptr<Pipeline> clone() const = 0;

    BlockOptions options;
};

/// A stage runs once it has `batch` rows, and a block may have as many positions.
[[nodiscard]] std::unique_ptr<Pipeline> make_pipeline(Plan plan, std::size_t batch);

}  // namespace grundy::detail::rule
