#include "solve/certificate/entries.hpp"

#include <algorithm>

#include "core/fail.hpp"

namespace grundy::detail::certificate {

namespace {

constexpr std::uint64_t most_moves = 1'000'000;
constexpr std::uint64_t steps_per_atom = 20;
constexpr std::uint64_t steps_per_number = 4;

}  // namespace

void Entries::add(const Atom& atom, Nimber value, std::uint64_t line) {
    held_.add(budget_, bytes_of(atom.identity), "the certificate");
    by_game_[atom.rules].try_emplace(atom.identity, Entry{value, line});
}

const Entries::Entry* Entries::find(const Atom& atom) const {
    const auto game = by_game_.find(atom.rules);
    if (game == by_game_.end()) return nullptr;
    const auto found = game->second.find(atom.identity);
    return found == game->second.end() || found->second.line >= hidden_from_ ? nullptr : &found->second;
}

bool Entries::take_in(Rest& sum, const Atom& atom) const {
    const Entry* entry = find(atom);
    if (entry == nullptr) return false;
    sum.heap ^= entry->value;
    sum.last_line = std::max(sum.last_line, entry->line);
    return true;
}

void Entries::join(Rest& sum, Ruleset& rules, const Option& positions) const {
    for (const Position& whole : positions) {
        for (Position& part : rules.components(whole)) {
            budget_.tick(steps_per_atom + (steps_per_number * part.size()) + sum.open.size());
            Atom atom{.rules = &rules, .identity = rules.identity(part)};
            if (take_in(sum, atom)) continue;
            // G + G = 0 where play must end, as it does on a board.
            const auto twin = std::find_if(sum.open.begin(), sum.open.end(), [&](const Atom& other) {
                return other.rules == &rules && other.identity == atom.identity;
            });
            atom.position = std::move(part);
            if (twin != sum.open.end() && rules.traits().is_board)
                sum.open.erase(twin);
            else
                sum.open.push_back(std::move(atom));
        }
    }
}

void Entries::refresh(Rest& sum) const {
    budget_.tick(1 + (steps_per_atom * sum.open.size()));
    std::erase_if(sum.open, [&](const Atom& atom) { return take_in(sum, atom); });
}

bool Entries::any_option(const Atom& atom, const std::function<bool(const Option&, Rest&)>& visit) const {
    bool is_found = false;
    std::uint64_t count = 0;
    Rest rest;
    atom.rules->for_each_option(atom.position, budget_, [&](const Option& option) {
        if (++count > most_moves)
            fail_limit("{} has more than {} moves, and a certificate must answer each",
                       quote(atom.rules->format(atom.position)), most_moves);
        if (is_found) return;
        rest.heap = rest.last_line = 0;
        rest.open.clear();
        join(rest, *atom.rules, option);
        is_found = visit(option, rest);
    });
    return is_found;
}

}  // namespace grundy::detail::certificate
