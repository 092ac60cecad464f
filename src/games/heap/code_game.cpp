#include "core/fail.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

std::shared_ptr<Ruleset> make_code_game(std::string_view /*code*/) {
    fail_input("heap codes are not supported");
}

}  // namespace grundy::detail
