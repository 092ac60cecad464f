#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <type_traits>

#include "grundy/detail/evaluate/search_call.hpp"

namespace grundy::detail {

/// The threads that work on one question, until the first of them ends.
class SearchRace {
public:
    /// `positions` counts what they search.
    SearchRace(SearchCall& call, std::atomic<std::uint64_t>& positions)
        : call_(call), positions_(positions) {}

    /// Runs `work` on `count` threads, each with a budget of its own. The calling thread has the call's.
    void run(unsigned count, const std::function<void(Budget&)>& work);
    [[nodiscard]] bool is_caller(const Budget& own) const { return &own == &call_.budget(); }

    void count_positions(std::uint64_t more) { positions_ += more; }
    /// Takes the steps that a thread has made since its last poll, so that those of all threads count against
    /// the call's allowances. Returns whether the answer is still wanted.
    bool poll(Budget& own, std::uint64_t steps);
    /// Waits until every thread is here or has ended. One of them then runs `chore`.
    void meet(const std::function<void()>& chore);

private:
    SearchCall& call_;
    std::atomic<std::uint64_t>& positions_;
    std::atomic<std::uint64_t> steps_of_others_ = 0;
    std::atomic<bool> has_ended_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    unsigned running_ = 0;
    unsigned waiting_ = 0;
    std::uint64_t meetings_ = 0;
};

/// Throws LimitError.
[[noreturn]] void refuse_search_depth(std::size_t depth);

[[nodiscard]] void* allocate_large_pages(std::size_t bytes);
void free_large_pages(void* memory, std::size_t bytes) noexcept;

/// Asks the system, where it can be asked, for large pages: a table is read at random.
template <typename T>
struct LargePages {
    using value_type = T;
    /// Without this, older libraries need items that can be moved one by one, and atomics cannot.
    using propagate_on_container_move_assignment = std::true_type;

    LargePages() = default;
    template <typename Other>
    explicit LargePages(LargePages<Other> /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(allocate_large_pages(count * sizeof(T)));
    }
    void deallocate(T* memory, std::size_t count) noexcept { free_large_pages(memory, count * sizeof(T)); }
    bool operator==(const LargePages&) const = default;
};

}  // namespace grundy::detail
