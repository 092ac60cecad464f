#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/layout.hpp"
#include "grundy/match.hpp"
#include "solve/steps.hpp"

namespace grundy::detail {

/// A match that is laid out to be clicked on: each typed position keeps its place, whatever it splits into.
class Tabletop {
public:
    /// A typed position, as it now stands.
    struct Place {
        std::unique_ptr<Layout> layout;  ///< null where moves can only be typed
        std::vector<LayoutCell> cells;
    };

    /// A legal move, and how to pick it.
    struct Pick {
        std::size_t place = 0;
        std::size_t part = 0;
        Gesture gesture;
    };

    Tabletop(std::vector<Summand> sum, Convention convention, Budget& budget);

    [[nodiscard]] const Match& match() const { return *match_; }
    /// For the calls that only ask about it.
    [[nodiscard]] std::shared_ptr<Match> shared_match() const { return match_; }
    [[nodiscard]] const std::vector<Place>& places() const { return places_; }
    /// The place of a part of the match.
    [[nodiscard]] std::size_t place_of(std::size_t part) const { return spots_.back()[part].place; }

    /// Every legal move on the layouts, in every way that it can be picked.
    [[nodiscard]] std::vector<Pick> picks(Budget& budget) const;
    /// One way to pick a legal move. It has no cells where its place has no layout.
    [[nodiscard]] Pick pick_for(const Move& move, Budget& budget) const;
    [[nodiscard]] Move move_of(const Pick& pick) const;

    void play(const Pick& pick, Budget& budget);
    void undo();

private:
    struct Spot {
        std::size_t place = 0;
        std::int64_t offset = 0;
    };

    [[nodiscard]] std::vector<LayoutCell> painted(std::size_t place) const;

    std::shared_ptr<Match> match_;
    std::vector<Place> places_;
    std::vector<std::vector<Spot>> spots_;  ///< of each part, at the start and after each move
    /// A place's cells before each move.
    std::vector<std::pair<std::size_t, std::vector<LayoutCell>>> replaced_;
};

}  // namespace grundy::detail
