// A move travels as text: `@1:3,4` for cells 3 and 4 of place 1, or else as a user would type it.
#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "page_calls.hpp"
#include "report/json.hpp"
#include "solve/steps.hpp"

namespace grundy::web {

namespace {

using calls::Task;
using detail::Budget;
using detail::Json;
using detail::Tabletop;

std::string pick_text(const Tabletop::Pick& pick) {
    const std::vector<std::int64_t> cells(pick.gesture.cells.begin(), pick.gesture.cells.end());
    return fmt::format("@{}:{}", pick.place, detail::join(cells, ","));
}

Tabletop::Pick read_pick(const Tabletop& tabletop, const std::string& text, Budget& budget) {
    if (!text.starts_with('@'))
        return tabletop.pick_for(tabletop.match().read_move(text, budget.limits()), budget);
    for (auto& pick : tabletop.picks(budget))
        if (pick_text(pick) == text) return std::move(pick);
    detail::fail_input("{} is not a move here", detail::quote(text));
}

Json pick_json(const Tabletop& tabletop, const Tabletop::Pick& pick) {
    const Move move = tabletop.move_of(pick);
    const std::string text = detail::move_to_text(move);
    return {{"move", pick.gesture.cells.empty() ? fmt::format("{}: {}", pick.part, text) : pick_text(pick)},
            {"text", text},
            {"label", move.label},
            {"part", pick.part},
            {"place", pick.place},
            {"cells", pick.gesture.cells}};
}

// The last game is kept, and brought to the requested one by taking back and making moves.
const Tabletop& tabletop_of(Task& task) {
    static Json start;
    static std::unique_ptr<Tabletop> tabletop;
    static std::vector<std::string> played;
    Budget& budget = task.budget();
    const Json wanted = Json::array({task.words("game"), task.words("positions"), task.words("parameters"),
                                     task.has("misere"), task.has("loopy")});
    if (wanted != start) {
        tabletop = std::make_unique<Tabletop>(task.sum(), task.convention(), budget);
        start = wanted;
        played.clear();
    }
    const calls::Words& moves = task.words("moves");
    const auto shared = std::mismatch(played.begin(), played.end(), moves.begin(), moves.end());
    for (auto extra = played.end() - shared.first; extra > 0; --extra) {
        tabletop->undo();
        played.pop_back();
    }
    for (auto move = shared.second; move != moves.end(); ++move) {
        tabletop->play(read_pick(*tabletop, *move, budget), budget);
        played.push_back(*move);
    }
    return *tabletop;
}

// Each part that is not drawn gets the number of its moves, and the first `most` of them.
void show(Task& task) {
    const Tabletop& tabletop = tabletop_of(task);
    Json json = Json::parse(to_json(tabletop, task.budget()));
    const std::vector<detail::Part>& parts = tabletop.match().state();
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const std::size_t place = tabletop.place_of(part);
        if (tabletop.places()[place].layout) continue;
        const auto options = list_options(parts[part], task.budget());
        Json listed = Json::array();
        for (std::size_t i = 0; i < std::min(options.size(), task.index("most")); ++i)
            listed.push_back(pick_json(tabletop, {place, part, {.to = options[i]}}));
        json["parts"][part]["move_count"] = options.size();
        json["parts"][part]["moves"] = std::move(listed);
    }
    task.answer_json(detail::dump(std::move(json)));
}

void answer_pick(Task& task) {
    const Tabletop& tabletop = tabletop_of(task);
    const auto pick = task.has("text")
                          ? read_pick(tabletop, std::string(task.text("text")), task.budget())
                          : tabletop.pick_for(tabletop.match().best_move(task.limits()), task.budget());
    task.answer_json(detail::dump(pick_json(tabletop, pick)));
}

}  // namespace

std::vector<calls::Call> tabletop_calls() {
    using calls::call_named;
    const std::vector moves = {of_type(calls::Type::texts, {"moves", "MOVE", "Those made so far"})};
    std::vector<calls::Call> list = {{"show", "", {{"most", "N", "How many moves of a part to list"}}, show},
                                     {"read_pick", "", call_named("read_move").parameters, answer_pick},
                                     {"best_pick", "", {}, answer_pick},
                                     call_named("analyse"),
                                     call_named("review")};
    for (calls::Call& call : list) {
        call.parameters = call_named("match").parameters + moves + call.parameters;
        call.run = [run = call.run](Task& task) {
            task.request.match = tabletop_of(task).shared_match();
            run(task);
        };
    }
    return list;
}

}  // namespace grundy::web
