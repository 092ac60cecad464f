#include "calls/task.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>
#include <utility>

#include "calls/define.hpp"
#include "core/fail.hpp"
#include "core/machine.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/classical/form.hpp"
#include "games/game_reader.hpp"
#include "graph/graph_text.hpp"
#include "rule/constant_text.hpp"

namespace grundy::calls {

using detail::fail_input;
using detail::quote;

Task::Task(const Call& call, Request given) : request(std::move(given)), call_(call), budget_(read_limits()) {
    for (const Parameter& parameter : call.parameters) (void)choice(parameter.name);
    if (!request.sum && has("game")) request.sum = terms_of(words("game").at(0), words("positions"));
}

Limits Task::read_limits() const {
    Limits limits = request.limits;
    if (has("threads")) {
        const std::int64_t threads = number("threads");
        if (threads < 1 || threads > detail::max_threads)
            fail_input("{} must be from 1 to {}", spelled("threads"), detail::max_threads);
        limits.threads = static_cast<unsigned>(threads);
    }
    if (has("memory")) limits.memory = detail::parse_bytes(text("memory"), spelled("memory"));
    if (has("timeout")) limits.timeout = seconds("timeout");
    return limits;
}

Limits Task::limits() const {
    Limits joined = budget_.limits();
    if (has("timeout")) joined.timeout = seconds("timeout");  // `stress` fits its runs into it
    return joined;
}

const Words& Task::words(std::string_view name) const {
    static const Words none;
    const auto found = request.words.find(name);
    return found == request.words.end() ? none : found->second;
}

std::string_view Task::text(std::string_view name) const {
    const Words& given = words(name);
    return given.empty() ? std::string_view() : given.back();
}

std::int64_t Task::number(std::string_view name) const {
    return detail::parse_natural(text(name), spelled(name));
}

std::vector<std::int64_t> Task::numbers(std::string_view name) const {
    if (text(name).find(',') == std::string_view::npos) return {number(name)};
    return detail::parse_naturals(text(name), spelled(name));
}

std::string Task::nonempty_text(std::string_view name) const {
    if (detail::trim(text(name)).empty()) fail_input("{} must not be empty", spelled(name));
    return std::string(text(name));
}

Words Task::files_read() const {
    Words named = words("game") + words("positions");
    for (const Term& term : request.sum.value_or(std::vector<Term>{})) named.push_back(term.text);
    for (const std::string& constant : words("parameters"))
        named.push_back(constant.substr(constant.find('=') + 1));
    Words paths = words("positions_file");
    for (const std::string& word : named)
        if (const auto mark = word.find('@'); mark != std::string::npos)
            paths.insert(paths.end(), {word.substr(mark + 1),
                                       std::string(detail::split_graph_text(word.substr(mark + 1)).source)});
    return paths;
}

std::size_t Task::index(std::string_view name) const {
    return static_cast<std::size_t>(
        std::min<std::uint64_t>(detail::parse_unsigned(text(name), spelled(name)), SIZE_MAX));
}

double Task::seconds(std::string_view name) const {
    const std::string word(text(name));
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    if (*end != '\0' || !std::isfinite(value) || value <= 0)
        fail_input("{} must be a positive number of seconds, but is {}", spelled(name), quote(word));
    return value;
}

int Task::choice(std::string_view name) const {
    if (!has(name)) return 0;
    const Parameter& parameter = *call_.find(name);
    const auto choices = parameter.choices();
    const auto found = std::find(choices.begin(), choices.end(), text(name));
    if (found == choices.end() && !choices.empty())
        fail_input("{} must be one of {}, but is {}", spelled(name), parameter.placeholder,
                   quote(text(name)));
    return static_cast<int>(found - choices.begin());
}

std::string Task::spelling(std::string_view name, std::string_view value) const {
    const Parameter* parameter = call_.find(name);
    return parameter == nullptr ? "" : request.spell(*parameter, value);
}

std::string Task::spelled(std::string_view name) const {
    const std::string word = spelling(name, "");
    return word.empty() ? std::string(name) : word;
}

void Task::fail_for_lack_of(std::string_view name) const {
    fail_input("{} needs {}", call_.name == "array" ? "values" : call_.name, spelled(name));
}

Family Task::family(std::string text) {
    if (family_) return {std::move(text), family_->parameters, family_->constants, family_->loopy};
    Family family{.game = std::move(text), .loopy = has("loopy")};
    std::set<std::string> names;
    for (const std::string_view word : words("parameters")) {
        const auto equals = word.find('=');
        const std::string name(detail::trim(word.substr(0, equals)));
        if (equals == std::string::npos || name.empty())
            fail_input("{} takes NAME=VALUE, as in K=3, but has {}", spelled("parameters"), quote(word));
        const std::string what = "the parameter " + quote(name);
        if (!names.insert(name).second) fail_input("{} is set twice", what);
        const std::string_view value = word.substr(equals + 1);
        if (detail::rule::is_numeric_setting(value)) {
            const auto range = detail::parse_range(value, what);
            family.parameters.push_back({name, range.first, range.last});
        } else {
            family.constants[name] = detail::rule::read_constant(value, what, budget_);
        }
    }
    family_ = family;
    return family;
}

GameSettings Task::settings() {
    const Family given = family("");
    GameSettings settings{.parameters = given.constants,
                          .graph_format = static_cast<GraphFormat>(choice("graph_format")),
                          .graph_columns = words("graph_columns"),
                          .loopy = given.loopy};
    if (settings.graph_columns.size() == 1) {
        const auto columns = detail::split(text("graph_columns"), ',');
        settings.graph_columns.assign(columns.begin(), columns.end());
    }
    for (const ParameterRange& range : given.parameters) {
        if (range.first != range.last)
            fail_input(
                "the parameter {} must be one number: {} takes no range (as a list, it ends in a comma)",
                quote(range.name), call_.name);
        settings.parameters[range.name] = range.first;
    }
    return settings;
}

Convention Task::convention() const {
    if (has("misere") && has("convention"))
        fail_input("give either {} or {}, not both", spelled("misere"), spelled("convention"));
    return has("misere") ? Convention::misere : static_cast<Convention>(choice("convention"));
}

std::vector<Summand> Task::sum_as_typed() {
    GameSettings unused = settings();
    detail::GameReader reader(unused);
    std::vector<Summand> sum;
    for (Term& term : *request.sum) {
        if (detail::looks_like_form(term.text) && call_.find("positions") != nullptr)
            term.positions.insert(term.positions.begin(), std::exchange(term.text, detail::form_game));
        sum.push_back({term.game ? *term.game : reader.read(term.text, budget_), std::move(term.positions)});
        for (const auto& used : detail::parameters_of(sum.back().game)) unused.parameters.erase(used.first);
    }
    detail::GameReader(unused).require_parameters_used();
    if (has("positions_file"))
        append_positions(sum.back(), std::string(text("positions_file")), read_memory, budget_);
    return sum;
}

Match& Task::match() const {
    if (!request.match) fail_input("{} needs a match", call_.name);
    return *request.match;
}

void Task::run(const Call& call) {
    for (const Parameter& parameter : call.parameters)
        if (parameter.need == required &&
            !(parameter.name == "game" ? request.sum.has_value() : has(parameter.name)))
            fail_for_lack_of(parameter.name);
    call.run(*this);
}

void Task::with_advice(const std::function<void()>& work) const {
    const auto message_of = [this](const Error& error) {
        std::string message = error.what();
        // A message of several lines may end in a rule or a formula.
        const char* separator = message.find('\n') == std::string::npos ? "; " : "\n";
        for (const Advice& advice : error.advice())
            if (const std::string option = spelling(advice.option, advice.value); !option.empty())
                message += fmt::format("{}{} {}", separator, option, advice.effect);
        return message;
    };
    try {
        work();
    } catch (const InputError& error) {
        throw InputError(message_of(error));
    } catch (const LimitError& error) {
        throw LimitError(message_of(error));
    }
}

void Task::answer_with(const detail::Report& report) const {
    answer_json(report.json);
    if (request.output) request.output(report.text);
}

void Task::answer_solution(const Solution& solution) {
    if (request.json) detail::write_json(solution, request.json, budget_);
    if (request.output) detail::write_text(solution, spelling("moves", ""), request.output, budget_);
}

void Task::answer_bytes(const std::string& bytes) const {
    if (request.output)
        request.output(bytes);
    else
        answer_json(R"({"output":)" + detail::to_json(bytes) + "}");
}

void Task::answer_json(const std::string& json) const {
    if (!request.json) return;
    request.json(json);
    request.json("\n");
}

void Task::note(std::string_view remark) const {
    if (request.note) request.note(remark);
}

Reply perform(const Call& call, Request request) {
    Task task(call, std::move(request));
    task.with_advice([&] { task.run(call); });
    return std::move(task.reply);
}

}  // namespace grundy::calls
