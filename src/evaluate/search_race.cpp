#include "grundy/detail/evaluate/search_race.hpp"

#include <new>

#include "core/fail.hpp"
#include "core/parallel.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace grundy::detail {

void SearchRace::run(unsigned count, const std::function<void(Budget&)>& work) {
    Budget& budget = call_.budget();
    const auto set_running = [this](bool is_running) {
        const std::lock_guard lock(mutex_);
        running_ = is_running ? running_ + 1 : running_ - 1;
        if (!is_running) has_ended_ = true;
        changed_.notify_all();
    };
    has_ended_ = false;
    run_on_threads(count, budget, [&](unsigned index, const std::atomic<bool>&) {
        std::optional<Budget> own;
        set_running(true);
        try {
            work(index == 0 ? budget : own.emplace(budget.limits()));
        } catch (...) {
            set_running(false);
            throw;
        }
        set_running(false);
    });
}

bool SearchRace::poll(Budget& own, std::uint64_t steps) {
    if (is_caller(own)) {
        own.tick(steps_of_others_.exchange(0));
        call_.report(positions_);
    } else {
        steps_of_others_ += steps;
    }
    return !has_ended_;
}

void SearchRace::meet(const std::function<void()>& chore) {
    std::unique_lock lock(mutex_);
    const std::uint64_t meeting = meetings_;
    ++waiting_;
    changed_.wait(lock, [&] { return meetings_ != meeting || waiting_ == running_; });
    if (meetings_ != meeting) return;
    // The others need the lock to go on, so they wait for the chore, whether it returns or throws.
    ++meetings_;
    waiting_ = 0;
    changed_.notify_all();
    chore();
}

void refuse_search_depth(std::size_t depth) {
    fail_limit(
        "the search met a line of play of more than {} moves, which is its limit; can a position repeat?",
        depth);
}

namespace {

constexpr std::size_t large_page = std::size_t{2} << 20;

std::align_val_t alignment_of_table(std::size_t bytes) {
    return std::align_val_t{bytes >= large_page ? large_page : 128};
}

}  // namespace

void* allocate_large_pages(std::size_t bytes) {
    void* const memory = operator new(bytes, alignment_of_table(bytes));
#ifdef __linux__
    if (bytes >= large_page) madvise(memory, bytes - (bytes % large_page), MADV_HUGEPAGE);
#endif
    return memory;
}

void free_large_pages(void* memory, std::size_t bytes) noexcept {
    operator delete(memory, alignment_of_table(bytes));
}

}  // namespace grundy::detail
