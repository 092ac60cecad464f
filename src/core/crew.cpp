#include "core/crew.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "core/parallel.hpp"

namespace grundy::detail {

namespace {

constexpr unsigned patient_tries = 1000;  // yields, some hundreds of microseconds

// For a thread that has found no work `tries` times in a row. In time it gives its core away, since the
// thread that it waits for may have none.
void wait_for_work(unsigned tries) {
    if (tries < patient_tries)
        std::this_thread::yield();
    else
        std::this_thread::sleep_for(std::chrono::microseconds(50));
}

}  // namespace

void Crew::assemble(unsigned threads, Budget& budget, const std::function<void()>& lead) {
    dismissed_ = false;
    const auto dismiss = [&] {
        const std::lock_guard lock(mutex_);
        dismissed_ = true;
        called_.notify_all();
    };
    run_on_threads(threads, budget, [&](unsigned index, const std::atomic<bool>& abandoned) {
        if (index != 0) return serve(index, abandoned);
        try {
            lead();
        } catch (...) {
            dismiss();
            throw;
        }
        dismiss();
    });
}

// `failed_to_start` is polled because no leader ever runs if one of the threads cannot be made.
void Crew::serve(unsigned index, const std::atomic<bool>& failed_to_start) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0; !dismissed_ && !failed_to_start;) {
        if (help_ == nullptr || served == round_ || index >= wanted_) {
            called_.wait_for(lock, std::chrono::milliseconds(100));
            continue;
        }
        served = round_;
        const Help& help = *help_;
        ++working_;
        lock.unlock();
        attempt([&] {
            for (unsigned tries = 0; !over_;) {
                if (help(index))
                    tries = 0;
                else
                    wait_for_work(tries++);
            }
        });
        lock.lock();
        if (--working_ == 0) returned_.notify_one();
    }
}

void Crew::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
    }
    over_ = true;
}

void Crew::run(unsigned threads, const Lead& lead, const Help& help) {
    std::unique_lock lock(mutex_);
    over_ = false;
    help_ = &help;
    wanted_ = threads;
    ++round_;
    lock.unlock();
    if (threads > 1) called_.notify_all();
    attempt([&] { lead(over_); });
    // A helper is usually about to return, and a thread that sleeps may wake on that helper's core.
    for (unsigned tries = 0; working_ != 0 && tries < patient_tries; ++tries) wait_for_work(tries);
    lock.lock();
    help_ = nullptr;
    returned_.wait(lock, [&] { return working_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace grundy::detail
