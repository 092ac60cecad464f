// The table of calls for the page. A request is a JSON object: the `call`, and its parameters by name.
#include <emscripten.h>

#include <algorithm>
#include <map>

#include "core/fail.hpp"
#include "page_calls.hpp"
#include "report/json.hpp"

// clang-format off
EM_JS(void, post_progress, (const char* unit, double done, double total), {
    Module["onProgress"](UTF8ToString(unit), done, total);
});
// clang-format on

namespace grundy::web {

namespace {

using detail::Json;

constexpr std::uint64_t page_memory = 512 << 20;

// A parameter that has no field on the page is never advised.
std::string spell(const calls::Parameter& parameter, std::string_view value) {
    static const std::map<std::string_view, std::string_view> fields = {
        {"parameters", "Constants"},
        {"to", "Values up to"},
        {"at", "Template"},
        {"length", "Lengths"},
        {"misere", "Misère"},
        {"loopy", "Allow repeats"},
        {"max", "Largest number"},
        {"input_format", "Input format"},
        {"play", "Position of a case"},
        {"first", "If the first player wins"},
        {"second", "If the second player wins"},
        {"time_limit", "Seconds"},
        {"memory_limit", "Megabytes"},
        {"conjecture", "Allow a conjecture"},
        {"formula", "Claim"},
        {"losing_if", "Claim"}};
    const auto field = fields.find(parameter.name);
    if (field == fields.end()) return "";
    const bool is_example = !value.empty() && value != parameter.placeholder;
    return fmt::format("{}“{}”", is_example ? fmt::format("{} in ", value) : "", field->second);
}

// Two messages name a command in their own text.
std::string without_commands(std::string message) {
    for (const auto& [words, instead] :
         {std::pair<std::string_view, std::string_view>{"`grundy games`", "“Examples”"},
          {"`solve`", "Explore"}})
        if (const auto at = message.find(words); at != std::string::npos)
            message.replace(at, words.size(), instead);
    return message;
}

const calls::Call& page_call(const std::string& name) {
    static const std::vector<calls::Call> own = tabletop_calls() + explore_calls();
    const auto found =
        std::find_if(own.begin(), own.end(), [&](const auto& call) { return call.name == name; });
    return found == own.end() ? calls::call_named(name) : *found;
}

calls::Request request_of(const calls::Call& call, const Json& json) {
    calls::Request request{.spell = spell,
                           .limits = {.memory = page_memory, .on_progress = [](const Progress& now) {
                                          post_progress(std::string(now.unit).c_str(),
                                                        static_cast<double>(now.done),
                                                        static_cast<double>(now.total));
                                      }}};
    for (const auto& item : json.items()) {
        const Json& value = item.value();
        if (item.key() == "call" || value == false) continue;
        if (call.find(item.key()) == nullptr)
            detail::fail_input("{} has no parameter {}", call.name, detail::quote(item.key()));
        if (value.is_array())
            request.words[item.key()] = value.get<calls::Words>();
        else
            request.words[item.key()] = {value.is_string() ? value.get<std::string>() : value.dump()};
    }
    return request;
}

// The game that the call "describe" read last is kept, with what it has computed.
std::string answer(const Json& json) {
    static Json kept_key;
    static std::optional<Game> kept;
    const calls::Call& call = page_call(json.at("call"));
    calls::Request request = request_of(call, json);
    const Json key = Json::array(
        {json.value("game", ""), json.value("parameters", Json::array()), json.value("loopy", false)});
    if (key == kept_key) {
        request.sum = calls::terms_of(key[0], json.value("positions", calls::Words()));
        request.sum->front().game = kept;
    }
    std::string result;
    request.json = [&](std::string_view bytes) { result += bytes; };
    if (calls::Reply reply = perform(call, std::move(request)); reply.game) {
        kept = std::move(reply.game);
        kept_key = key;
    }
    return result;
}

}  // namespace

/// Replies with `{"result": ...}` or `{"error": "...", "limit": true}`, valid until the next call.
extern "C" const char* grundy_call(const char* request) {
    static std::string reply;
    try {
        reply = R"({"result":)" + answer(Json::parse(request)) + "}";
    } catch (const std::bad_alloc&) {
        reply = R"({"error": "the page ran out of memory before the answer", "limit": true})";
    } catch (const LimitError& error) {
        reply = detail::dump({{"error", without_commands(error.what())}, {"limit", true}});
    } catch (const std::exception& error) {
        reply = detail::dump({{"error", without_commands(error.what())}});
    }
    return reply.c_str();
}

}  // namespace grundy::web
