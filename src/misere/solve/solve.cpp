// Sums under misère play. No one method is best, and which is cannot be told beforehand. So the exact
// methods take turns, each turn longer than the last, until one has the answer.
#include <algorithm>
#include <array>
#include <map>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "misere/solve/method.hpp"
#include "misere/solve/solve.hpp"

namespace grundy::detail::misere {

namespace {

class MethodTurns {
public:
    struct Entry {
        std::unique_ptr<Method> (*make)(Workspace&);
        std::unique_ptr<Method> method;
        bool leads = false;  // it is the likeliest to finish, and has longer turns
        double spent = 0;
        double steps_left = 0;
        std::string failure;
    };
    using Task = std::function<void(Method&)>;
    using Steps = std::function<double(const Entry&)>;

    explicit MethodTurns(Workspace& work) : work_(work) {
        std::array makers = {by_tameness, by_canonical_forms, by_quotient, by_search};
        // A quotient needs the whole form of a board, of which the search skips most.
        if (work.has_board()) std::swap(makers[2], makers[3]);
        const auto leader = work.has_board() ? by_search : by_tameness;
        for (const auto make : makers)
            entries_.push_back({.make = make, .method = make(work), .leads = make == leader});
    }

    /// Returns the method that finished `task`, which leads from then on, or null if all gave up.
    Method* run(const Task& task, const Steps& steps) {
        for (Entry& entry : entries_) entry.steps_left = steps(entry);
        reason_ = Limit::size;
        const auto is_running = [](const Entry& entry) { return entry.steps_left > 0; };
        for (std::uint64_t turn = first_turn; std::any_of(entries_.begin(), entries_.end(), is_running);
             turn = std::min(4 * turn, longest_turn)) {
            for (Entry& entry : entries_) {
                if (!is_running(entry) || !take_turn(entry, task, entry.leads ? 16 * turn : turn)) continue;
                for (Entry& other : entries_) other.leads = &other == &entry;
                std::swap(entries_[0], entry);
                return entries_[0].method.get();
            }
        }
        return nullptr;
    }

    void restart() {
        for (const Entry& entry : entries_) entry.method->restart();
    }

    [[nodiscard]] double full_steps(const Entry& entry) const {
        return work_.budget.patience(entry.method->usual_steps());
    }

    /// Says why the last task was not finished.
    [[noreturn]] void fail(std::string_view summary, std::vector<Advice> advice = {}) const {
        std::string causes;
        for (const Entry& entry : entries_) causes += "\n  " + entry.failure;
        fail_limit(reason_, std::move(advice), "{}:{}", summary, causes);
    }

private:
    static constexpr auto first_turn = static_cast<std::uint64_t>(steps_per_second / 50);
    static constexpr std::uint64_t longest_turn = std::uint64_t{1} << 56;

    bool take_turn(Entry& entry, const Task& task, std::uint64_t turn) {
        const auto usual = static_cast<double>(turn);
        const double steps = entry.steps_left / 2 < usual ? entry.steps_left : usual;
        entry.steps_left -= steps;
        const Allowance meter(work_.budget, steps);
        const auto stop = work_.budget.attempt([&] {
            const Allowance allowance(work_.budget, steps, entry.method->name());
            task(*entry.method);
        });
        entry.spent += meter.spent();
        if (!stop) return true;
        entry.failure = why_given_up(entry.method->name(), *stop, meter);
        if (!meter.is_spent()) entry.steps_left = 0;
        if (entry.steps_left == 0) {
            reason_ = std::max(reason_, stop->reason());
            entry.method.reset();  // frees its memory for the others
            entry.method = entry.make(work_);
        }
        return false;
    }

    Workspace& work_;
    std::vector<Entry> entries_;
    Limit reason_ = Limit::size;  // of those that gave up, the one that a user can best help
};

void find_misere_moves(std::span<const Part> parts, std::size_t limit, MethodTurns& methods,
                       Solution& solution, Budget& budget) {
    constexpr double steps_per_part = 10'000;
    // Equal parts have the same moves.
    std::map<std::pair<const Ruleset*, Position>, MoveList> known;
    std::size_t next = 0;
    std::size_t room = limit;
    const auto find_the_rest = [&](Method& method) {
        for (; next < parts.size(); ++next) {
            budget.tick();
            const std::pair<const Ruleset*, Position> key{parts[next].rules, parts[next].position};
            auto found = known.find(key);
            if (found == known.end()) found = known.emplace(key, method.winning_moves(next, room)).first;
            room -= std::min(room, found->second.options.size());
        }
    };
    const auto allowance = [&](const MethodTurns::Entry& entry) {
        return methods.full_steps(entry) +
               (entry.leads ? steps_per_part * static_cast<double>(parts.size()) : 0);
    };
    if (solution.winner == Winner::first && methods.run(find_the_rest, allowance) == nullptr)
        methods.fail("the first player wins, but the winning moves are out of reach",
                     {{"moves", "0", "gives the winner without the moves"}});
    list_winning_moves(parts, limit, solution, budget, [&](std::size_t i, std::size_t /*room*/) {
        return known.at({parts[i].rules, parts[i].position});
    });
}

// The answer stands without the value, so that gets only a few times the work that the answer took.
std::optional<Nimber> find_misere_value(MethodTurns& methods, const Budget& budget) {
    const double least_steps = std::min(budget.patience(steps_per_second / 4), 2 * steps_per_second);
    const auto allowance = [&](const MethodTurns::Entry& entry) {
        return std::min(methods.full_steps(entry), least_steps + (entry.leads ? 8 * entry.spent : 0));
    };
    std::optional<Nimber> value;
    try {
        methods.run([&](Method& method) { value = method.value(); }, allowance);
    } catch (const LimitError&) {  // the deadline
        return std::nullopt;
    }
    return value;
}

}  // namespace

Solution solve_misere(std::span<const Part> parts, const SolveOptions& options, Budget& budget) {
    if (auto solution = solve_as_nim(parts, options, budget)) return std::move(*solution);
    Workspace work(parts, budget);
    MethodTurns methods(work);
    Solution solution;
    Method* method =
        methods.run([&](Method& next) { solution.winner = next.loses() ? Winner::second : Winner::first; },
                    [&](const MethodTurns::Entry& entry) { return methods.full_steps(entry); });
    if (method == nullptr) methods.fail("the misère outcome is out of reach");
    solution.basis = std::max(method->basis(), work.nim_heaps.basis());
    if (options.explain) solution.explanation = method->explain();
    if (options.moves > 0) find_misere_moves(parts, options.moves, methods, solution, budget);
    if (solution.winner == Winner::second)
        solution.value = 0;
    else if (!options.winner_only)
        solution.value = find_misere_value(methods, budget);
    return solution;
}

struct SumValues::State {
    explicit State(Budget& budget) : work({}, budget) {}

    Workspace work;
    MethodTurns methods{work};
};

SumValues::SumValues(Budget& budget) : state_(std::make_unique<State>(budget)) {}
SumValues::~SumValues() = default;

Evaluation SumValues::value(std::span<const Part> parts, bool winner_only) {
    MethodTurns& methods = state_->methods;
    state_->work.parts = parts;
    methods.restart();
    Nimber value = 0;
    const Method* method =
        methods.run([&](Method& next) { value = winner_only ? Nimber{!next.loses()} : next.value(); },
                    [&](const MethodTurns::Entry& entry) { return methods.full_steps(entry); });
    if (method == nullptr)
        methods.fail(fmt::format("the misère {} of {} is out of reach", winner_only ? "outcome" : "value",
                                 quote(parts[0].rules->format(parts[0].position))));
    return {value, method->basis()};
}

}  // namespace grundy::detail::misere
