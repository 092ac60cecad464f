#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "grundy/detail/runtime.hpp"
#include "grundy/detail/value_map.hpp"

// Memoised mex over a user's function, without recursion. The function is run in the hope that all its
// options are known. Those that are not go on a stack, and it is run again once they are.
namespace grundy::detail {

/// A type of its own, so that the compiler knows that storing a mark changes nothing else.
enum class Stamp : std::uint32_t {};

template <typename Position, typename Hash>
struct SearchState {
    using Option = std::vector<Position>;

    /// Takes an option that the table cannot answer.
    [[gnu::noinline]] void add_option(std::span<const Position> parts) {
        if (listed != nullptr) {
            listed->emplace_back(parts.begin(), parts.end());
            if (listed->size() % 4096 == 0)
                watch.poll(static_cast<double>(listed->size()) * (64 + sizeof(Position)), 0);
            return;
        }
        ValueCode sum = 0;
        const std::size_t waiting = stack.size();
        for (const Position& part : parts) {
            const ValueCode code = values[part];
            if (code == open_code) report_cycle(part);
            if (code == fresh_code) stack.push_back(part);
            sum ^= code - first_value_code;
        }
        if (stack.size() == waiting)
            marks[static_cast<std::size_t>(sum)] = stamp;
        else if (stack.size() % 4096 < parts.size())
            poll();
    }

    [[noreturn]] void report_cycle(const Position& repeated) const {
        std::size_t first_visit = 0;
        while (!(stack[path[first_visit]] == repeated)) ++first_visit;
        fail_cycle(path.size() + 1, first_visit, [&](std::size_t i) {
            return describe_position(i < path.size() ? stack[path[i]] : repeated);
        });
    }

    [[gnu::noinline]] void poll() {
        const std::uint64_t each = sizeof(Position) + (stack.empty() ? 0 : values.owned_bytes(stack.back()));
        watch.poll(
            values.bytes() + static_cast<double>(stack.capacity() * each + path.capacity() * sizeof path[0]),
            runs);
        watch.check_play(path.size(), [&](std::size_t i) { return describe_position(stack[path[i]]); });
    }

    Watch watch;
    ValueMap<Position, Hash> values;
    std::vector<Position> stack;
    std::vector<std::size_t> path;  ///< where on the stack the open positions are
    /// marks[v] == stamp if an option has value v. Every value is below half the size, and so is every xor.
    std::vector<Stamp> marks = std::vector<Stamp>(64);
    Stamp stamp = {};
    std::uint64_t runs = 0;
    std::vector<Option>* listed = nullptr;  ///< set while options are listed, not evaluated
    bool is_running = false;
};

/// What a user's function is given to call; grundy/custom.hpp describes it.
template <typename Position, typename Hash>
class Mover {
public:
    Mover(SearchState<Position, Hash>& state, const DenseView<Position>& dense)
        : state_(state), dense_(dense), marks_(state.marks.data()), stamp_(state.stamp) {}

    void operator()() const { state_.add_option({}); }

    void operator()(const Position& only) const {
        if constexpr (dimensions<Position> == 0) {
            state_.add_option({&only, 1});
        } else if (const ValueCode value = dense_.value(only); value >= 0) [[likely]] {
            marks_[value] = stamp_;
        } else {
            state_.add_option(std::array<Position, 1>{only});
        }
    }

    void operator()(const Position& first, const Position& second) const {
        const ValueCode a = dense_.value(first);
        const ValueCode b = dense_.value(second);
        if (a >= 0 && b >= 0) [[likely]]
            marks_[a ^ b] = stamp_;
        else
            state_.add_option(std::array<Position, 2>{first, second});
    }

    void operator()(const Position& first, const Position& second, const Position& third) const {
        sum(std::array<Position, 3>{first, second, third});
    }

    void sum(std::span<const Position> parts) const {
        ValueCode total = 0;
        ValueCode signs = parts.empty() ? -1 : 0;
        for (const Position& part : parts) {
            const ValueCode value = dense_.value(part);
            total ^= value;
            signs |= value;
        }
        if (signs >= 0)
            marks_[total] = stamp_;
        else
            state_.add_option(parts);
    }

    void sum(std::initializer_list<Position> parts) const { sum(std::span(parts.begin(), parts.size())); }

private:
    SearchState<Position, Hash>& state_;
    DenseView<Position> dense_;
    Stamp* marks_;
    Stamp stamp_;
};

template <typename Position, typename Hash, typename Rule>
class LambdaSearch {
public:
    using Option = std::vector<Position>;

    LambdaSearch(Rule rule, Limits limits) : rule_(std::move(rule)), state_{Watch(std::move(limits))} {}

    /// Starts a call of the public interface.
    void begin(Budget* outer = nullptr) {
        if (state_.is_running) throw InputError("a game's function must not ask that game for values");
        state_.watch.begin(outer);
    }

    [[nodiscard]] Nimber value(const Position& position) {
        const ValueCode known = state_.values.dense().value(position);
        return static_cast<Nimber>(known >= 0 ? known : search(position));
    }

    [[nodiscard]] std::vector<Option> options(const Position& position) {
        std::vector<Option> found;
        const Running running(state_);
        state_.listed = &found;
        Mover<Position, Hash> mover(state_, {});
        rule_(position, mover);
        return found;
    }

    void tabulate(const Position& last) {
        auto extents = state_.values.dense().extents;
        auto wanted = extents;
        std::size_t axis = 0;
        double cells = 1;
        for_each_number(last, [&](auto number) {
            if (number <= 0 && number != 0)
                throw InputError("a table cannot end at " + describe_position(last));
            wanted[axis] = static_cast<std::uint64_t>(number) + 1;
            extents[axis] = std::max(extents[axis], wanted[axis]);
            cells *= std::max(static_cast<double>(extents[axis++]), static_cast<double>(number));
        });
        if (extents != state_.values.dense().extents) {
            state_.watch.poll(state_.values.bytes() + cells * sizeof(ValueCode), 0);
            state_.values.grow(extents);
        }
        std::uint64_t count = 1;
        for (const auto extent : wanted) count *= extent;
        for (std::uint64_t index = 0; index < count;)
            index += tabulate_row(DenseView<Position>::position_at(index, wanted),
                                  wanted.back() - index % wanted.back());
    }

private:
    /// While the user's function may run. It leaves the state fit for another call, whatever is thrown.
    class Running {
    public:
        explicit Running(SearchState<Position, Hash>& state) : state_(state) { state.is_running = true; }
        Running(const Running&) = delete;
        Running& operator=(const Running&) = delete;
        ~Running() {
            for (const auto index : state_.path) state_.values[state_.stack[index]] = fresh_code;
            state_.path.clear();
            state_.stack.clear();
            state_.listed = nullptr;
            state_.is_running = false;
        }

    private:
        SearchState<Position, Hash>& state_;
    };

    /// The mex of the options that are known.
    [[gnu::always_inline]] ValueCode run(const Position& position, const DenseView<Position>& dense) {
        constexpr std::uint64_t runs_per_poll = 256;
        if (++state_.runs % runs_per_poll == 0) [[unlikely]]
            pause();
        const auto stamp = state_.stamp = Stamp{static_cast<std::uint32_t>(state_.stamp) + 1};
        const Stamp* const marks = state_.marks.data();
        Mover<Position, Hash> mover(state_, dense);
        rule_(position, mover);
        std::size_t least = 0;
        while (marks[least] == stamp) ++least;
        if (2 * least >= state_.marks.size()) [[unlikely]]
            state_.marks.resize(4 * least);
        return static_cast<ValueCode>(least);
    }

    /// Polls, and starts the stamps again before they can wrap.
    [[gnu::noinline]] void pause() {
        state_.poll();
        if (static_cast<std::uint32_t>(state_.stamp) < 0xFFFF0000) return;
        std::fill(state_.marks.begin(), state_.marks.end(), Stamp{});
        state_.stamp = Stamp{};
    }

    /// Goes along a row of the table until an option is not known, and counts the positions done.
    [[gnu::flatten]] std::uint64_t tabulate_row(Position position, std::uint64_t length) {
        const DenseView<Position> dense = state_.values.dense();
        ValueCode* cell = &state_.values[Position(position)];
        const Running running(state_);
        for (std::uint64_t done = 1;; ++done, ++cell) {
            const ValueCode least = run(position, dense);
            if (!state_.stack.empty()) [[unlikely]] {
                unwind(position);
                return done;
            }
            *cell = least + first_value_code;
            if (done == length) return done;
            if constexpr (Integer<Position>)
                ++position;
            else
                ++std::get<dimensions<Position> - 1>(position);
        }
    }

    [[gnu::noinline]] ValueCode search(const Position& root) {
        if constexpr (Integer<Position>) {
            // Small heaps get a table, which need not be filled.
            constexpr std::uint64_t most_cells = std::uint64_t{1} << 26;
            const auto heap = static_cast<std::uint64_t>(root);
            if (heap >= state_.values.dense().extents[0] && heap < most_cells) {
                const std::uint64_t cells =
                    std::max({heap + 1, 2 * state_.values.dense().extents[0], std::uint64_t{1024}});
                if (cells <= state_.watch.memory() / 16) state_.values.grow({cells});
            }
        }
        const Running running(state_);
        unwind(root);
        return state_.values[root] - first_value_code;
    }

    /// Finds the value of `root`, and of all that it needs.
    [[gnu::noinline]] void unwind(Position root) {
        auto& stack = state_.stack;
        stack.clear();
        stack.push_back(std::move(root));
        while (!stack.empty()) {
            ValueCode& code = state_.values[stack.back()];
            if (code < first_value_code) {
                if (code == fresh_code) state_.path.push_back(stack.size() - 1);
                code = open_code;
                const std::size_t waiting = stack.size();
                const ValueCode least = run(Position(stack.back()), state_.values.dense());
                if (stack.size() > waiting) {
                    put_small_end_on_top(waiting);
                    continue;
                }
                code = least + first_value_code;
                state_.path.pop_back();
            }
            stack.pop_back();
        }
    }

    // Small positions first keep the stack short: otherwise a Nim heap of n holds n^2 / 2 options at once.
    void put_small_end_on_top(std::size_t first) {
        auto& stack = state_.stack;
        if constexpr (dimensions<Position> > 0 || IntegerList<Position>)
            if (stack[first] < stack.back())
                std::reverse(stack.begin() + static_cast<std::ptrdiff_t>(first), stack.end());
    }

    Rule rule_;
    SearchState<Position, Hash> state_;
};

}  // namespace grundy::detail
