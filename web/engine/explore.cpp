#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "game/ruleset.hpp"
#include "page_calls.hpp"
#include "play/rules_in_words.hpp"
#include "report/json.hpp"

namespace grundy::web {

namespace {

using calls::Task;

// One object for each game of the sum.
void describe_games(Task& task) {
    constexpr std::array kinds = {"heap", "tuple", "sequences", "other"};
    const std::vector<Summand> sum = task.sum_as_typed();
    detail::Json games = detail::Json::array();
    for (const Summand& summand : sum) {
        const detail::Ruleset& rules = summand.game.ruleset();
        const detail::Traits& traits = rules.traits();
        games.push_back({{"name", rules.name()},
                         {"kind", kinds[static_cast<std::size_t>(traits.shape.kind)]},
                         {"numbers", traits.shape.length},
                         {"example", traits.shape.example},
                         {"rules", rules_in_words(rules, task.request.sum->at(games.size()).text)},
                         {"has_own_ending", !traits.why_alone.empty()}});
    }
    task.reply.game = sum.front().game;
    task.answer_json(detail::dump(std::move(games)));
}

// Answers with the bounds that were asked for, as `to`, and the `table` up to `most` on each axis.
calls::Call first_values_call() {
    calls::Call call = calls::call_named("values");
    call.name = "first_values";
    call.parameters.push_back({"most", "N", "The last heap, where the one asked for is beyond it"});
    call.run = [](Task& task) {
        std::vector<std::int64_t> bounds = task.numbers("to");
        task.request.json(R"({"to":)" + detail::dump(bounds) + R"(,"table":)");
        for (std::int64_t& bound : bounds) bound = std::min(bound, task.number("most"));
        task.request.words["to"] = {detail::join(bounds, ",")};
        task.run(calls::call_named("values"));
        task.request.json("}");
    };
    return call;
}

}  // namespace

std::vector<calls::Call> explore_calls() {
    return {{"describe", "", calls::sum_parameters(), describe_games}, first_values_call()};
}

}  // namespace grundy::web
