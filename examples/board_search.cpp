// A game of one's own for grundy::Search: a move places a straight tromino on three free cells.
#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "grundy/search.hpp"

namespace {

// Bit 8 * row + column is set where a cell is free. Column 7 stays empty, and keeps the rows apart.
struct Trominoes {
    using Position = std::uint64_t;

    void options(Position cells, grundy::OptionSink<Position>& sink) const {
        for (const int step : {1, 8}) {
            for (Position starts = cells & (cells >> step) & (cells >> (2 * step)); starts != 0;
                 starts &= starts - 1) {
                const Position start = starts & -starts;
                if (!sink.add_sum(regions(cells ^ start ^ (start << step) ^ (start << (2 * step))))) return;
            }
        }
    }

    [[nodiscard]] std::uint32_t difficulty(Position cells) const {
        return 30 * static_cast<std::uint32_t>(std::popcount(cells));
    }

    // Regions are independent games. Each is shifted to bit 0, so that equal shapes are equal numbers.
    static std::vector<Position> regions(Position cells) {
        std::vector<Position> found;
        while (cells != 0) {
            Position region = cells & -cells;
            for (Position before = 0; region != before;) {
                before = region;
                region |= ((region << 1) | (region >> 1) | (region << 8) | (region >> 8)) & cells;
            }
            cells ^= region;
            if (std::popcount(region) >= 3) found.push_back(region >> std::countr_zero(region));
        }
        return found;
    }
};

std::uint64_t rectangle(int rows, int columns) {
    std::uint64_t cells = 0;
    for (int row = 0; row < rows; ++row) cells |= ((std::uint64_t{1} << columns) - 1) << (8 * row);
    return cells;
}

}  // namespace

int main() try {
    grundy::Search<Trominoes> search;
    for (int columns = 3; columns <= 7; ++columns) {
        const std::uint64_t board = rectangle(5, columns);
        const auto value = static_cast<unsigned>(search.value(board));
        std::printf("5x%d: value %u, %zu winning moves\n", columns, value, search.moves_to(board).size());
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
