#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rule/sweep/marker.hpp"

namespace grundy::detail::rule {

/// Consecutive positions, whose options some thread has marked as far as their values were known. The others
/// are *late*. They can strike only as many values as they are, so one more *candidate* than that holds the
/// mex.
struct Stretch {
    bool is_marked = false;  ///< false if the options were too many, or too dear
    Block block;
    std::vector<BlockOptions> late;  ///< by clause; `listed` or `grouped`
    std::size_t late_count = 0;
    std::vector<Marker::Value> candidates;  ///< the least values that are not marked, position after position
    std::vector<std::size_t> first_candidates;
    std::uint64_t steps = 0;
};

/// Marks stretches, on one thread at a time.
class StretchMarker {
public:
    /// The most cells of options in a stretch.
    static constexpr std::size_t room = 1 << 16;

    StretchMarker(const PositionBox& box, std::span<const std::unique_ptr<Pipeline>> pipelines,
                  const Budget& budget);

    /// Reads only the `values` of the cells below `known`, and of the extra cells. The table has `mark_count`
    /// marks. Gives up after `most_steps`.
    void mark(Stretch& stretch, Cell first, Cell size, const Marker::Value* values, Cell known,
              std::size_t mark_count, double most_steps);

private:
    [[nodiscard]] bool list_and_mark(Stretch& stretch, const Marker::Value* values);
    [[nodiscard]] bool is_late(Cell cell) const { return cell - known_ < unknown_cells_; }
    /// These two return false if too many options are late.
    [[nodiscard]] bool mark_options(Marker& marker, OptionCursor& cursor, std::size_t position,
                                    BlockOptions& late);
    [[nodiscard]] bool mark_run(Marker& marker, const BlockOptions& options, std::size_t row,
                                BlockOptions& late);
    void mark_listed(Marker& marker, const BlockOptions& options, std::size_t row, std::size_t end,
                     BlockOptions& late) const;
    void mark_group(Marker& marker, std::span<const Cell> cells, BlockOptions& late) const;

    const PositionBox& box_;
    std::vector<std::unique_ptr<Pipeline>> pipelines_;
    Budget budget_;
    std::vector<std::uint32_t> marks_;
    std::uint32_t stamp_ = 0;
    Cell known_ = 0;
    Cell unknown_cells_ = 0;
};

}  // namespace grundy::detail::rule
