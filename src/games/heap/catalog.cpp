#include "games/registry.hpp"

namespace grundy::detail {

std::vector<GameEntry> heap_games() {
    return {};
}

}  // namespace grundy::detail
