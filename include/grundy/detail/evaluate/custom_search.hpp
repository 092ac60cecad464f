#pragma once

#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "grundy/detail/evaluate/search_engine.hpp"
#include "grundy/detail/evaluate/table_search.hpp"
#include "grundy/option_sink.hpp"

namespace grundy::detail {

/// A user's rules, with a default for all that they may leave out. Both searches take these.
template <typename Rules>
struct UserRules {
    using Position = typename Rules::Position;
    static constexpr bool is_serial = requires { requires Rules::is_serial; };

    /// With their parts reduced. Unless the rules are const, only one thread may call them.
    void options(const Position& position, OptionList<Position>& list) const {
        OptionSink<Position> sink(list, &reduction);
        rules.options(position, sink);
    }
    void options(const Position& position, OptionList<Position>& list, bool reduces = true) {
        OptionSink<Position> sink(list, reduces ? &reduction : nullptr);
        rules.options(position, sink);
    }

    [[nodiscard]] std::uint64_t hash(const Position& position) const {
        if constexpr (requires { rules.hash(position); })
            return rules.hash(position);
        else
            return MemberwiseHash{}(position);
    }

    [[nodiscard]] std::uint32_t difficulty([[maybe_unused]] const Position& position) const {
        if constexpr (requires { rules.difficulty(position); })
            return static_cast<std::uint32_t>(rules.difficulty(position));
        else
            return 0;
    }

    [[nodiscard]] std::string describe(const Position& position) const {
        if constexpr (requires { std::string(rules.describe(position)); })
            return rules.describe(position);
        else
            return describe_position(position);
    }

    Rules rules;
    Reduction<Position> reduction;
};

/// A user's rules with the table or the pruned search: what a `Search`, its copies and its `Game`s share.
template <typename Rules, bool IsPruned, Strategy By>
class CustomSearch {
public:
    using Position = typename Rules::Position;
    using Sum = std::span<const Position>;

    CustomSearch(UserRules<Rules> rules, Limits given) : engine(std::move(rules)), limits(std::move(given)) {
        // Finding the machine's limits reads files, which is too slow for every call.
        const Budget budget(limits);
        limits.memory = budget.memory();
        limits.threads = budget.threads();
    }

    [[nodiscard]] Nimber value(Sum sum, SearchCall& call) {
        return ask(sum, call, [&](Sum reduced) { return engine.value(reduced, call); });
    }

    [[nodiscard]] bool equals(Sum sum, Nimber target, SearchCall& call) {
        if constexpr (IsPruned)
            return ask(sum, call, [&](Sum reduced) { return engine.equals(reduced, target, call); });
        else
            return value(sum, call) == target;
    }

    /// As the rules give them. They are listed first, so that `visit` may search.
    template <typename Visit>
    void for_each_option(const Position& position, SearchCall& call, const Visit& visit) {
        OptionSpace space(call.budget());
        OptionList<Position> list(space);
        {
            const Turn turn(is_busy_);
            engine.rules().options(position, list, false);
        }
        for (std::size_t option = 0; option < list.size(); ++option) {
            call.budget().tick(steps_per_option);
            visit(list.parts(option));
        }
    }

    void tabulate(const Position& last, SearchCall& call) {
        const Turn turn(is_busy_);
        engine.tabulate(last, call);
    }

    std::conditional_t<IsPruned, SearchEngine<UserRules<Rules>, By>, TableSearch<UserRules<Rules>>> engine;
    Limits limits;

private:
    /// While the user's functions may run.
    class Turn {
    public:
        explicit Turn(bool& is_busy) : is_busy_(is_busy) {
            if (is_busy) throw InputError("a game's function must not ask that game for values");
            is_busy = true;
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { is_busy_ = false; }

    private:
        bool& is_busy_;
    };

    template <typename Question>
    auto ask(Sum sum, SearchCall& call, const Question& question) {
        const Turn turn(is_busy_);
        const Reduction<Position>& reduction = engine.rules().reduction;
        const auto answer = [&] {
            return reduction.is_set() ? question(reduction.apply(sum)) : question(sum);
        };
        if constexpr (IsPruned) {
            const Allowance allowance = call.allow();
            return answer();
        } else {
            return answer();
        }
    }

    bool is_busy_ = false;
};

}  // namespace grundy::detail
