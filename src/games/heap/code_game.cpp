#include "games/registry.hpp"
#include "heap/code/code_text.hpp"
#include "heap/heap_game.hpp"

namespace grundy::detail {

std::shared_ptr<Ruleset> make_code_game(std::string_view code) {
    const HeapCode parsed = parse_code(code);
    return make_heap_game(parsed, format_code(parsed));
}

}  // namespace grundy::detail
