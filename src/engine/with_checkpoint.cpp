#include "engine/with_checkpoint.hpp"

#include "core/fail.hpp"

namespace grundy::detail {

void with_checkpoint(std::span<Ruleset* const> games, const std::string& path, Budget& budget,
                     const std::function<void()>& work) {
    if (path.empty()) return work();
    for (Ruleset* rules : games) {
        if (!rules->open_checkpoint(path, budget)) continue;
        try {
            work();
        } catch (...) {
            rules->close_checkpoint();
            throw;
        }
        return rules->close_checkpoint();
    }
    fail_input(
        "{} has no work that a checkpoint can save: checkpoints are for heap codes and for board searches",
        quote(games.front()->name()));
}

}  // namespace grundy::detail
