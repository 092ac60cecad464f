// Cram: a move places a domino on two free cells.
#include <unordered_map>

#include "core/fail.hpp"
#include "core/mex.hpp"
#include "games/board/cram_position.hpp"
#include "games/board/games.hpp"

namespace grundy::detail {

namespace {

class Cram final : public Ruleset {
public:
    std::string name() const override { return "cram"; }
    Shape shape() const override { return {.kind = Shape::Kind::other, .example = "4x5"}; }

    Position parse(std::string_view text) override {
        return cram_position::from_drawing(
            read_drawing(text, "rows by columns, as in 5x7, or a drawing, as in '..#/...'"));
    }

    std::string format(const Position& position) const override {
        const Drawing drawing = cram_position::to_drawing(position);
        if (drawing.cells.find(Drawing::taken) != std::string::npos) return drawing.text('/');
        return fmt::format("{}x{}", drawing.rows, drawing.columns);
    }

    std::string label(const Position& from, const Option& to) const override {
        const Drawing drawing = with_move(from, to);
        return fmt::format("cells {} and {}", drawing.cell_name(drawing.cells.find(Drawing::moved)),
                           drawing.cell_name(drawing.cells.rfind(Drawing::moved)));
    }

    std::string picture(const Position& from, const Option& to) const override {
        return with_move(from, to).text('\n') + "\n";
    }

    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override {
        const std::size_t columns = cram_position::columns(position);
        const std::size_t cells = cram_position::rows(position) * columns;
        Option option{position};
        const auto place = [&](std::size_t first, std::size_t second) {
            if (!cram_position::is_free(position, second)) return;
            budget.tick(position.size());
            option[0] = position;
            cram_position::toggle(option[0], first);
            cram_position::toggle(option[0], second);
            visit(option);
        };
        for (std::size_t cell = 0; cell < cells; ++cell) {
            if (!cram_position::is_free(position, cell)) continue;
            if ((cell + 1) % columns != 0) place(cell, cell + 1);
            if (cell + columns < cells) place(cell, cell + columns);
        }
    }

    Option decompose(const Position& position) override { return cram_position::regions(position); }

    Evaluation evaluate(const Position& position, Budget& budget) override {
        Nimber total = 0;
        for (const auto& part : decompose(position)) {
            if (!known_.contains(part)) {
                if (part[0] * part[1] > 36) fail_limit("the board is too large to search");
                std::vector<Nimber> values;
                for_each_option(part, budget, [&](const Option& option) {
                    values.push_back(evaluate(option[0], budget).value);
                });
                known_[part] = mex(values);
            }
            total ^= known_[part];
        }
        return {.value = total};
    }

private:
    static Drawing with_move(const Position& from, const Option& to) {
        Drawing drawing = cram_position::to_drawing(from);
        for (std::size_t cell = 0; cell < drawing.cells.size(); ++cell)
            if (cram_position::is_free(from, cell) && !cram_position::is_free(to[0], cell))
                drawing.cells[cell] = Drawing::moved;
        return drawing;
    }

    std::unordered_map<Position, Nimber, PositionHash> known_;
};

}  // namespace

std::shared_ptr<Ruleset> make_cram() {
    return std::make_shared<Cram>();
}

}  // namespace grundy::detail
