#include "discover/emit/emitter.hpp"

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "discover/emit/code_rule.hpp"
#include "discover/emit/cost.hpp"
#include "discover/guess/theorems.hpp"
#include "heap/heap_game.hpp"
#include "rule/rule_of.hpp"

namespace grundy::detail::discover {

namespace {

constexpr double short_list_length = 130;
constexpr double longest_list = 4500;

std::optional<Game> game_as_rule(const Instances& instances) {
    const Ruleset& rules = instances.first().ruleset();
    // The last setting is the likeliest to have the most options.
    if (instances.rule() != nullptr) return instances.game(instances.settings().back());
    if (!instances.varying().empty()) return std::nullopt;
    if (const Theorem* theorem = theorem_of(rules); theorem != nullptr && !theorem->rule.empty())
        return Game(theorem->rule);
    const HeapCode* code = heap_code_of(rules);
    const auto text = code != nullptr ? rule_of_code(*code) : std::nullopt;
    return text ? std::optional(Game(*text)) : std::nullopt;
}

}  // namespace

Emitter::Emitter(const Instances& instances, Frame frame, Setting far, Budget& budget)
    : instances_(instances),
      frame_(std::move(frame)),
      far_(std::move(far)),
      budget_(budget),
      moves_(game_as_rule(instances)) {}

Program Emitter::emit() {
    for (const Method method : {&Emitter::by_proof, &Emitter::by_short_list, &Emitter::by_quick_loop,
                                &Emitter::by_conjecture, &Emitter::by_loop_and_period, &Emitter::by_loop,
                                &Emitter::by_search, &Emitter::by_list, &Emitter::by_losing_positions}) {
        try {
            if (auto program = (this->*method)()) return std::move(*program);
        } catch (const LimitError& error) {
            budget_.check();
            if (std::find(obstacles_.begin(), obstacles_.end(), error.what()) == obstacles_.end())
                obstacles_.emplace_back(error.what());
        }
    }
    if (const auto last = longest_loop())
        obstacles_.push_back(fmt::format("a table loop would reach {}", *last));
    fail_limit("no short and fast program reaches --max {}: {}", frame_.max, join(obstacles_, "; "));
}

double Emitter::positions() const {
    return std::pow(static_cast<double>(frame_.max) + 1, static_cast<double>(frame_.variables.size()));
}

// The game need not even be defined beyond --max.
Guesser& Emitter::guesser() {
    if (!guesser_) {
        const std::int64_t most =
            frame_.inputs.empty() ? frame_.max : std::max<std::int64_t>(frame_.max, 300);
        guesser_.emplace(instances_, tabulate_by_default(instances_, most, budget_), budget_);
    }
    return *guesser_;
}

bool Emitter::can_loop(std::int64_t last, double most_steps) {
    if (!moves_ || table_steps(moves_->ruleset(), frame_, last, budget_) > most_steps) return false;
    const std::size_t arity = frame_.variables.size();
    return only_descends(*rule::rule_of(moves_->ruleset()),
                         {rule::Intervals(arity, {0, last}), frame_.bounds.inputs}) ||
           (frame_.inputs.empty() && fills_in_order(moves_->ruleset(), arity, last, budget_));
}

// A round number.
std::optional<std::int64_t> Emitter::longest_loop() {
    std::int64_t longest = 0;
    for (std::int64_t unit = 1; moves_; unit *= 10)
        for (const std::int64_t last : {unit, 2 * unit, 3 * unit, 5 * unit, 7 * unit}) {
            if (last >= frame_.max ||
                table_steps(moves_->ruleset(), frame_, last, budget_) > affordable_steps())
                return longest > 0 && can_loop(longest, affordable_steps()) ? std::optional(longest)
                                                                            : std::nullopt;
            longest = last;
        }
    return std::nullopt;
}

bool Emitter::is_exhausted(std::int64_t checked_to) const {
    return frame_.inputs.empty() && checked_to >= frame_.max;
}

std::string Emitter::trust(const Pattern& pattern, std::int64_t checked_to) const {
    if (pattern.status == Status::proven) return fmt::format("proven: {}.", pattern.reason);
    if (is_exhausted(checked_to))
        return fmt::format("proven up to {}, by comparison with every computed value.", frame_.max);
    return fmt::format("conjectured: holds to {}, {}.", checked_to, pattern.reason);
}

Writer Emitter::formula_writer(const std::string& text, const std::string& self) {
    rule::Formula formula(text, frame_.variables, instances_.parameters(far_));
    const bool is_cpp = frame_.language == Language::cpp;
    FormulaCost cost;
    if (contains(formula.expr(), Op::recur)) cost = formula_cost(formula, frame_, budget_);
    if (cost.calls > (is_cpp ? 50'000 : 5000)) fail_limit("the recurrence {} is too slow there", text);
    const long double peak = frame_.bounds.peak(formula.expr());
    if (is_cpp && peak > 1.6e38L)
        fail_limit("the formula {} could overflow 128 bits, which Python's numbers cannot", text);
    Writer writer(frame_, cost.overflows || peak > static_cast<long double>(rule::greatest_integer), self);
    writer.add_formula(formula.expr());
    return writer;
}

Program Emitter::formula_program(const Pattern& pattern, const std::string& method) {
    const std::int64_t checked_to = guesser_ ? guesser_->table().to : 0;
    const std::string source = formula_writer(*pattern.expression, "grundy")
                                   .finish(fmt::format("By a {}, {}", method, trust(pattern, checked_to)));
    return {source, method, is_exhausted(checked_to) ? Status::proven : pattern.status};
}

std::optional<Program> Emitter::by_proof() {
    Ruleset& rules = instances_.first().ruleset();
    const Theorem* theorem = theorem_of(rules);
    const bool has_formula = theorem != nullptr && !theorem->formula.empty();
    if (!frame_.inputs.empty() || (!has_formula && rules.sequence() == nullptr)) return std::nullopt;
    const auto pattern = guesser().prove(false);
    if (!pattern || !pattern->expression) return std::nullopt;
    return formula_program(*pattern, has_formula ? "formula" : "period");
}

std::optional<Program> Emitter::by_short_list() {
    return positions() <= short_list_length ? by_list() : std::nullopt;
}

// An exact answer is better than a conjecture, if it costs little.
std::optional<Program> Emitter::by_quick_loop() {
    if (!frame_.inputs.empty() || !moves_ ||
        table_steps(moves_->ruleset(), frame_, frame_.max, budget_) > affordable_steps() / 15)
        return std::nullopt;
    (void)guesser();  // whose table finds a rule's errors
    auto program = by_loop();
    return program || positions() > 1e4 ? program : by_search();
}

std::optional<Program> Emitter::by_conjecture() {
    if (guesser().prove(false)) return std::nullopt;
    const Pattern pattern = guesser().values();
    if (!pattern.expression) fail_limit("the values have no formula ({})", pattern.reason);
    return formula_program(pattern, "formula");
}

std::optional<Program> Emitter::by_loop_and_period() {
    const auto& period = guesser().proven_period();
    if (!period || period->period > frame_.max - period->preperiod) return std::nullopt;
    const std::int64_t last = period->preperiod + period->period - 1;
    if (!can_loop(last, affordable_steps())) fail_limit("the first period ends only at {}", last);
    Writer writer(frame_, static_cast<long double>(frame_.max) * period->saltus / period->period > 4e18L);
    writer.add_table_loop(*rule::rule_of(moves_->ruleset()), last, period);
    return Program{writer.finish(fmt::format("By a period, proven: period {} from {} on ({}).",
                                             period->period, period->preperiod, period->reason)),
                   "period"};
}

std::optional<Program> Emitter::by_loop() {
    if (!can_loop(frame_.max, affordable_steps())) return std::nullopt;
    Writer writer(frame_);
    writer.add_table_loop(*rule::rule_of(moves_->ruleset()), frame_.max);
    return Program{
        writer.finish(fmt::format("By a table loop, proven: it computes each value from the rules{}.",
                                  frame_.inputs.empty() ? "" : ", again whenever a parameter changes")),
        "table"};
}

std::optional<Program> Emitter::by_search() {
    const double most_steps = frame_.language == Language::cpp ? 1e7 : 3e6;
    if (!moves_ || !frame_.inputs.empty() || !search_is_short(moves_->ruleset(), frame_, most_steps, budget_))
        return std::nullopt;
    Writer writer(frame_);
    writer.add_search(*rule::rule_of(moves_->ruleset()));
    return Program{
        writer.finish("By a table that is filled on demand, proven: it computes each value from the rules."),
        "table"};
}

std::optional<Program> Emitter::by_list() {
    if (!frame_.inputs.empty() || positions() > longest_list) return std::nullopt;
    const Table table = tabulate(instances_, frame_.max, budget_);
    const std::vector<std::int64_t> values(table.values[0].begin(), table.values[0].end());
    Expr index = rule::variable(frame_.variables[0], 0);
    for (std::size_t slot = 1; slot < table.arity; ++slot)
        index = operation(Op::add, linear(index, frame_.max + 1, 0),
                          rule::variable(frame_.variables[slot], slot));
    Writer writer(frame_);
    writer.add_formula(look_up(index, values));
    return Program{writer.finish("By a table, proven: it lists every value, as computed from the rules."),
                   "table"};
}

std::optional<Program> Emitter::by_losing_positions() {
    const Pattern pattern = guesser().losing();
    if (!pattern.expression) fail_limit("nor have the losing positions one ({})", pattern.reason);
    std::int64_t checked_to = guesser().table().to;
    // Where moves split a heap, nothing but a table can test a claim about losing positions.
    if (pattern.status != Status::proven && guesser().trial().scattered == 0 && checked_to < frame_.max) {
        const auto table =
            frame_.inputs.empty() ? tabulate_if_quick(instances_, frame_.max, budget_) : std::nullopt;
        if (!table) fail_limit("the pattern of the losing positions cannot be tested beyond {}", checked_to);
        if (const auto place = first_fault(instances_, *table, *pattern.expression, true, budget_))
            fail_limit("the pattern of the losing positions fails at {}", *place);
        checked_to = frame_.max;
    }
    Writer writer = formula_writer(*pattern.expression, "losing");
    const auto sums_to = longest_loop();
    if (sums_to) writer.add_table_loop(*rule::rule_of(moves_->ruleset()), *sums_to);
    const std::string caveat = fmt::format(
        "A formula for the losing positions does not decide sums: the program stops with an error at a case "
        "that has two "
        "winning positions{}.",
        sums_to ? fmt::format(", if one of them has a number above {}", *sums_to) : "");
    const std::string method =
        fmt::format("By a formula for the losing positions, {} {}", trust(pattern, checked_to), caveat);
    return Program{writer.finish_by_losing(method), "formula",
                   is_exhausted(checked_to) ? Status::proven : pattern.status, caveat};
}

}  // namespace grundy::detail::discover
