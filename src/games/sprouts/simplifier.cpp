#include "games/sprouts/simplifier.hpp"

#include <algorithm>

namespace grundy::detail::sprouts {

namespace {

// The colours, in the order in which a boundary prefers to start. `one` and `two` are their own.
constexpr Symbol inner_colour = 3;  // twice in one boundary
constexpr Symbol named_colour = 4;  // shared with a region that has been written, plus its name
constexpr unsigned named_colours = 64;
constexpr Symbol shared_colour = 128;  // shared with another region, plus a hash of that side

constexpr unsigned most_lives_of_small_region = 3;
constexpr std::uint16_t no_cell = 0xFFFF;

std::uint32_t stir(std::uint32_t number) {
    return static_cast<std::uint32_t>(mix_hash(1, number));
}

}  // namespace

void Simplifier::add_lands(Symbols drawing, Symbol dead, Symbol also_dead, OptionList<Land>& list) {
    read(drawing, dead, also_dead);
    colour_shared_letters();
    for (;;) {
        std::uint64_t best = 0;
        Index start = 0;
        for (Index index = 0; index < region_count_; ++index) {
            const Region& region = regions_[index];
            const std::uint64_t rank =
                region.is_taken ? 0
                                : (std::uint64_t{region.lives} << 32) | (region.shape + region.neighbours);
            start = rank > best ? index : start;
            best = std::max(best, rank);
        }
        if (best == 0) return;
        write_land(start);
        list.add_part(Land(land_.symbols()));
    }
}

void Simplifier::read(Symbols drawing, Symbol dead, Symbol also_dead) {
    std::fill_n(first_cell_.begin(), std::min(first_cell_.size(), first_letter + drawing.size() + 4),
                no_cell);
    region_count_ = shared_count_ = 0;
    Index count = 0;
    Index first = 0;
    Index boundary = 0;
    unsigned lives = 0;
    Region region{};
    for (const Symbol* next = drawing.data(); next != drawing.data() + drawing.size(); ++next) {
        const Symbol symbol = *next;
        cells_[count] = {count, boundary};
        if (symbol >= first_letter) {
            if (symbol != dead && symbol != also_dead) lives += read_letter(symbol, first, count);
        } else if (symbol <= two) {
            colours_[count] = names_[count] = symbol;
            ++count;
            lives += symbol == one ? 2 : 1;
        } else if (symbol == zeros) {
            region.zeros = *++next;
            region.shape = region.zeros;
            region.lives = static_cast<Index>(3 * region.zeros);
        } else {
            if (count > first + 1 && cells_[first].mate == count - 1) {
                --count;
                cells_[first].mate = first;
                colours_[first] = names_[first] = two;
            }
            const auto size = static_cast<Index>(count - first);
            const Hash shape = size == 0 ? 0 : stir((lives << 16) + size);
            boundaries_[boundary] = {first, size, region_count_, shape};
            boundary += size == 0 ? 0 : 1;
            region.shape += shape;
            region.lives += std::exchange(lives, 0);
            first = count;
            if (symbol == dot) continue;
            region.end_boundary = boundary;
            region.is_taken = region.lives < 2;
            region.shape = stir(region.lives <= most_lives_of_small_region ? region.lives : region.shape);
            regions_[region_count_++] = std::exchange(region, {.first_boundary = boundary});
        }
    }
}

// A letter is a `2` until its other occurrence comes. Returns the lives that its boundary gains.
inline unsigned Simplifier::read_letter(Symbol letter, Index first, Index& count) {
    const Index mate = std::exchange(first_cell_[letter], count);
    const Index cell = count++;
    colours_[cell] = names_[cell] = two;
    if (mate == no_cell) return 1;
    if (mate >= first && mate + 1 == cell) {
        --count;
        return 0;
    }
    cells_[cell].mate = mate;
    cells_[mate].mate = cell;
    names_[cell] = names_[mate] = 0;
    colours_[cell] = colours_[mate] = inner_colour;
    shared_[shared_count_] = cell;
    shared_count_ += mate < first ? 1 : 0;
    return mate < first ? 1 : 0;
}

void Simplifier::colour_shared_letters() {
    Index kept = 0;
    for (Index index = 0; index < shared_count_; ++index) {
        const Index cell = shared_[index];
        const Index mate = cells_[cell].mate;
        const bool is_shared = !region_of(cell).is_taken && !region_of(mate).is_taken;
        colours_[cell] = colours_[mate] = is_shared ? shared_colour : two;
        names_[cell] = names_[mate] = is_shared ? 0 : two;
        shared_[kept] = cell;
        kept += is_shared ? 1 : 0;
    }
    std::array<std::array<Hash, 2>, most_lives> sides;
    for (Index index = 0; index < kept; ++index) {
        const Index cell = shared_[index];
        const Index mate = cells_[cell].mate;
        sides[index] = {surroundings(cell), surroundings(mate)};
        region_of(cell).neighbours += stir((3 * sides[index][0]) + sides[index][1]);
        region_of(mate).neighbours += stir((3 * sides[index][1]) + sides[index][0]);
    }
    for (Index index = 0; index < kept; ++index) {
        const Index cell = shared_[index];
        const Index mate = cells_[cell].mate;
        colours_[mate] |= static_cast<Symbol>(stir(sides[index][0] + region_of(cell).neighbours));
        colours_[cell] |= static_cast<Symbol>(stir(sides[index][1] + region_of(mate).neighbours));
    }
}

// The same in a mirror image.
inline Simplifier::Hash Simplifier::surroundings(Index cell) const {
    const Boundary& boundary = boundaries_[cells_[cell].boundary];
    const Region& region = regions_[boundary.region];
    const unsigned last = boundary.first + boundary.size - 1;
    const unsigned before = colours_[cell == boundary.first ? last : cell - 1];
    const unsigned after = colours_[cell == last ? boundary.first : cell + 1];
    const Hash own = boundary.shape + ((before + 7) * (after + 7));
    return region.shape + (region.lives <= most_lives_of_small_region ? 0 : own);
}

void Simplifier::write_land(Index start) {
    land_.cut_to(0);
    next_name_ = first_letter;
    queue_[0] = start;
    queued_ = 1;
    regions_[start].is_taken = true;
    for (Index index = 0; index < queued_; ++index) {
        const Region& region = regions_[queue_[index]];
        land_.add_zeros(region.zeros);
        if (region.first_boundary == region.end_boundary)
            land_.add(bar);
        else if (region.lives <= most_lives_of_small_region)
            write_small_region(region);
        else
            write_region(region);
    }
}

inline void Simplifier::write_small_region(const Region& region) {
    std::array<Index, most_lives_of_small_region + 1> shared{};
    unsigned count = 0;
    const Boundary& last = boundaries_[region.end_boundary - 1];
    for (Index cell = boundaries_[region.first_boundary].first; cell < last.first + last.size; ++cell) {
        shared[count] = cell;
        count += colours_[cell] >= named_colour ? 1 : 0;
    }
    for (unsigned index = 1; index < count; ++index)
        for (unsigned at = index; at > 0 && colours_[shared[at]] < colours_[shared[at - 1]]; --at)
            std::swap(shared[at], shared[at - 1]);
    for (unsigned index = count; index < region.lives; ++index) land_.add(two);
    for (unsigned index = 0; index < count; ++index) write_cell(shared[index]);
    land_.add(bar);
}

// A region may be mirrored on its own, but only with all its boundaries.
inline void Simplifier::write_region(const Region& region) {
    std::array<std::array<Reading, most_occurrences / 2>, 2> readings;
    const unsigned count = region.end_boundary - region.first_boundary;
    std::uint64_t forward = 0;
    std::uint64_t backward = 0;
    for (unsigned index = 0; index < count; ++index) {
        least_readings(static_cast<Index>(region.first_boundary + index), readings[0][index],
                       readings[1][index]);
        forward += readings[0][index].colours;
        backward += readings[1][index].colours;
    }
    const bool is_mirrored = backward < forward;
    Reading* const chosen = readings[is_mirrored ? 1 : 0].data();
    for (unsigned index = 1; index < count; ++index)
        for (unsigned at = index; at > 0 && chosen[at].colours < chosen[at - 1].colours; --at)
            std::swap(chosen[at], chosen[at - 1]);

    for (unsigned index = 0; index < count; ++index) {
        const Boundary boundary = boundaries_[chosen[index].boundary];
        const unsigned step = is_mirrored ? boundary.size - 1 : 1;
        unsigned at = chosen[index].start;
        for (unsigned written = 0; written < boundary.size; ++written) {
            write_cell(static_cast<Index>(boundary.first + at));
            at += step;
            at -= at >= boundary.size ? boundary.size : 0;
        }
        land_.add(index + 1 == count ? bar : dot);
    }
}

// A window of up to eight colours slides round the boundary.
inline void Simplifier::least_readings(Index boundary, Reading& forward, Reading& backward) const {
    const Symbol* const colours = &colours_[boundaries_[boundary].first];
    const unsigned size = boundaries_[boundary].size;
    const unsigned width = std::min(size, 8U);
    const unsigned top = 8 * (width - 1);
    const std::uint64_t below_top = (std::uint64_t{1} << top) - 1;
    std::uint64_t ahead = 0;
    std::uint64_t behind = 0;
    const auto slide = [&](unsigned at) {
        ahead = ((ahead & below_top) << 8) | colours[at];
        behind = (behind >> 8) | (std::uint64_t{colours[at]} << top);
    };
    for (unsigned at = 0; at < width; ++at) slide(at);
    std::uint64_t least_ahead = ahead;
    std::uint64_t least_behind = behind;
    unsigned end = width - 1;
    unsigned start_ahead = 0;
    unsigned start_behind = end;
    for (unsigned start = 1; start < size; ++start) {
        end = end + 1 == size ? 0 : end + 1;
        slide(end);
        start_ahead = ahead < least_ahead ? start : start_ahead;
        least_ahead = std::min(least_ahead, ahead);
        start_behind = behind < least_behind ? end : start_behind;
        least_behind = std::min(least_behind, behind);
    }
    forward = {least_ahead, static_cast<Index>(start_ahead), boundary};
    backward = {least_behind, static_cast<Index>(start_behind), boundary};
}

inline void Simplifier::write_cell(Index cell) {
    if (names_[cell] == 0) {
        const Index mate = cells_[cell].mate;
        names_[cell] = names_[mate] = next_name_++;
        colours_[mate] = static_cast<Symbol>(named_colour + ((names_[cell] - first_letter) % named_colours));
        const Index across = boundaries_[cells_[mate].boundary].region;
        queue_[queued_] = across;
        queued_ += std::exchange(regions_[across].is_taken, true) ? 0 : 1;
    }
    land_.add(names_[cell]);
}

}  // namespace grundy::detail::sprouts
