#include "games/registry.hpp"

namespace grundy::detail {

std::vector<GameEntry> contest_games() {
    return {};
}

}  // namespace grundy::detail
