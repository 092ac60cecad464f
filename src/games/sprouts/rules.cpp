// A move joins two occurrences of spots in one region, and puts a new spot Z on the curve. An end with one
// life dies, and a `1` becomes a letter.
//
//     two boundaries   x1..xm . y1..yn   ->   x1..xm x1 Z y1..yn y1 Z
//     one boundary     x1..xi..xj..xm    ->   xi..xj Z | xj..xm x1..xi Z, which share the other boundaries
#include "games/sprouts/rules.hpp"

#include <array>
#include <bit>

#include "games/sprouts/simplifier.hpp"

namespace grundy::detail::sprouts {

namespace {

class MoveMaker {
public:
    MoveMaker(Symbols land, OptionList<Land>& list) : land_(land), list_(list) {
        for (std::size_t at = 0; at < land.size(); ++at) {
            if (land[at] == zeros)
                ++at;
            else if (land[at] >= fresh_)
                fresh_ = static_cast<Symbol>(land[at] + 1);
        }
    }

    void add_all() {
        for (std::size_t first = 0; first < land_.size();) {
            const std::size_t end = read_region(first);
            draft_.cut_to(0);
            draft_.add(land_.first(first));
            draft_.add(land_.subspan(end));
            other_regions_ = draft_.size();
            if (!add_joins() || !add_splits()) return;
            first = end;
        }
    }

private:
    /// Equal boundaries of the region, one after another in the land. Those of no size are untouched spots.
    struct Group {
        std::uint16_t first;
        std::uint16_t size;
        std::uint16_t ends;  ///< the later ones repeat these, as the boundary turns into itself
        std::uint16_t count;
        std::uint16_t inside;  ///< how many of them go to the first side of a split
    };

    // Returns where the next one starts.
    std::size_t read_region(std::size_t at) {
        group_count_ = 0;
        if (land_[at] == zeros) {
            groups_[group_count_++] = {.first = 0, .size = 0, .ends = 1, .count = land_[at + 1], .inside = 0};
            at += 2;
            if (land_[at] == bar) return at + 1;
        }
        for (;; ++at) {
            const std::size_t first = at;
            while (land_[at] != dot && land_[at] != bar) ++at;
            add_boundary(first, at - first);
            if (land_[at] == bar) return at + 1;
        }
    }

    void add_boundary(std::size_t first, std::size_t size) {
        // With a letter as the distance to its other occurrence, equal boundaries have equal patterns.
        for (std::size_t at = 0; at < size; ++at) {
            const Symbol symbol = land_[first + at];
            std::size_t distance = 1;
            while (symbol >= first_letter && distance < size &&
                   land_[first + ((at + distance) % size)] != symbol)
                ++distance;
            const bool is_inner = symbol >= first_letter && distance < size;
            pattern_[first + at] = static_cast<std::uint16_t>(is_inner ? 256 + distance : symbol);
        }
        const std::uint16_t* const pattern = &pattern_[first];
        if (group_count_ > 0) {
            Group& last = groups_[group_count_ - 1];
            if (last.size == size && std::equal(pattern, pattern + size, &pattern_[last.first])) {
                ++last.count;
                return;
            }
        }
        std::size_t period = 1;
        while (size % period != 0 || !std::equal(pattern + period, pattern + size, pattern)) ++period;
        groups_[group_count_++] = {.first = static_cast<std::uint16_t>(first),
                                   .size = static_cast<std::uint16_t>(size),
                                   .ends = static_cast<std::uint16_t>(period),
                                   .count = 1,
                                   .inside = 0};
    }

    [[nodiscard]] std::span<Group> groups() { return {groups_.data(), group_count_}; }
    [[nodiscard]] Symbols boundary(const Group& group, std::size_t copy) const {
        return land_.subspan(group.first + (copy * (group.size + 1U)), group.size);
    }
    /// Takes the last boundary of a group out of it.
    Symbols take(Group& group) {
        return group.size == 0 ? (--group.count, Symbols()) : boundary(group, --group.count);
    }

    // Starts a region with the boundaries that go to it.
    void add_others(bool is_inside) {
        for (const Group& group : groups()) {
            const std::size_t first = is_inside ? 0 : group.inside;
            const std::size_t count = is_inside ? group.inside : group.count - group.inside;
            if (group.size == 0) {
                draft_.add_zeros(static_cast<unsigned>(count));
                continue;
            }
            for (std::size_t copy = first; copy < first + count; ++copy) {
                draft_.add(boundary(group, copy));
                draft_.add(dot);
            }
        }
    }

    // Adds the spots from one end to the next, which may be the same, without those ends.
    void add_between(Symbols boundary, std::size_t from, std::size_t to) {
        for (std::size_t at = from + 1; (at = at == boundary.size() ? 0 : at) != to; ++at)
            draft_.add(boundary[at]);
    }

    void add_end(Symbol end, Symbol name) {
        if (end == one) draft_.add(name);
    }

    bool add_option(Symbol end, Symbol other_end) {
        list_.budget().tick(draft_.size());
        simplifier_.add_lands(draft_.symbols(), end, other_end, list_);
        return list_.end_option();
    }

    [[nodiscard]] Symbol x() const { return fresh_; }
    [[nodiscard]] Symbol y() const { return static_cast<Symbol>(fresh_ + 1); }
    [[nodiscard]] Symbol z() const { return static_cast<Symbol>(fresh_ + 2); }

    // Moves between two boundaries

    bool add_joins() {
        for (std::size_t index = 0; index < group_count_; ++index) {
            Group& group = groups_[index];
            const Symbols from = take(group);
            for (Group& other : groups().subspan(index)) {
                if (other.count == 0) continue;
                const Symbols to = take(other);
                draft_.cut_to(other_regions_);
                add_others(false);
                const std::size_t others = draft_.size();
                for (std::size_t i = 0; i < group.ends; ++i)
                    for (std::size_t j = 0; j < other.ends; ++j) {
                        draft_.cut_to(others);
                        const Symbol end = add_way_round(from, i, x());
                        const Symbol other_end = add_way_round(to, j, y());
                        draft_.add(bar);
                        if (!add_option(end, other_end)) return false;
                    }
                ++other.count;
            }
            ++group.count;
        }
        return true;
    }

    // Returns the end.
    Symbol add_way_round(Symbols boundary, std::size_t end, Symbol name) {
        if (boundary.empty()) {
            draft_.add(one);
        } else {
            add_end(boundary[end], name);
            add_between(boundary, end, end);
            add_end(boundary[end], name);
        }
        draft_.add(z());
        return boundary.empty() ? zeros : boundary[end];
    }

    // Moves within one boundary

    bool add_splits() {
        for (Group& group : groups()) {
            const Symbols around = take(group);
            do {
                if (!(around.empty() ? add_loop_on_zero() : add_splits(around, group.ends))) return false;
            } while (share_otherwise());
            ++group.count;
        }
        return true;
    }

    // Counts through the ways to share the other boundaries. False when it is back at the first.
    bool share_otherwise() {
        for (Group& group : groups()) {
            if (group.inside++ < group.count) return true;
            group.inside = 0;
        }
        return false;
    }

    bool add_loop_on_zero() {
        // The two sides are alike, so half of the ways are enough.
        for (const Group& group : groups()) {
            if (2 * group.inside > group.count) return true;
            if (2 * group.inside < group.count) break;
        }
        draft_.cut_to(other_regions_);
        for (const bool is_inside : {true, false}) {
            add_others(is_inside);
            draft_.add(std::array{x(), z(), bar});
        }
        return add_option(zeros, zeros);
    }

    bool add_splits(Symbols around, std::size_t ends) {
        for (std::size_t i = 0; i < ends; ++i)
            for (std::size_t j = i; j < around.size(); ++j) {
                const bool is_one_spot = i == j || (around[i] >= first_letter && around[i] == around[j]);
                if (is_one_spot && around[i] != one) continue;
                draft_.cut_to(other_regions_);
                add_others(true);
                if (i != j) add_arc(around, i, j, x(), y());
                draft_.add(std::array{z(), bar});
                add_others(false);
                if (i != j)
                    add_arc(around, j, i, y(), x());
                else
                    add_between(around, i, i);
                draft_.add(std::array{z(), bar});
                if (!add_option(around[i], around[j])) return false;
            }
        return true;
    }

    void add_arc(Symbols around, std::size_t from, std::size_t to, Symbol name_from, Symbol name_to) {
        add_end(around[from], name_from);
        add_between(around, from, to);
        add_end(around[to], name_to);
    }

    Symbols land_;
    OptionList<Land>& list_;
    Symbol fresh_ = first_letter;
    std::size_t group_count_ = 0;
    std::size_t other_regions_ = 0;  ///< their symbols stay at the front of the draft
    std::array<Group, most_lives> groups_;
    std::array<std::uint16_t, most_symbols> pattern_;
    Draft draft_;
    Simplifier simplifier_;
};

// To base 2, with straight lines between the powers, so that it is the same on every machine.
unsigned scaled_logarithm(std::uint64_t number, unsigned scale) {
    const auto whole = static_cast<unsigned>(std::bit_width(number / 2));
    return (scale * whole) + static_cast<unsigned>((scale * number) >> whole) - scale;
}

}  // namespace

void Rules::options(const Land& land, OptionList<Land>& list) {
    MoveMaker(land.symbols(), list).add_all();
}

// What counts most is the number of options. The weights were fitted on starts of 12 to 23 spots.
std::uint32_t Rules::difficulty(const Land& land) {
    constexpr unsigned weight_of_zero = 140;
    constexpr unsigned weight_of_one = 130;
    constexpr unsigned weight_of_other = 36;   // for each occurrence
    constexpr unsigned weight_of_pairs = 220;  // these two for each doubling
    constexpr unsigned weight_of_options = 240;
    constexpr std::uint64_t most_ways = 1 << 20;

    const Symbols symbols = land.symbols();
    unsigned total = 0;
    std::uint64_t pairs = 0;
    std::uint64_t options = 0;
    // Of the region and the boundary at hand:
    unsigned size = 0;
    unsigned pairs_in_boundaries = 0;
    std::uint64_t ways_to_share = 1;
    unsigned boundary_size = 0;
    for (std::size_t at = 0; at < symbols.size(); ++at) {
        const Symbol symbol = symbols[at];
        if (symbol == zeros) {
            total += weight_of_zero * symbols[++at];
            ways_to_share = symbols[at] + 1U;
            size = pairs_in_boundaries = 1;
        } else if (symbol != dot && symbol != bar) {
            total += symbol == one ? weight_of_one : weight_of_other;
            ++boundary_size;
        } else {
            size += boundary_size;
            pairs_in_boundaries += boundary_size * boundary_size;
            boundary_size = 0;
            ways_to_share = std::min(symbol == dot ? 2 * ways_to_share : ways_to_share, most_ways);
            if (symbol == dot) continue;
            pairs += std::uint64_t{size} * size;
            options += (std::uint64_t{size} * size) + (pairs_in_boundaries * (ways_to_share - 1));
            size = pairs_in_boundaries = 0;
            ways_to_share = 1;
        }
    }
    return total + scaled_logarithm(pairs, weight_of_pairs) + scaled_logarithm(options, weight_of_options);
}

}  // namespace grundy::detail::sprouts
