#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "game/ruleset.hpp"
#include "grundy/detail/evaluate/search_call.hpp"
#include "grundy/error.hpp"

namespace grundy::detail {

/// A ruleset that needs only `name` and `for_each_option`: it finds values by memoised mex, with its
/// own stack instead of recursion. The options of each position are listed once, and only if it has no
/// `known_value`.
class MemoRuleset : public Ruleset {
public:
    MemoRuleset();
    ~MemoRuleset() override;

    /// Throws InputError, with the path, if play can repeat a position, and LimitError past the
    /// budget's memory or `longest_play`.
    [[nodiscard]] Evaluation evaluate(const Position& position, Budget& budget) override;

    // What a checkpoint keeps: the values that took a search, and not those that `known_value` gave.

    using ValueVisitor = std::function<void(std::span<const std::int64_t> position, Nimber value)>;
    void for_each_searched(const ValueVisitor& visit) const;
    /// Takes the value of a position that an earlier run searched.
    void remember(const Position& position, Nimber value);
    /// How many positions this ruleset has solved by searches of its own.
    [[nodiscard]] std::uint64_t positions_searched() const { return positions_searched_; }

protected:
    /// Comes before each new position, for work that may shorten the rest of the search.
    virtual void pause(Budget& /*budget*/) {}

    /// How many distinct positions all searches have seen so far, as options or otherwise.
    [[nodiscard]] std::size_t positions_met() const;

private:
    class Store;
    class Descent;
    std::unique_ptr<Store> store_;
    std::uint64_t positions_searched_ = 0;
};

/// Play can repeat a position. `fail_cycle` throws it.
class CycleError : public InputError {
public:
    CycleError(const std::string& message, std::size_t length, std::vector<Advice> advice = {})
        : InputError(message, std::move(advice)), length_(length) {}

    /// In moves.
    [[nodiscard]] std::size_t length() const { return length_; }

private:
    std::size_t length_;
};

}  // namespace grundy::detail
