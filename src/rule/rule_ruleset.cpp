#include "rule/rule_ruleset.hpp"

#include <utility>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "evaluate/line.hpp"
#include "rule/recognise/recognise.hpp"
#include "rule/searched_rule.hpp"
#include "rule/split_moves.hpp"

namespace grundy::detail::rule {

namespace {

constexpr std::size_t fewest_searched_positions = 64;
constexpr double steps_per_searched_position = 20;

// How many positions a search may meet.
double most_searched(const Budget& budget) {
    return budget.patience(longest_play * steps_per_searched_position) / steps_per_searched_position;
}

}  // namespace

RuleRuleset::RuleRuleset(Rule rule)
    : rule_(std::move(rule)), name_(to_text(rule_)), program_(compile(rule_)), tabulator_(rule_) {}

Traits RuleRuleset::describe() const {
    const std::size_t length = rule_.variables.size();
    if (length == 1) return {.rule = &rule_};
    Position example;
    for (std::size_t i = 0; i < length; ++i) example.push_back(3 + 2 * static_cast<std::int64_t>(i));
    return {.shape = {Shape::Kind::tuple, length, join(example, ",")}, .rule = &rule_};
}

std::string RuleRuleset::explain(const Position& position, Budget& /*budget*/) {
    if (const RowPeriod* proven = tabulator_.period_for(position)) {
        const Window& window = tabulator_.periodic_rows().window();
        return fmt::format("{} a repeat proves that the values have period {} from {} = {}.",
                           window.splits ? "A move cuts a heap in two, so by the Guy-Smith theorem"
                                         : "The rule looks back a bounded way, so",
                           proven->period, rule_.variables[window.axis], proven->first);
    }
    return "The values were computed from the end of play backwards.";
}

// A heap of 0 may be left out of an option only if the rule gives it no move.
bool RuleRuleset::is_zero_empty(Budget& budget) {
    if (!is_zero_empty_) {
        Machine machine(program_);
        machine.start(Position{0});
        is_zero_empty_ = machine.run(&budget) == Machine::Stop::finished;
    }
    return *is_zero_empty_;
}

void RuleRuleset::for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) {
    const std::size_t length = rule_.variables.size();
    // The visitor may call this again, and then finds no spare.
    auto scratch = spare_ ? std::move(spare_) : std::make_unique<Scratch>(Scratch{Machine(program_)});
    Machine& machine = scratch->machine;
    Option& option = scratch->option;
    machine.start(position);
    for (auto stop = machine.run(&budget); stop != Machine::Stop::finished; stop = machine.run(&budget)) {
        if (stop == Machine::Stop::fault) machine.fail("position " + format(position), rule_.text);
        std::size_t count = 0;
        for (auto rest = machine.option(); !rest.empty(); rest = rest.subspan(length)) {
            if (length == 1 && rest[0] == 0 && is_zero_empty(budget)) continue;
            if (probe_) probe_->watch(position, rest.first(length));
            if (count == option.size()) option.emplace_back();
            option[count++].assign(rest.data(), rest.data() + length);
        }
        if (probe_ && positions_met() - probe_->met_before > longest_play) refuse_long_search(budget);
        option.resize(count);
        budget.tick();
        visit(option);
    }
    spare_ = std::move(scratch);
}

void RuleRuleset::refuse_long_search(const Budget& budget) const {
    const std::size_t met = positions_met() - probe_->met_before;
    if (static_cast<double>(met) > most_searched(budget))
        fail_limit(Limit::steps, {},
                   "position {} is out of reach: no period is proven, no table holds its plays, and a search "
                   "has met {} positions, up to {}",
                   format(probe_->root), met, format(probe_->corner));
}

// Makes a table for the rest of the search, once that has met a fair share of the positions in it.
void RuleRuleset::pause(Budget& budget) {
    tabulator_.save_if_due();
    const std::size_t met = positions_met() - met_at_last_table_;
    if (met < fewest_searched_positions ||
        !tabulator_.is_worth_covering(probe_->corner, static_cast<double>(met)) ||
        tabulator_.cells_to_cover(probe_->corner) == 0 || !tabulator_.has_room(probe_->corner, budget))
        return;
    tabulator_.cover(probe_->corner, probe_->order(), budget);
    met_at_last_table_ = positions_met();
    (void)tabulator_.find(probe_->root, budget);
}

Nimber RuleRuleset::search(const Position& position, Budget& budget) {
    const auto most_moves = static_cast<std::int64_t>(std::min(most_searched(budget), 1e18));
    if (*std::max_element(position.begin(), position.end()) > most_moves &&
        !tabulator_.has_room(position, budget) && shows_long_play(rule_, position, most_moves))
        fail_limit(
            Limit::steps, {},
            "position {} is out of reach: no period is proven, a play from it lasts over {} moves, and "
            "a table would need {}",
            format(position), most_moves, tabulator_.describe_need(position, budget));
    struct ProbeEnd {
        std::optional<SearchProbe>& probe;
        ~ProbeEnd() { probe.reset(); }
    } const probe_end{probe_};
    probe_.emplace(position, positions_met());
    try {
        return MemoRuleset::evaluate(position, budget).value;
    } catch (const CycleError& cycle) {
        advise_on(cycle);
    }
}

Evaluation RuleRuleset::evaluate(const Position& position, Budget& budget) {
    if (const auto value = tabulator_.peek(position); value != SweptTable::unknown) return {.value = value};
    return evaluate_afresh(position, budget);
}

Evaluation RuleRuleset::evaluate_afresh(const Position& position, Budget& budget) {
    tabulator_.seek_period(position, budget);
    tabulator_.cover_if_saved(position, budget);
    const auto value = tabulator_.find(position, budget);
    return {.value = value ? *value : search(position, budget),
            .basis = tabulator_.period_for(position) != nullptr ? Basis::period : Basis::computed};
}

MoveList RuleRuleset::moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) {
    tabulator_.seek_period(position, budget);
    const RowPeriod* proven = tabulator_.period_for(position);
    if (proven == nullptr || !tabulator_.periodic_rows().window().splits)
        return Ruleset::moves_to(position, target, limit, budget);
    return find_split_moves(*this, tabulator_.periodic_rows().window(), *proven, position, target, limit,
                            budget);
}

std::optional<Period> RuleRuleset::period_along(const Position& origin, std::size_t axis,
                                                std::optional<std::int64_t> limit, Budget& budget) {
    const auto rows = tabulator_.find_period(origin, axis, limit, budget);
    if (!rows || rows->status != Status::proven) return std::nullopt;
    Position position = origin;
    const auto value = [&](std::int64_t row) {
        position[axis] = row;
        return tabulator_.periodic_rows().at(position);
    };
    return least_period(*rows, value, budget);
}

bool RuleRuleset::open_checkpoint(const std::string& path, Budget& budget) {
    tabulator_.open_checkpoint(std::make_unique<RuleCheckpoint>(path, *this, rule_.variables.size(), budget),
                               budget);
    return true;
}

}  // namespace grundy::detail::rule
