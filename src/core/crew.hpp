#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>

#include "grundy/detail/core/budget.hpp"

namespace grundy::detail {

/// Helper threads that outlive a round, so that the system has time to give each a core of its own.
/// Nobody waits for a helper that has no core: it misses the round.
class Crew {
public:
    /// Runs `lead` on the calling thread, with `threads - 1` helpers at hand.
    void assemble(unsigned threads, Budget& budget, const std::function<void()>& lead);

    using Lead = std::function<void(const std::atomic<bool>& abandoned)>;
    /// Does one piece of work on the helper `index`. Returns false if there is none at the moment.
    using Help = std::function<bool(unsigned index)>;
    /// Runs `lead`, and until that returns, `help` again and again on each helper that turns up and has an
    /// index below `threads`. Waits for those, and rethrows the first exception.
    void run(unsigned threads, const Lead& lead, const Help& help);

private:
    void serve(unsigned index, const std::atomic<bool>& failed_to_start);
    void attempt(const std::function<void()>& work);

    std::mutex mutex_;
    std::condition_variable called_;
    std::condition_variable returned_;
    const Help* help_ = nullptr;  // while helpers may still join
    unsigned wanted_ = 0;
    std::uint64_t round_ = 0;
    std::atomic<unsigned> working_ = 0;
    bool dismissed_ = false;
    alignas(64) std::atomic<bool> over_ = false;  // the leader is done, or some thread has failed
    std::exception_ptr failure_;
};

}  // namespace grundy::detail
