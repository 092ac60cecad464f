// Staircase Nim is Nim on the odd steps: tokens that arrive on one can be passed on at once.
//
// Every move changes exactly one odd step, so none keeps their xor, and each smaller xor is reached by
// lowering one odd step, as in Nim.
#include <algorithm>

#include "core/fail.hpp"
#include "game/layout.hpp"
#include "games/move_listing.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

constexpr Theorem staircase_theorem = {
    .credit = "the value is the xor of the odd steps, the ground being step 0",
    .cpp = R"(Int value = 0;
for (unsigned step = 1; step < numbers.size(); step += 2) value ^= numbers[step];
return value;)",
    .python = R"(value = 0
for tokens in numbers[1::2]:
    value ^= tokens
return value)"};

// Step 0 is the ground.
Option after_stair_move(Position steps, std::size_t step, std::int64_t tokens) {
    steps[step] -= tokens;
    if (__builtin_add_overflow(steps[step - 1], tokens, &steps[step - 1]))
        fail_limit("step {} would hold more than 2^63-1 tokens", step - 1);
    return {std::move(steps)};
}

std::int64_t step_of_move(const Position& from, const Option& to) {
    return std::mismatch(from.begin(), from.end(), to[0].begin()).first - from.begin() + 1;
}

// Step s is column s. Its tokens stand in a pile, whose foot is s rows above the ground.
class StairsLayout final : public Layout {
public:
    using Layout::Layout;

    void paint(const Position& steps, std::int64_t /*offset*/, std::span<LayoutCell> cells) const override {
        for (int step = 0; step < plan().columns; ++step)
            for (int level = -step; level + step < plan().rows; ++level) {
                const CellMark above = level < steps[step] ? CellMark::token : CellMark::absent;
                cells[cell_of(step, level)].mark = level < 0 ? CellMark::blocked : above;
            }
    }

    [[nodiscard]] std::vector<Gesture> gestures(const Position& from, std::int64_t /*offset*/,
                                                const Option& to) const override {
        const int step = as_cell(step_of_move(from, to));
        return {{{cell_of(step, as_cell(to[0][step]))}, to}};
    }

private:
    [[nodiscard]] int cell_of(int step, int level) const {
        return (plan().rows - 1 - step - level) * plan().columns + step;
    }
};

std::unique_ptr<Layout> lay_out_stairs(const Position& steps) {
    std::int64_t tokens = 0;
    std::int64_t rows = 1;
    for (std::int64_t step = std::ssize(steps); step-- > 0;) {
        tokens += std::min(steps[as_cell(step)], longest_row);
        rows = std::max(rows, step + tokens);
    }
    return board_layout<StairsLayout>("stairs", "Pick a token: it and those above it go one step down.", rows,
                                      std::ssize(steps));
}

class Staircase final : public Ruleset {
public:
    std::string name() const override { return "staircase"; }
    Traits describe() const override {
        return {.shape = {Shape::Kind::tuple, 0, "0,2,1"},
                .theorem = staircase_theorem,
                .layout = lay_out_stairs};
    }

    void for_each_option(const Position& steps, Budget& budget, const OptionVisitor& visit) override {
        for (std::size_t step = 1; step < steps.size(); ++step)
            for (std::int64_t tokens = steps[step]; tokens > 0; --tokens) {
                budget.tick(steps.size());
                visit(after_stair_move(steps, step, tokens));
            }
    }

    std::string label(const Position& from, const Option& to) const override {
        const int step = as_cell(step_of_move(from, to));
        return fmt::format("{} from step {} to step {}", from[step] - to[0][step], step, step - 1);
    }

    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return "The value is the xor of the odd steps, the ground being step 0.";
    }

    Evaluation evaluate(const Position& steps, Budget& /*budget*/) override {
        Nimber value = 0;
        for (std::size_t step = 1; step < steps.size(); step += 2) value ^= steps[step];
        return {value, Basis::theorem};
    }

    // Each step has at most one move to a value. One from a higher step leaves a lesser tuple.
    MoveList moves_to(const Position& steps, Nimber target, std::size_t limit, Budget& budget) override {
        const Nimber change = evaluate(steps, budget).value ^ target;
        MoveListing moves(limit, steps.size(), budget);
        for (std::size_t step = steps.size(); step-- > 1;) {
            // A move from an odd step lowers that step; one from an even step raises the step below.
            const bool is_odd = step % 2 == 1;
            const Nimber now = steps[is_odd ? step : step - 1];
            const Nimber wanted = now ^ change;
            if (is_odd ? wanted >= now : wanted <= now) continue;
            const Nimber tokens = is_odd ? now - wanted : wanted - now;
            if (tokens <= static_cast<Nimber>(steps[step]))
                moves.add([&] { return after_stair_move(steps, step, static_cast<std::int64_t>(tokens)); });
        }
        return moves.finish();
    }
};

}  // namespace

void list_staircase(GameList& games) {
    games.push_back({.info = {.name = "staircase",
                              .aliases = {"staircase-nim"},
                              .rules = "Move tokens one step down. The first number is the ground.",
                              .example = "staircase 0,2,1"},
                     .make = construct<Staircase>,
                     .samples = {"staircase 0,2,1,2,1 1,0,4 3,"},
                     .absurd = {"staircase 0,1e18,1e17,1e16", "staircase {#,*50000}"}});
}

}  // namespace grundy::detail
