#include "games/registry.hpp"

namespace grundy::detail {

std::vector<GameEntry> classical_games() {
    return {};
}

}  // namespace grundy::detail
