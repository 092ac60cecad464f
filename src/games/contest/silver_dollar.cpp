// The silver dollar game, without the dollar, is staircase Nim on the gaps between the pawns.
//
// Sliding a pawn left by x shrinks the gap before it by x, and widens the gap after it by x. So the gaps are
// a staircase, with the gap before the last pawn as step 1.
#include "games/move_listing.hpp"
#include "games/pawn_game.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

constexpr Theorem silver_dollar_theorem = {
    .credit = "with the pawns paired from the right, the value is the xor of the gaps inside the pairs",
    .cpp = R"(numbers.push_back(0);
std::sort(numbers.rbegin(), numbers.rend());
if (std::adjacent_find(numbers.begin(), numbers.end()) != numbers.end()) stop("two pawns share a cell");
Int value = 0;
for (unsigned i = 1; i < numbers.size(); i += 2) value ^= numbers[i - 1] - numbers[i] - 1;
return value;)",
    .python = R"(cells = sorted([*numbers, 0], reverse=True)
if len(set(cells)) < len(cells):
    stop("two pawns share a cell")
value = 0
for right, left in zip(cells[::2], cells[1::2]):
    value ^= right - left - 1
return value)"};

std::int64_t gap_before(const Position& cells, std::size_t pawn) {
    return cells[pawn] - (pawn == 0 ? 0 : cells[pawn - 1]) - 1;
}

class SilverDollar final : public PawnGame<1> {
public:
    std::string name() const override { return "silver-dollar"; }
    Traits describe() const override {
        return pawn_traits("1,2,5", silver_dollar_theorem, "Pick a pawn, then a cell to its left.");
    }

    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return "Pair the pawns from the right: the value is the xor of the gaps inside the pairs.";
    }

    void for_each_option(const Position& cells, Budget& budget, const OptionVisitor& visit) override {
        for (std::size_t pawn = 0; pawn < cells.size(); ++pawn)
            for (std::int64_t distance = gap_before(cells, pawn); distance > 0; --distance) {
                budget.tick(cells.size());
                visit(after_move(cells, cells[pawn], cells[pawn] - distance));
            }
    }

    Evaluation evaluate(const Position& cells, Budget& /*budget*/) override {
        Nimber value = 0;
        for (std::size_t pawn = (cells.size() + 1) % 2; pawn < cells.size(); pawn += 2)
            value ^= gap_before(cells, pawn);
        return {value, Basis::theorem};
    }

    MoveList moves_to(const Position& cells, Nimber target, std::size_t limit, Budget& budget) override {
        const Nimber change = evaluate(cells, budget).value ^ target;
        MoveListing moves(limit, cells.size(), budget);
        for (std::size_t pawn = 0; pawn < cells.size(); ++pawn) {
            // The right pawn of a pair narrows its gap, and the left one widens it.
            const bool is_right = (cells.size() - pawn) % 2 == 1;
            const Nimber now = gap_before(cells, is_right ? pawn : pawn + 1);
            const Nimber wanted = now ^ change;
            if (is_right ? wanted >= now : wanted <= now) continue;
            const Nimber distance = is_right ? now - wanted : wanted - now;
            if (distance <= static_cast<Nimber>(gap_before(cells, pawn)))
                moves.add([&] {
                    return after_move(cells, cells[pawn], cells[pawn] - static_cast<std::int64_t>(distance));
                });
        }
        return moves.finish();
    }
};

}  // namespace

void list_silver_dollar(GameList& games) {
    games.push_back({.info = {.name = "silver-dollar",
                              .aliases = {"georgia-and-bob", "poj1704"},
                              .rules = "Slide a pawn left, not past another pawn or cell 1.",
                              .example = "silver-dollar 1,2,5"},
                     .make = construct<SilverDollar>,
                     .samples = {"silver-dollar 9,2,5,7 3,6,8 4,"},
                     .absurd = {"silver-dollar 1e16,1e17,1e18", "silver-dollar {#000,*50001}"}});
}

}  // namespace grundy::detail
