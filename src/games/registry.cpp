#include "games/registry.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "games/classical/form.hpp"
#include "heap/code/code_text.hpp"
#include "heap/heap_game.hpp"
#include "rule/rule_ruleset.hpp"

namespace grundy::detail {

// Declares a function, and calls it, so that a game needs no header.
#define GRUNDY_LIST(function) \
    void function(GameList&); \
    function(games)

const GameList& registered_games() {
    static const GameList listed = [] {
        GameList games;
        GRUNDY_LIST(list_named_codes);
        GRUNDY_LIST(list_splitting);
        GRUNDY_LIST(list_staircase);
        GRUNDY_LIST(list_silver_dollar);
        GRUNDY_LIST(list_crosses);
        GRUNDY_LIST(list_wythoff);
        GRUNDY_LIST(list_fibonacci_nim);
        GRUNDY_LIST(list_moore);
        GRUNDY_LIST(list_euclid);
        GRUNDY_LIST(list_welter);
        GRUNDY_LIST(list_coins);
        GRUNDY_LIST(list_coin_products);
        GRUNDY_LIST(list_named_coins);
        GRUNDY_LIST(list_hackenbush);
        GRUNDY_LIST(list_digraph);
        GRUNDY_LIST(list_geography);
        GRUNDY_LIST(list_form);
        GRUNDY_LIST(list_cram);
        GRUNDY_LIST(list_chomp);
        GRUNDY_LIST(list_graph_kayles);
        GRUNDY_LIST(list_sprouts);
        GRUNDY_LIST(list_poset);
        return games;
    }();
    return listed;
}

namespace {

constexpr std::uint64_t longest_game_file = std::uint64_t{16} << 20;

std::shared_ptr<Ruleset> make_entry(const GameEntry& entry, const GameSource& source) {
    const std::string_view parameters = source.parameters;
    const bool takes_parameters = entry.info.name.find(':') != std::string::npos;
    if (takes_parameters && parameters.empty())
        fail_input("the game {} needs its parameters, as in: {}", entry.info.name, entry.info.example);
    if (!takes_parameters && !parameters.empty())
        fail_input("the game {} takes no parameters, but has {}", entry.info.name, quote(parameters));
    return entry.make(source);
}

std::shared_ptr<Ruleset> make_named_game(std::string_view text, const GameSettings& settings,
                                         Budget& budget) {
    const auto colon = text.find(':');
    std::string name = lower_case(trim(text.substr(0, colon)));
    std::replace(name.begin(), name.end(), '_', '-');
    const std::string_view parameters = colon == std::string_view::npos ? "" : trim(text.substr(colon + 1));

    std::vector<std::string> known;
    for (const auto& entry : registered_games()) {
        known.push_back(entry.info.name.substr(0, entry.info.name.find(':')));
        known.insert(known.end(), entry.info.aliases.begin(), entry.info.aliases.end());
        if (std::find(known.begin(), known.end(), name) != known.end())
            return make_entry(entry, {parameters, settings, budget});
    }
    fail_input("unknown game {}{} (`grundy games` lists them)", quote(name), suggest(name, known));
}

bool looks_like_code(std::string_view text) {
    if (text.find(':') != std::string_view::npos) return false;
    return text.find('.') != std::string_view::npos || (text[0] >= '0' && text[0] <= '9');
}

std::shared_ptr<Ruleset> make_from_text(std::string_view text, const GameSettings& settings, Budget& budget) {
    const std::string_view trimmed = trim(text);
    if (trimmed.empty()) fail_input("the game is empty: give a name, a heap code or a rule");
    if (text.find("->") != std::string_view::npos) {
        rule::Rule written = rule::parse_rule(text, settings.parameters);
        written.is_loopy = settings.loopy;
        return rule::make_rule_ruleset(std::move(written));
    }
    if (looks_like_form(trimmed))
        fail_input("{} is a position and not a game: its game is {}", quote(trimmed), quote(form_game));
    if (!looks_like_code(trimmed)) return make_named_game(trimmed, settings, budget);
    const HeapCode code = parse_code(trimmed);
    return make_heap_game(code, format_code(code));
}

}  // namespace

std::shared_ptr<Ruleset> make_ruleset(std::string_view text, const GameSettings& settings, Budget& budget) {
    budget.check();
    if (!text.starts_with('@')) return make_from_text(text, settings, budget);
    const std::string path(text.substr(1));
    const TextFile file(path, budget, longest_game_file);
    try {
        return make_from_text(file.text(), settings, budget);
    } catch (InputError& error) {
        error.locate(path);
        throw;
    }
}

}  // namespace grundy::detail
