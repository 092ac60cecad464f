#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "grundy/detail/evaluate/custom_search.hpp"
#include "grundy/detail/evaluate/encoded_game.hpp"
#include "grundy/error.hpp"
#include "grundy/game.hpp"
#include "grundy/limits.hpp"
#include "grundy/option_sink.hpp"
#include "grundy/types.hpp"

namespace grundy {

/// How the values of a game of your own are found.
enum class Method {
    /// Finds and keeps the value of every position that play can reach, on one thread. A position that can
    /// repeat is an InputError, with the path.
    table,
    /// The search that solves Cram, which leaves most positions out, and so takes your word that none can
    /// repeat. Several threads call the rules at once, and a position must be default-constructible.
    /// docs/search.md has its limits.
    pruned,
    /// The pruned search as it solves Sprouts: it turns to whatever looks easiest to prove. That pays where
    /// some proofs are far shorter than others.
    proof_numbers,
};

template <typename Position>
struct CustomMove {
    std::size_t part = 0;      ///< of the sum, counted from 0
    std::vector<Position> to;  ///< what the move leaves of it
};

template <typename Position>
struct CustomSolution {
    Winner winner = Winner::second;
    Nimber value = 0;
    /// Every distinct winning move, by part, and then in the order in which the rules give them.
    std::vector<CustomMove<Position>> moves;
};

namespace detail {
/// Known by its address: a call with these has the limits that its game was made with.
inline const Limits limits_of_game;
}  // namespace detail

/// A game of your own, and what is known of it so far. `custom` makes one of a function; or else write
///
///     struct Rules {
///         using Position = ...;  // copyable, with ==
///         void options(const Position&, grundy::OptionSink<Position>&) const;  // the same each time
///         std::uint64_t hash(const Position&) const;        // optional; std::hash by default
///         std::uint32_t difficulty(const Position&) const;  // optional; 100 more for twice the work
///         std::string describe(const Position&) const;      // optional; for error messages
///     };
///
/// Copies share what is known, so use a game and its copies from one thread at a time. Calls throw what the
/// rules throw, and LimitError or Interrupted as the limits say. The game stays usable after any of these.
template <typename Rules, Method By = Method::pruned>
class Search {
public:
    using Position = typename Rules::Position;

    /// `limits` apply to each call that has none of its own.
    explicit Search(Rules rules = {}, Limits limits = {}) : Search(std::move(rules), {}, std::move(limits)) {}

    // Each of these four gives a new game, of which nothing is known yet.

    /// The same game under the pruned search.
    [[nodiscard]] Search<Rules> pruned() const { return {rules().rules, rules().reduction, search_->limits}; }
    /// The same, by proof numbers.
    [[nodiscard]] Search<Rules, Method::proof_numbers> by_proof_numbers() const {
        return {rules().rules, rules().reduction, search_->limits};
    }
    /// `split` gives independent parts whose sum is the position: a move in it is a move in one of them.
    [[nodiscard]] Search with_split(std::function<std::vector<Position>(const Position&)> split) const {
        return {rules().rules, {std::move(split), rules().reduction.symmetry}, search_->limits};
    }
    /// `symmetry` gives one form for positions that play alike, such as the least of a board's mirror images.
    /// Like `split` it only saves work: moves are still given as the rules list them.
    [[nodiscard]] Search with_symmetry(std::function<Position(const Position&)> symmetry) const {
        return {rules().rules, {rules().reduction.split, std::move(symmetry)}, search_->limits};
    }

    /// The Grundy value.
    [[nodiscard, gnu::flatten]] Nimber value(const Position& position,
                                             const Limits& limits = detail::limits_of_game) const {
        if constexpr (By == Method::table)
            if (const auto known = search_->engine.peek(position); known >= 0)
                return static_cast<Nimber>(known);
        return search_value(position, limits);
    }

    /// Who wins the sum of `position` and a Nim heap of size `beside`. Pruned, it costs less than the value.
    [[nodiscard]] Winner winner(const Position& position, Nimber beside = 0,
                                const Limits& limits = detail::limits_of_game) const {
        detail::SearchCall call = call_under(limits);
        return search_->equals({&position, 1}, beside, call) ? Winner::second : Winner::first;
    }

    /// The options of value `target`, each as its parts, as the rules gave them. For 0, the winning moves.
    [[nodiscard]] std::vector<std::vector<Position>> moves_to(
        const Position& position, Nimber target = 0, const Limits& limits = detail::limits_of_game) const {
        detail::SearchCall call = call_under(limits);
        return options_of_value(position, target, call);
    }

    /// Who wins the sum of these positions, and with which moves.
    [[nodiscard]] CustomSolution<Position> solve(const std::vector<Position>& sum,
                                                 const Limits& limits = detail::limits_of_game) const {
        detail::SearchCall call = call_under(limits);
        CustomSolution<Position> solution{.value = search_->value(sum, call), .moves = {}};
        if (solution.value == 0) return solution;
        solution.winner = Winner::first;
        for (std::size_t part = 0; part < sum.size(); ++part) {
            const Nimber target = solution.value ^ search_->value({&sum[part], 1}, call);
            add_distinct(part, options_of_value(sum[part], target, call), solution.moves);
        }
        return solution;
    }

    /// Computes every position from 0 to `last` into a table, as a hand-written loop would, for `value` to
    /// read. For integers, and for pairs, tuples and arrays of them, where each number runs from 0.
    void tabulate(const Position& last, const Limits& limits = detail::limits_of_game) const
        requires(By == Method::table && detail::dimensions<Position> > 0)
    {
        detail::SearchCall call = call_under(limits);
        search_->tabulate(last, call);
    }

    /// How often the search has asked the rules for options. With one thread it is the same in every run.
    [[nodiscard]] std::uint64_t positions_searched() const { return search_->engine.positions_searched(); }

    /// The same game for `grundy::solve`, `Match` and the other calls, under their limits. For integers,
    /// which are typed as heaps, and pairs, tuples, arrays and vectors of them, which are typed as `3,5`.
    ///
    /// A checkpoint needs a `key`, and opens only under the same one. Change it whenever you change the rules
    /// or the text of positions: nothing else can tell that old values no longer hold.
    [[nodiscard]] Game as_game(std::string name, std::string key = {}) const
        requires(detail::dimensions<Position> > 0 || detail::IntegerList<Position>)
    {
        using detail::Integer, detail::dimensions;
        return encoded_as({std::move(name), std::move(key), {}, {}, Integer<Position>, dimensions<Position>},
                          detail::from_numbers<Position>, detail::to_numbers<Position>);
    }

    /// The same for any type of position. `parse` takes a std::string, and reads back what `format` writes.
    template <typename Parse, typename Format>
    [[nodiscard]] Game as_game(std::string name, Parse parse, Format format, std::string key = {}) const {
        const auto text_of = [](const detail::Numbers& letters) {
            return std::string(letters.begin(), letters.end());
        };
        const auto decode = [parse, text_of](const detail::Numbers& letters) -> Position {
            return parse(text_of(letters));
        };
        const auto encode = [parse, format](const Position& position) {
            const std::string text = format(position);
            if (!(Position(parse(text)) == position))
                throw InputError("the position written as '" + text + "' is read back as another");
            return detail::Numbers(text.begin(), text.end());
        };
        const auto read = [parse, encode](std::string_view text) { return encode(parse(std::string(text))); };
        return encoded_as({std::move(name), std::move(key), read, text_of}, decode, encode);
    }

    /// For the library's own use.
    template <typename Decode, typename Encode>
    [[nodiscard]] Game encoded_as(detail::CustomText text, Decode decode, Encode encode) const {
        using Encoded = detail::EncodedSearch<Shared, Decode, Encode>;
        return Game(
            detail::make_custom_ruleset(std::make_shared<Encoded>(search_, decode, encode), std::move(text)));
    }

private:
    template <typename, Method>
    friend class Search;
    static constexpr auto strategy =
        By == Method::proof_numbers ? detail::Strategy::proof_numbers : detail::Strategy::depth_first;
    using Shared = detail::CustomSearch<Rules, By != Method::table, strategy>;
    using Options = std::vector<std::vector<Position>>;

    Search(Rules given, detail::Reduction<Position> reduction, Limits limits)
        : search_(std::make_shared<Shared>(detail::UserRules<Rules>{std::move(given), std::move(reduction)},
                                           std::move(limits))) {}

    [[nodiscard]] const detail::UserRules<Rules>& rules() const { return search_->engine.rules(); }

    [[nodiscard]] detail::SearchCall call_under(const Limits& limits) const {
        return detail::SearchCall(&limits == &detail::limits_of_game ? search_->limits : limits);
    }

    [[nodiscard, gnu::noinline]] Nimber search_value(const Position& position, const Limits& limits) const {
        detail::SearchCall call = call_under(limits);
        return search_->value({&position, 1}, call);
    }

    [[nodiscard]] Options options_of_value(const Position& position, Nimber target,
                                           detail::SearchCall& call) const {
        Options found;
        search_->for_each_option(position, call, [&](std::span<const Position> parts) {
            if (search_->equals(parts, target, call)) found.emplace_back(parts.begin(), parts.end());
        });
        return found;
    }

    void add_distinct(std::size_t part, Options options, std::vector<CustomMove<Position>>& moves) const {
        std::unordered_multimap<std::uint64_t, std::size_t> by_hash;
        for (auto& option : options) {
            std::uint64_t hash = 0;
            for (const Position& position : option) hash += detail::mix_hash(1, rules().hash(position));
            const auto alike = by_hash.equal_range(hash);
            const bool is_listed = std::any_of(alike.first, alike.second, [&](const auto& entry) {
                const auto& other = moves[entry.second].to;
                return std::is_permutation(option.begin(), option.end(), other.begin(), other.end());
            });
            if (is_listed) continue;
            by_hash.emplace(hash, moves.size());
            moves.push_back({part, std::move(option)});
        }
    }

    std::shared_ptr<Shared> search_;
};

}  // namespace grundy
