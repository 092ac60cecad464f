#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "grundy/detail/evaluate/proof_worker.hpp"
#include "grundy/detail/evaluate/search_worker.hpp"

namespace grundy::detail {

/// The order in which a search takes its questions. Both prove the same facts, into the same table.
enum class Strategy { depth_first, proof_numbers };

/// The rules of a game, what is proven about it so far, and the threads that prove more.
/// It stays valid after an exception.
template <typename Rules, Strategy By = Strategy::depth_first>
class SearchEngine {
public:
    using Position = typename Rules::Position;

    explicit SearchEngine(Rules rules) : rules_(std::move(rules)) {}

    [[nodiscard]] Nimber value(std::span<const Position> sum, SearchCall& call) {
        return answer(call, [&](Worker& worker) { return worker.value_of_sum(sum); });
    }

    [[nodiscard]] bool equals(std::span<const Position> sum, Nimber target, SearchCall& call) {
        return answer(call, [&](Worker& worker) { return Nimber{worker.sum_equals(sum, target)}; }) != 0;
    }

    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] Rules& rules() { return rules_; }
    [[nodiscard]] std::uint64_t bytes() const { return table_.bytes(); }
    /// How many times the options of a position were listed, by all threads of all calls.
    [[nodiscard]] std::uint64_t positions_searched() const { return positions_; }

    // For checkpoints: see Facts.

    template <typename Visit>
    void for_each(const Visit& visit) const {
        table_.for_each(visit);
    }
    [[nodiscard]] Knowledge find(const Position& position) const {
        return table_.find(position, search_hash(rules_, position));
    }
    [[nodiscard]] std::uint64_t reserve(std::uint64_t count, std::uint64_t outside, const Budget& budget) {
        const auto hash_of = [this](const Position& position) { return search_hash(rules_, position); };
        return table_.reserve(count, outside, hash_of, budget);
    }
    void learn(const Position& position, Knowledge fact) {
        if (!table_.is_crowded() || find(position).is_stored())
            table_.learn(position, search_hash(rules_, position), fact);
    }

private:
    static constexpr bool has_numbers = By == Strategy::proof_numbers;
    using Worker = std::conditional_t<has_numbers, ProofWorker<Rules>, SearchWorker<Rules>>;
    using Question = std::function<Nimber(Worker&)>;

    static constexpr Nimber no_answer = ~Nimber{0};
    /// Most questions take less time than it takes to start a thread.
    static constexpr std::uint64_t polls_before_threads = 4;

    Nimber answer(SearchCall& call, const Question& question) {
        std::atomic<Nimber> result = no_answer;
        SearchRace race(call, positions_);
        const auto run = [&](unsigned threads, BusyQuestions* busy, std::uint64_t most_polls) {
            race.run(threads, [&](Budget& budget) {
                Worker worker = [&] {
                    if constexpr (has_numbers)
                        return Worker(rules_, table_, numbers_, race, budget, busy, most_polls);
                    else
                        return Worker(rules_, table_, race, budget, busy, most_polls);
                }();
                attempt(worker, question, result);
                worker.report();
            });
        };
        constexpr std::uint64_t unlimited = ~std::uint64_t{0};
        constexpr bool is_serial = requires { requires Rules::is_serial; };
        const unsigned threads = is_serial ? 1 : call.budget().threads();
        table_.allow(call.budget());
        if constexpr (has_numbers) numbers_.allow(call.budget());
        run(1, nullptr, threads == 1 ? unlimited : polls_before_threads);
        if (result == no_answer) run(threads, std::make_unique<BusyQuestions>().get(), unlimited);
        return result;
    }

    static void attempt(Worker& worker, const Question& question, std::atomic<Nimber>& result) {
        for (;;) {
            try {
                result = question(worker);
                return;
            } catch (const SearchUnwind& unwind) {
                if (!unwind.start_again) return;
            }
        }
    }

    Rules rules_;
    std::atomic<std::uint64_t> positions_ = 0;
    SearchTable<Position> table_;
    ProofTable numbers_;  ///< stays empty under the depth-first strategy
};

}  // namespace grundy::detail
