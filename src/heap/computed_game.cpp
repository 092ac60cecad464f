#include <fmt/core.h>

#include <utility>

#include "heap/coded_game.hpp"
#include "heap/heap_sequence.hpp"
#include "heap/moves/code_moves.hpp"

namespace grundy::detail {

namespace {

class ComputedGame final : public CodedGame {
public:
    ComputedGame(HeapCode rules, std::string text)
        : CodedGame(std::move(rules), std::move(text)), values_(&code(), make_generator(code())) {}

    Evaluation evaluate(const Position& position, Budget& budget) override {
        values_.reach(position[0], budget);
        return {.value = values_[position[0]],
                .basis = by_period(position[0]) ? Basis::period : Basis::computed};
    }

    MoveList moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) override {
        values_.reach(position[0], budget);
        const HeapValues known{.of = [this](std::int64_t heap) { return values_[heap]; },
                               .period = values_.proven() ? &*values_.proven() : nullptr};
        return find_code_moves(code(), known, position[0], target, limit, budget);
    }

    std::string explain(const Position& position, Budget& budget) override {
        values_.reach(position[0], budget);
        if (!by_period(position[0]))
            return "Each value is the least that no move reaches, computed from heap 0 upwards.";
        const Period& period = *values_.proven();
        return fmt::format("From heap {} on, G(n + {}) = G(n){}, by {}.", period.preperiod, period.period,
                           period.saltus == 0 ? "" : fmt::format(" + {}", period.saltus), period.reason);
    }

    Sequence* sequence() override { return &values_; }

    bool open_checkpoint(const std::string& path, Budget& budget) override {
        values_.open_checkpoint(path, checkpoint_name(), budget);
        return true;
    }
    void close_checkpoint() override { values_.close_checkpoint(); }

private:
    [[nodiscard]] bool by_period(std::int64_t heap) const {
        return values_.proven() && heap > values_.proven()->checked_to;
    }

    HeapSequence values_;
};

}  // namespace

std::shared_ptr<Ruleset> make_computed_game(HeapCode code, std::string name) {
    return std::make_shared<ComputedGame>(std::move(code), std::move(name));
}

}  // namespace grundy::detail
