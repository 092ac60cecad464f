#include "games/registry.hpp"
#include "rule/rule_ruleset.hpp"

namespace grundy::detail {

std::shared_ptr<Ruleset> make_rule_game(std::string_view rule, const GameSettings& settings) {
    return rule::make_rule_ruleset(rule::parse_rule(rule, settings.parameters));
}

}  // namespace grundy::detail
