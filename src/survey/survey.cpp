#include "survey/survey.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstdio>
#include <mutex>

#include "core/fail.hpp"
#include "core/parallel.hpp"
#include "core/ruleset.hpp"
#include "survey/game_list.hpp"

namespace grundy::detail {

namespace {

// Below this, computing a game again costs less than saving it.
constexpr std::int64_t least_checkpointed_limit = 500'000;

std::string checkpoint_path(const std::string& game, const SurveyOptions& options) {
    return fmt::format("{}/{:016x}.ckpt", options.out, XXH3_64bits(game.data(), game.size()));
}

}  // namespace

SurveyRecord survey_game(const std::string& game, const SurveyOptions& options, const Limits& limits) {
    const Game rules(game, options.settings);
    Budget budget(limits);
    const bool saves = options.limit >= least_checkpointed_limit &&
                       rules.ruleset().open_checkpoint(checkpoint_path(game, options), budget);
    try {
        return {game, options.limit, period(rules, {.limit = options.limit}, limits)};
    } catch (...) {
        if (saves) rules.ruleset().close_checkpoint();
        throw;
    }
}

std::vector<SurveyEntry> run_survey(const std::vector<std::string>& codes, const SurveyOptions& options,
                                    const Limits& limits, const SurveyWorker& work) {
    if (options.limit < 0) fail_input("the limit must not be negative");
    if (options.out.empty()) fail_input("a survey needs a folder for its results");
    Budget budget(limits);
    const auto games = expand_game_list(codes, options.settings, budget);
    make_folder(options.out);
    Ledger ledger(options.out);
    std::vector<std::string> pending;
    std::copy_if(games.begin(), games.end(), std::back_inserter(pending),
                 [&](const auto& game) { return ledger.finished(game, options.limit) == nullptr; });

    const auto workers = static_cast<unsigned>(std::clamp<std::size_t>(pending.size(), 1, budget.threads()));
    std::mutex mutex;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = games.size() - pending.size();
    std::string first_refusal;
    run_on_threads(workers, budget, [&](unsigned worker, const std::atomic<bool>& abandoned) {
        const Limits share{.threads = budget.threads() / workers,
                           .memory = std::max<std::uint64_t>(1, budget.memory() / workers),
                           .should_stop = [&] {
                               budget.report("games", done, games.size());
                               return abandoned.load();
                           }};
        for (std::size_t index = next++; index < pending.size() && !share.should_stop(); index = next++) {
            const std::string& game = pending[index];
            SurveyRecord record;
            try {
                record = work(worker, game, share);
            } catch (const LimitError& error) {
                // One game that does not fit must not cost the others, but the survey's own timeout ends all.
                budget.check();
                const std::lock_guard lock(mutex);
                if (first_refusal.empty()) first_refusal = fmt::format("{}: {}", quote(game), error.what());
                continue;
            }
            const std::lock_guard lock(mutex);
            ledger.add(record);
            std::remove(checkpoint_path(game, options).c_str());
            ++done;
        }
    });
    ledger.tidy(games);
    if (!first_refusal.empty())
        fail_limit("{} of {} games are finished and saved; the first that is not is {}", done.load(),
                   games.size(), first_refusal);

    std::vector<SurveyEntry> entries;
    entries.reserve(games.size());
    for (const auto& game : games) entries.push_back({game, ledger.finished(game, options.limit)->period});
    return entries;
}

}  // namespace grundy::detail

namespace grundy {

std::vector<SurveyEntry> survey(const std::vector<std::string>& codes, const SurveyOptions& options,
                                const Limits& limits) {
    return detail::run_survey(codes, options, limits,
                              [&](unsigned /*worker*/, const std::string& game, const Limits& share) {
                                  return detail::survey_game(game, options, share);
                              });
}

}  // namespace grundy
