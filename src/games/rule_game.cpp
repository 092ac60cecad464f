#include "core/fail.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

std::shared_ptr<Ruleset> make_rule_game(std::string_view /*rule*/, const GameSettings& /*settings*/) {
    fail_input("rules are not supported");
}

}  // namespace grundy::detail
