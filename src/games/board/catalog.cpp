#include "games/registry.hpp"

namespace grundy::detail {

std::vector<GameEntry> board_games() {
    return {};
}

}  // namespace grundy::detail
