#pragma once

#include <array>
#include <cstdint>

#include "games/sprouts/land.hpp"
#include "grundy/detail/evaluate/search_options.hpp"

namespace grundy::detail::sprouts {

/// Turns a drawing into its lands. Every step keeps the game tree, so it serves misère play too.
///
/// It drops dead spots, and regions with fewer than two lives. A letter that is left with one occurrence, or
/// with two in a row, becomes a `2`. In a region of two or three lives any two can be joined, and the new
/// spot meets the third: so all that counts there is how many they are, and which are shared.
///
/// Then it picks one of the ways to write each land. The choice rests on colours that do not depend on how
/// the land was written, so equal lands nearly always meet. Ties go to what came first, so a result is its
/// own form.
class Simplifier {
public:
    /// Adds the lands as parts of an option. The letters `dead` and `also_dead` have no life left.
    void add_lands(Symbols drawing, Symbol dead, Symbol also_dead, OptionList<Land>& list);

private:
    using Index = std::uint16_t;
    using Hash = std::uint32_t;

    /// The first symbols of a boundary, by their colours, when it is read from `start` in some direction.
    struct Reading {
        std::uint64_t colours;
        Index start;
        Index boundary;
    };
    struct Boundary {
        Index first;
        Index size;
        Index region;
        Hash shape;
    };
    struct Region {
        Index first_boundary;
        Index end_boundary;
        Index zeros;
        Index lives;
        Hash shape;       ///< of itself
        Hash neighbours;  ///< of what lies across its letters
        bool is_taken;
    };
    /// An occurrence of a spot.
    struct Cell {
        Index mate;  ///< the other occurrence, or itself
        Index boundary;
    };

    void read(Symbols drawing, Symbol dead, Symbol also_dead);
    unsigned read_letter(Symbol letter, Index first, Index& count);
    void colour_shared_letters();
    [[nodiscard]] Hash surroundings(Index cell) const;
    void write_land(Index start);
    void write_small_region(const Region& region);
    void write_region(const Region& region);
    void least_readings(Index boundary, Reading& forward, Reading& backward) const;
    void write_cell(Index cell);
    [[nodiscard]] Region& region_of(Index cell) {
        return regions_[boundaries_[cells_[cell].boundary].region];
    }

    std::array<Index, 256> first_cell_;  ///< of each letter
    std::array<Cell, most_occurrences> cells_;
    std::array<Symbol, most_occurrences> colours_;
    std::array<Symbol, most_occurrences> names_;  ///< what is written; 0 for a letter that has no name yet
    std::array<Boundary, most_occurrences> boundaries_;
    std::array<Region, most_occurrences> regions_;
    std::array<Index, most_occurrences> shared_;  ///< one cell of each letter in two regions
    std::array<Index, most_occurrences> queue_;   ///< the regions of the land, in the order of writing
    Index region_count_ = 0;
    Index shared_count_ = 0;
    Index queued_ = 0;
    Symbol next_name_ = first_letter;
    Draft land_;
};

}  // namespace grundy::detail::sprouts
