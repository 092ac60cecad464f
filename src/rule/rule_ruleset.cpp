#include "rule/rule_ruleset.hpp"

#include <utility>

#include "core/text.hpp"
#include "rule/rule_of.hpp"

namespace grundy::detail::rule {

RuleRuleset::RuleRuleset(Rule rule)
    : rule_(std::move(rule)), name_(to_text(rule_)), program_(compile(rule_)) {}

Shape RuleRuleset::shape() const {
    const std::size_t length = rule_.variables.size();
    if (length == 1) return {};
    Position example;
    for (std::size_t i = 0; i < length; ++i) example.push_back(3 + 2 * static_cast<std::int64_t>(i));
    return {Shape::Kind::tuple, length, join(example, ",")};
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
    Machine machine(program_);
    machine.start(position);
    Option option;
    for (auto stop = machine.run(&budget); stop != Machine::Stop::finished; stop = machine.run(&budget)) {
        if (stop == Machine::Stop::fault) machine.fail("position " + format(position), rule_.text);
        std::size_t count = 0;
        for (auto rest = machine.option(); !rest.empty(); rest = rest.subspan(length)) {
            if (length == 1 && rest[0] == 0 && is_zero_empty(budget)) continue;
            if (count == option.size()) option.emplace_back();
            option[count++].assign(rest.data(), rest.data() + length);
        }
        option.resize(count);
        budget.tick();
        visit(option);
    }
}

const Rule* rule_of(const Ruleset& game) {
    const auto* rules = dynamic_cast<const RuleRuleset*>(&game);
    return rules != nullptr ? &rules->rule() : nullptr;
}

}  // namespace grundy::detail::rule
