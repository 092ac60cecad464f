// Coin-turning games on a board. A move picks rows as a turn of one game and columns as a turn of another,
// and turns the coins where they cross; the one in the last row and column must go from heads to tails.
//
// The Tartan theorem: a head's value is the nim product of the values of its row and its column.
//
// A position lists its heads as row, column, row, column, ..., descending. One that was drawn ends with
// minus its numbers of rows and columns, and is shown as a drawing again.
#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/classical/coin_values.hpp"
#include "games/classical/least_options.hpp"
#include "games/classical/rulesets.hpp"
#include "grundy/nimber.hpp"

namespace grundy::detail::classical {

namespace {

using Cell = std::pair<std::int64_t, std::int64_t>;
using Cells = std::vector<Cell>;

Cells cells_of(const Position& board) {
    Cells cells;
    for (std::size_t i = 0; i < board.size(); i += 2) cells.emplace_back(board[i], board[i + 1]);
    return cells;
}

Cells heads_of_board(const Position& board) {
    Cells cells = cells_of(board);
    if (cells.back().first <= 0 || cells.back().second <= 0) cells.pop_back();
    return cells;
}

Position board_of(const Cells& cells) {
    Position board;
    for (const auto& cell : cells) board.insert(board.end(), {cell.first, cell.second});
    return board;
}

Cells cells_in_one(const Cells& a, const Cells& b) {
    Cells cells;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(cells),
                                  std::greater<>());
    return cells;
}

Option board_after(const Position& board, const Coins& rows, const Coins& columns) {
    Cells turned;
    for (const auto row : rows)
        for (const auto column : columns) turned.emplace_back(row, column);
    const Cells after = cells_in_one(cells_of(board), turned);
    return after.empty() ? Option{} : Option{board_of(after)};
}

Cells parse_coin_drawing(std::string_view text) {
    const auto rows = split(text, '/');
    Cells cells = {{-static_cast<std::int64_t>(rows.size()), -static_cast<std::int64_t>(rows[0].size())}};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].empty() || rows[row].size() != rows[0].size())
            fail_input("the rows of {} must be equally long, but row {} has {} coins", quote(text), row + 1,
                       rows[row].size());
        for (std::size_t column = 0; column < rows[row].size(); ++column)
            if (rows[row][column] == 'H' || rows[row][column] == 'h') cells.emplace_back(row + 1, column + 1);
    }
    return cells;
}

Cells parse_cell_list(std::string_view text) {
    const auto items = split(text, '/');
    Cells cells;
    for (const auto item : items) {
        if (std::count(item.begin(), item.end(), ',') != 1)
            fail_input(
                "a board of coins is a drawing such as HT/TH, or its heads as row,column, as in 3,4 or "
                "1,1/2,2; {} is neither",
                quote(text));
        const auto numbers = parse_naturals(item, "a row or column");
        if (items.size() > 1 && (numbers[0] == 0 || numbers[1] == 0))
            fail_input("rows and columns count from 1, but {} holds a 0", quote(text));
        cells.emplace_back(numbers[0], numbers[1]);
    }
    return cells;
}

class CoinBoard final : public Ruleset {
public:
    CoinBoard(std::string_view rows, std::string_view columns)
        : rows_(CoinCode(rows)), columns_(CoinCode(columns)) {}

    std::string name() const override {
        return fmt::format("coins:{}x{}", rows_.code().text(), columns_.code().text());
    }
    Shape shape() const override { return {Shape::Kind::tuple, 2, "3,4"}; }

    Position parse(std::string_view text) override {
        const bool is_drawn = text.find_first_not_of("HTht/") == std::string_view::npos;
        Cells cells = is_drawn ? parse_coin_drawing(text) : parse_cell_list(text);
        std::sort(cells.begin(), cells.end(), std::greater<>());
        if (const auto twice = std::adjacent_find(cells.begin(), cells.end()); twice != cells.end())
            fail_input("{} names the coin {},{} twice", quote(text), twice->first, twice->second);
        return board_of(cells);
    }

    std::string format(const Position& board) const override {
        const Cells cells = cells_of(board);
        std::vector<std::string> items;
        if (board.back() >= 0) {
            for (auto cell = cells.rbegin(); cell != cells.rend(); ++cell)
                items.push_back(fmt::format("{},{}", cell->first, cell->second));
        } else {
            items.assign(static_cast<std::size_t>(-cells.back().first),
                         std::string(static_cast<std::size_t>(-cells.back().second), 'T'));
            for (const auto& head : heads_of_board(board))
                items[static_cast<std::size_t>(head.first - 1)][static_cast<std::size_t>(head.second - 1)] =
                    'H';
        }
        return join(items, "/");
    }

    std::string label(const Position& from, const Option& to) const override {
        const Cells turned = cells_in_one(cells_of(from), to.empty() ? Cells{} : cells_of(to[0]));
        Coins rows;
        Coins columns;
        for (auto cell = turned.rbegin(); cell != turned.rend(); ++cell) {
            if (rows.empty() || rows.back() != cell->first) rows.push_back(cell->first);
            if (rows.size() == 1) columns.push_back(cell->second);
        }
        return fmt::format("turn rows {} in columns {}", join(rows, ","), join(columns, ","));
    }

    std::string explain(const Position& /*board*/, Budget& /*budget*/) override {
        return "The Tartan theorem: a head's value is the nim product of the values of its row and its "
               "column, "
               "and a board's value is the xor over its heads.";
    }

    void for_each_option(const Position& board, Budget& budget, const OptionVisitor& visit) override {
        Effort effort(budget, 1e9, "the list of all turns");
        for (const auto& head : heads_of_board(board))
            rows_.code().for_each_turn(head.first, effort, [&](const Coins& rows) {
                columns_.code().for_each_turn(head.second, effort, [&](const Coins& columns) {
                    visit(board_after(board, rows, columns));
                });
            });
    }

    Evaluation evaluate(const Position& board, Budget& budget) override {
        Evaluation found{.basis = Basis::theorem};
        for (const auto& head : heads_of_board(board)) {
            found.value ^= nim_product(rows_.value(head.first, budget), columns_.value(head.second, budget));
            found.basis = std::max({found.basis, rows_.basis(head.first), columns_.basis(head.second)});
        }
        return found;
    }

    // A move changes the value by the product of its two turns' values, so each turn of the rows asks for
    // one value of the columns.
    MoveList moves_to(const Position& board, Nimber target, std::size_t limit, Budget& budget) override {
        const Nimber change = evaluate(board, budget).value ^ target;
        if (change == 0) return {};
        Effort effort(budget, 1e9, "the list of winning turns", skip_moves_advice);
        LeastOptions least(limit, budget);
        std::map<std::int64_t, TurnsByValue> row_turns;
        std::map<std::int64_t, TurnsByValue> column_turns;
        double bytes = 0;
        std::uint64_t count = 0;
        for (const auto& head : heads_of_board(board)) {
            const bool is_listed = least.room() > 0;
            const auto& rows = turns_by_value(rows_, head.first, row_turns, bytes, effort, budget);
            const auto& columns = turns_by_value(columns_, head.second, column_turns, bytes, effort, budget);
            effort.spend(64 * std::uint64_t{rows.size()});
            for (const auto& [value, row_turn] : rows) {
                const auto matches = columns.equal_range(nim_product(change, nim_inverse(value)));
                for (auto match = matches.first; match != matches.second; ++match, ++count) {
                    effort.spend(is_listed ? 4 * (board.size() + row_turn.size() * match->second.size()) + 64
                                           : 4);
                    if (is_listed) least.offer(board_after(board, row_turn, match->second));
                }
            }
        }
        return {count, least.ascending()};
    }

private:
    using TurnsByValue = std::multimap<Nimber, Coins>;

    // No turn has the value 0, since no move keeps a row's value.
    static const TurnsByValue& turns_by_value(CoinValues& values, std::int64_t top,
                                              std::map<std::int64_t, TurnsByValue>& known, double& bytes,
                                              Effort& effort, Budget& budget) {
        const auto entry = known.try_emplace(top);
        TurnsByValue& turns = entry.first->second;
        if (!entry.second) return turns;
        values.code().for_each_turn(top, effort, [&](const Coins& turn) {
            effort.spend(256 + 16 * turn.size());
            bytes += 112 + 8 * static_cast<double>(turn.size());
            budget.require_memory(bytes, "the list of turns");
            turns.emplace(values.value(turn, budget), turn);
        });
        return turns;
    }

    CoinValues rows_;
    CoinValues columns_;
};

}  // namespace

std::shared_ptr<Ruleset> make_coin_product(std::string_view rows, std::string_view columns) {
    return std::make_shared<CoinBoard>(rows, columns);
}

}  // namespace grundy::detail::classical
