// Luogu P2594: turn a connected block of coins. Its bottom right corner is one of them, and must show tails.
// By the coin-turning theorem each tail is a game of its own, and a move leaves the other coins of the block.
#include <grundy/custom.hpp>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

using Coin = std::pair<int, int>;

/// Whether the coins of `mask`, in rows of `width` bits, are connected.
bool is_connected(unsigned mask, int width, int height) {
    unsigned first_column = 0;
    for (int row = 0; row < height; ++row) first_column |= 1U << (row * width);
    unsigned reached = mask & -mask;
    for (int step = 0; step < width * height; ++step)
        reached |= mask & ((reached << 1 & ~first_column) | (reached & ~first_column) >> 1 |
                           reached << width | reached >> width);
    return reached == mask;
}

}  // namespace

int main() try {
    const auto game = grundy::custom<Coin>([](Coin corner, auto& move) {
        const int height = corner.first + 1;
        const int width = corner.second + 1;
        const int others = width * height - 1;
        for (unsigned mask = 0; mask < 1U << others; ++mask) {
            if (!is_connected(mask | 1U << others, width, height)) continue;
            std::vector<Coin> turned;
            for (int i = 0; i < others; ++i)
                if ((mask >> i & 1) != 0) turned.emplace_back(i / width, i % width);
            move.sum(turned);
        }
    });
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            std::cout << game.value({row, column}) << (column < 3 ? ' ' : '\n');

    const std::vector<std::string> board = {"HHH", "TTH"};
    std::vector<Coin> tails;
    for (std::size_t row = 0; row < board.size(); ++row)
        for (std::size_t column = 0; column < board[row].size(); ++column)
            if (board[row][column] == 'T') tails.emplace_back(row, column);
    std::cout << (game.solve(tails).winner == grundy::Winner::first ? "first" : "second") << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
