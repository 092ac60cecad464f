#include "heap/kernel/plane_kernel.hpp"

#include <algorithm>
#include <atomic>

namespace grundy::detail::kernel {

namespace {

// Hands stretches of guesses from the guessing thread to the checking ones.
class GuessRelay {
public:
    GuessRelay(const Round& round, std::int64_t stretch)
        : round_(round),
          stretch_(stretch),
          guessed_(round.ends.stored()),
          claimed_(round.ends.stored()),
          end_(round.end) {}

    // When the checks fall behind, the guessing thread joins in.
    void lead(Guesser& guesser, Checker& checker, const std::atomic<bool>& abandoned) {
        const std::int64_t backlog = (round_.threads - 1) * 4 * stretch_;
        for (std::int64_t heap = guessed_; heap < end_ && !abandoned;) {
            const std::int64_t stretch_end = heap + stretch_;
            for (; heap < stretch_end && heap < end_; heap += block)
                if (const auto reached = guesser.guess_block(heap); reached < heap + block) end_at(reached);
            guessed_ = heap;
            if (guessed_ - claimed_ > backlog) check_next(checker);
            round_.budget.check();
        }
        while (!abandoned && check_next(checker)) round_.budget.check();
    }

    void help(Checker& checker, const std::atomic<bool>& abandoned) {
        for (unsigned tries = 0; claimed_ < end_ && !abandoned;) {
            if (check_next(checker))
                tries = 0;
            else
                wait_for_work(tries++);
        }
    }

    // Once all threads are done, every guess before this heap has been checked.
    [[nodiscard]] std::int64_t end() const { return end_; }

private:
    void end_at(std::int64_t heap) {
        for (std::int64_t end = end_; heap < end && !end_.compare_exchange_weak(end, heap);) {
        }
    }

    // False if no guesses are waiting.
    bool check_next(Checker& checker) {
        std::int64_t first = claimed_;
        if (first >= guessed_ || first >= end_) return false;
        if (!claimed_.compare_exchange_strong(first, first + stretch_)) return true;
        for (std::int64_t heap = first; heap < first + stretch_; heap += block) {
            const std::int64_t end = std::min<std::int64_t>(heap + block, end_);
            if (end <= heap) break;
            if (const auto reached = checker.check_block(heap, end); reached < end) end_at(reached);
        }
        return true;
    }

    const Round& round_;
    std::int64_t stretch_;
    alignas(64) std::atomic<std::int64_t> guessed_;
    std::atomic<std::int64_t> claimed_;
    alignas(64) std::atomic<std::int64_t> end_;
};

unsigned planes_needed(const Classes& classes, const ValueStore& store) {
    const auto greatest = static_cast<unsigned>(store.max()) | (2 * classes.dropped_bit() - 1);
    return classes.code(greatest) / 16 + 1;
}

}  // namespace

PlaneKernel::PlaneKernel(const Classes& classes, const ValueStore& store, std::int64_t window)
    : classes_(classes), bound_(value_bound(store)), planes_(planes_needed(classes, store), window) {}

bool PlaneKernel::serves(const Classes& classes, const ValueStore& store) const {
    return classes == classes_ && value_bound(store) == bound_ &&
           planes_needed(classes, store) == planes_.count();
}

std::int64_t PlaneKernel::run(const Round& round) {
    const unsigned threads = std::min(round.threads, max_threads);
    planes_.begin_round(round);
    guesser_.begin_round(round, planes_);
    if (checkers_.size() < threads) checkers_.resize(threads);
    for (Checker& checker : checkers_) checker.begin_round(round, planes_);

    // Guesses past a new rare heap are wasted, so stretches are short soon after one.
    const auto rare = round.space->rare();
    const std::int64_t calm = round.ends.stored() - (rare.empty() ? 0 : rare.back().heap);
    GuessRelay relay(round, std::clamp<std::int64_t>(calm / 16 / block, 1, 8) * block);
    round.crew.run(threads, [&](unsigned index, const std::atomic<bool>& abandoned) {
        if (index == 0)
            relay.lead(guesser_, checkers_[0], abandoned);
        else
            relay.help(checkers_[index], abandoned);
    });
    planes_.keep(relay.end());
    return relay.end();
}

}  // namespace grundy::detail::kernel
