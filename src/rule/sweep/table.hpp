#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "grundy/detail/core/budget.hpp"
#include "grundy/types.hpp"
#include "rule/sweep/box.hpp"
#include "rule/sweep/marker.hpp"

namespace grundy::detail::rule {

struct Stretch;

/// The values of a box of positions, filled in order.
///
/// A sweep visits positions that nobody asked about, so it reports no error. Where the rule fails, or has an
/// option that is outside the box or not yet known, the value stays unknown, and a search can take over.
class SweptTable {
public:
    using Value = Marker::Value;
    static constexpr Value unknown = Marker::unknown;

    /// Takes the known values of `earlier`, which may be null, and whose box this one contains.
    SweptTable(const Rule& rule, PositionBox box, const SweptTable* earlier, Budget& budget);

    [[nodiscard]] const PositionBox& box() const { return box_; }
    /// The cells before this one have been swept.
    [[nodiscard]] Cell frontier() const { return frontier_; }
    [[nodiscard]] std::span<const Value> values() const { return {values_.data(), box_.size()}; }
    [[nodiscard]] Value operator[](Cell cell) const { return values_[cell]; }
    /// The values from `first` on, as its last number rises. Returns false unless all are known.
    [[nodiscard]] bool read_row(const Position& first, std::span<Nimber> out) const;

    /// Sweeps the cells before `end`, and calls `after_block`, if there is one, as it goes.
    void fill(Cell end, Budget& budget, const std::function<void()>& after_block = {});
    /// Takes the values from `first` on, as its number `axis` rises, where they are known and in the box.
    void learn(const Position& first, std::size_t axis, std::span<const Value> values);

    /// Lets a test start all the budget's threads, however small the work or the machine.
    void share_eagerly() { is_eager_ = true; }

    /// Whether a checkpoint has all that was swept.
    [[nodiscard]] bool is_saved() const { return is_saved_; }
    void set_saved(bool is_saved) { is_saved_ = is_saved; }

private:
    struct Team;

    void copy_known(const SweptTable& earlier, Budget& budget);
    /// Without a team, it stops and returns false where one would pay.
    [[nodiscard]] bool sweep(Cell end, Team* team, Budget& budget, const std::function<void()>& after_block);
    void sweep_block(Cell end, Budget& budget);
    [[nodiscard]] bool is_worth_sharing(Cell end, bool has_team, const Budget& budget) const;
    [[nodiscard]] bool equip(Team& team, const Budget& budget) const;
    /// Sweeps some thousands of stretches on all threads, or sets `alone_until_`.
    void share_round(Cell end, Team& team, Budget& budget, const std::function<void()>& after_block);
    /// Returns false if the round ends with it.
    [[nodiscard]] bool finish_stretch(const Stretch& stretch, Budget& budget);
    template <std::size_t Unrolled>
    void solve_block_in_bits();
    void solve_block_by_marks(Budget& budget);
    void make_marks_hold(Value value, const Budget& budget);
    void hold_options(const Budget& budget);

    PositionBox box_;
    Holding holding_;  ///< for the values, and the plans' tables
    std::vector<Value> values_;
    Value learnt_bits_ = 0;  ///< of the values for which the marks may still be too few
    Cell frontier_ = 0;
    bool is_saved_ = true;

    std::vector<std::unique_ptr<Pipeline>> pipelines_;
    std::size_t batch_ = 0;
    std::size_t block_size_ = 1;
    Block block_;
    Holding options_holding_;

    double steps_per_cell_ = 0;  ///< lately
    Cell alone_until_ = 0;       ///< the cells before it are not for threads
    bool is_eager_ = false;

    /// marks_[v] == stamp_ if an option of the current position has value v. Values stay below a quarter
    /// of the size, and the middle is where a cell that is no move leaves its mark.
    std::vector<std::uint32_t> marks_;
    Holding marks_holding_;
    std::uint32_t stamp_ = 0;
    bool fits_bits_ = false;  ///< every clause is `single`, and one word can hold the marks
};

}  // namespace grundy::detail::rule
