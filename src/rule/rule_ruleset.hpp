#pragma once

#include <optional>
#include <string>

#include "rule/program.hpp"
#include "rule/syntax.hpp"
#include "search/memo_ruleset.hpp"

namespace grundy::detail::rule {

/// The game that a rule defines.
class RuleRuleset : public MemoRuleset {
public:
    explicit RuleRuleset(Rule rule);

    [[nodiscard]] const Rule& rule() const { return rule_; }

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] Shape shape() const override;
    void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) override;

private:
    [[nodiscard]] bool is_zero_empty(Budget& budget);

    Rule rule_;
    std::string name_;
    Program program_;
    std::optional<bool> is_zero_empty_;
};

}  // namespace grundy::detail::rule
