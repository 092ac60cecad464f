#include "games/registry.hpp"
#include "rule/rule_ruleset.hpp"

namespace grundy::detail {

std::shared_ptr<Ruleset> make_rule_game(std::string_view rule, const GameSettings& settings) {
    return std::make_shared<rule::RuleRuleset>(rule::parse_rule(rule, settings.parameters));
}

}  // namespace grundy::detail
