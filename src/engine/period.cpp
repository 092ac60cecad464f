#include "grundy/period.hpp"

#include <array>

#include "core/fail.hpp"
#include "core/sequence.hpp"
#include "engine/with_checkpoint.hpp"

namespace grundy {

Period period(const Game& game, const PeriodOptions& options, const Limits& limits) {
    detail::Ruleset& rules = game.ruleset();
    if (const detail::Shape shape = rules.shape(); shape.kind != detail::Shape::Kind::heap)
        detail::fail_input("{} has no period: its positions, such as {}, are not single heaps",
                           detail::quote(rules.name()), shape.example);
    if (options.limit && *options.limit < 0) detail::fail_input("the limit must not be negative");
    detail::Budget budget(limits);
    const std::array games = {&rules};
    Period found;
    detail::with_checkpoint(games, options.checkpoint, budget, [&] {
        if (detail::Sequence* sequence = rules.sequence())
            found = sequence->find_period(options.limit, budget);
    });
    return found;
}

}  // namespace grundy
