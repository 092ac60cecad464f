#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/big_int.hpp"
#include "game/position.hpp"
#include "game/traits.hpp"
#include "grundy/detail/core/budget.hpp"
#include "grundy/period.hpp"
#include "grundy/types.hpp"

namespace grundy::detail {

class Sequence;

struct Evaluation {
    Nimber value = 0;
    Basis basis = Basis::computed;
    /// Set where play can go on for ever: Smith's value "infinity", with the finite values among
    /// the options in ascending order. `value` then means nothing.
    std::optional<std::vector<Nimber>> infinite;
};

struct Outcome {
    Winner winner = Winner::second;
    Basis basis = Basis::computed;
};

struct MoveList {
    BigInt count;                 ///< of distinct options
    std::vector<Option> options;  ///< the least of them, ascending, each with its parts ascending
    bool counted = true;          ///< false where some options are known, but their number is out of reach
};

using OptionVisitor = std::function<void(const Option&)>;

/// The rules of one game. `for_each_option` defines it; the rest are ways to answer faster than by
/// search. A ruleset keeps what it has computed, stays valid after an exception, and serves one
/// thread at a time.
class Ruleset {
public:
    virtual ~Ruleset() = default;

    [[nodiscard]] const Traits& traits() const {
        if (!traits_) traits_ = describe();
        return *traits_;
    }

    // Text

    /// The game's text in its normal form. Rulesets with equal names are the same game, unless they are
    /// custom.
    [[nodiscard]] virtual std::string name() const = 0;
    /// Throws InputError that shows the right form. By default reads a heap or a tuple.
    [[nodiscard]] virtual Position parse(std::string_view text, Budget& budget);
    /// Text that `parse` reads back.
    [[nodiscard]] virtual std::string format(const Position& position) const;
    /// A move in the game's own terms, such as "cell 3"; empty where the positions say it all.
    [[nodiscard]] virtual std::string label(const Position& from, const Option& to) const;
    /// A move drawn on its board, in lines that end with "\n"; empty for games without a board.
    [[nodiscard]] virtual std::string picture(const Position& from, const Option& to) const;
    /// One sentence for `--explain` on how the position's value is found; may be empty.
    [[nodiscard]] virtual std::string explain(const Position& position, Budget& budget);

    // Definition

    /// False for a position that has the game's shape, but does not exist. No option has such a part.
    [[nodiscard]] virtual bool is_legal(const Position& /*position*/, Budget& /*budget*/) { return true; }

    /// Visits what each move leaves, without empty heaps, in any order, perhaps more than once.
    /// The visitor may throw, and may call this ruleset again. Ticks the budget.
    virtual void for_each_option(const Position& position, Budget& budget, const OptionVisitor& visit) = 0;

    /// Independent parts, in canonical form, whose sum has the same game tree as `position`, so
    /// that they may stand for it under any convention.
    [[nodiscard]] virtual Option decompose(const Position& position) { return {position}; }
    /// The same by the game's definition alone, without the reductions that its search has too.
    [[nodiscard]] virtual Option components(const Position& position) { return decompose(position); }
    /// Numbers that two such parts share only if their game trees are equal. They need not be a position.
    [[nodiscard]] virtual Position identity(const Position& part) const { return part; }
    /// How hard a part is, which orders work. By default it is 32 for each of its moves.
    [[nodiscard]] virtual std::size_t size(const Position& part, Budget& budget);

    /// Whether play from `position` can go on for ever.
    [[nodiscard]] virtual bool can_be_endless(const Position& /*position*/, Budget& /*budget*/) {
        return false;
    }
    /// Where it can, a player who always picks the winning move of least delay ends the game.
    [[nodiscard]] virtual std::int64_t delay(const Position& /*from*/, const Option& /*to*/,
                                             Budget& /*budget*/) {
        return 0;
    }

    // Normal play

    /// The Grundy value. Throws LimitError, soon and with the cause, where it is out of reach.
    [[nodiscard]] virtual Evaluation evaluate(const Position& position, Budget& budget) = 0;

    /// False where a theorem gives `outcome` and `moves_to` for 0, but the value is far or undefined.
    [[nodiscard]] virtual bool has_value(const Position& /*position*/) { return true; }

    /// Who wins the sum of `position` and a Nim heap of size `beside`. By default from `evaluate`.
    [[nodiscard]] virtual Outcome outcome(const Position& position, Nimber beside, Budget& budget);

    /// For a part that `decompose` gave, its value if that is at hand with no search.
    [[nodiscard]] virtual std::optional<Nimber> known_value(const Position& /*part*/, Budget& /*budget*/) {
        return std::nullopt;
    }

    /// The winning move of a strategy that `explain` names, if one applies. It takes no search.
    [[nodiscard]] virtual std::optional<Option> strategic_move(const Position& /*position*/,
                                                               Budget& /*budget*/) {
        return std::nullopt;
    }

    /// Counts the distinct options of value `target`, and lists the least `limit` (perhaps 0) of them.
    /// The target may be above the position's own value. By default evaluates every option.
    [[nodiscard]] virtual MoveList moves_to(const Position& position, Nimber target, std::size_t limit,
                                            Budget& budget);

    /// For games of single heaps, a faster way to many values than `evaluate`; may be null.
    [[nodiscard]] virtual Sequence* sequence() { return nullptr; }

    /// For tuples, a faster way than `evaluate` to the values of `first` and of those that follow it as its
    /// last number rises. Returns false unless all of them are at hand.
    [[nodiscard]] virtual bool read_row(const Position& /*first*/, std::span<Nimber> /*out*/) {
        return false;
    }

    /// For tuples, the least period of the values as the number `axis` of `origin` runs from 0, if one can be
    /// proven from the values up to `limit` (by default, a few seconds' worth).
    [[nodiscard]] virtual std::optional<Period> period_along(const Position& /*origin*/, std::size_t /*axis*/,
                                                             std::optional<std::int64_t> /*limit*/,
                                                             Budget& /*budget*/) {
        return std::nullopt;
    }

    // Checkpoints

    /// Locks `path`, resumes from it if it exists, and saves to it at intervals from now on.
    /// Throws InputError if the file is damaged, in use or of another game. Returns false, as it does
    /// by default, if this game has no long work to save.
    virtual bool open_checkpoint(const std::string& /*path*/, Budget& /*budget*/) { return false; }
    /// Saves once more and unlocks. Called after an answer, a limit or an interruption alike.
    virtual void close_checkpoint() {}

protected:
    /// Asked once. By default the game is one of single heaps, of which nothing more is known.
    [[nodiscard]] virtual Traits describe() const { return {}; }

private:
    mutable std::optional<Traits> traits_;
};

/// Counts the distinct options of `position` that `wanted` accepts, and lists the least `limit`.
[[nodiscard]] MoveList select_options(Ruleset& rules, const Position& position, std::size_t limit,
                                      Budget& budget, const std::function<bool(const Option&)>& wanted);

/// The option that leaves one heap of `size`, or nothing if that is 0.
[[nodiscard]] inline Option heap_option(std::int64_t size) {
    return size == 0 ? Option{} : Option{Position{size}};
}

}  // namespace grundy::detail
