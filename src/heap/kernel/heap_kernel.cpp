// Cuts the work into rounds, and picks the kernel, the length and the threads of each.

#include "heap/kernel/heap_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/machine.hpp"
#include "heap/kernel/costs.hpp"
#include "heap/kernel/plane_kernel.hpp"
#include "heap/kernel/recompute.hpp"
#include "heap/kernel/sieve_kernel.hpp"
#include "heap/kernel/small_heaps.hpp"

namespace grundy::detail {

namespace kernel {
namespace {

// The vector kernels need some heaps behind them.
constexpr std::int64_t first_vector_heap = 64;
// A word must hold the next value. A mex of 2^24 takes more moves than can be tried for as many heaps.
template <typename Word>
constexpr Nimber first_value_beyond = sizeof(Word) == 2 ? Tile::max_bound : 1 << 24;

constexpr double max_probes = 1 << 16;
constexpr std::int64_t least_round = 16;
// The rate of new rare heaps is taken over so many heaps, and the planes do not start before.
constexpr std::int64_t recent_heaps = 4096;

// In heaps. The ends take three words for each, and the planes a byte for each 16 codes.
constexpr std::uint64_t least_window = 1 << 17;
constexpr std::uint64_t greatest_window = 1 << 21;
constexpr std::int64_t greatest_plane_window = 1 << 17;
constexpr std::uint64_t memory_per_heap_of_window = 32;
// There is room for as many rare heaps as the window has heaps, or these, and for the shared sets.
constexpr std::int64_t least_rare_heaps = 1 << 18;
constexpr double least_bytes_of_sets = 12 << 20;

std::int64_t window_for(std::uint64_t memory) {
    return static_cast<std::int64_t>(
        std::bit_floor(std::clamp(memory / memory_per_heap_of_window, least_window, greatest_window)));
}

template <typename Word>
class VectorKernels {
public:
    VectorKernels(const Moves& moves, KernelMethod method, KernelTuning tuning, const Budget& budget)
        : moves_(moves),
          method_(method),
          tuning_(tuning),
          window_(tuning.window != 0 ? tuning.window : window_for(budget.memory_left())),
          space_(moves_, method == KernelMethod::sparse, std::max(window_, least_rare_heaps)),
          ends_(window_) {}

    [[nodiscard]] std::int64_t stored() const { return ends_.stored(); }

    // Enters its memory in the ledger, and says whether that fits. It works on where it does not, as the
    // least window is a fixed few megabytes.
    bool hold_memory(const ValueStore& store, const Budget& budget) {
        const std::int64_t planes = std::min(store.size(), 2 * plane_window()) * (value_bound(store) / 32);
        const std::int64_t bytes = ends_.bytes() + 2 * static_cast<std::int64_t>(space_.rare().size_bytes()) +
                                   (planes_ ? planes : 0);
        const double sets =
            sieve_.sets().has_shared() ? HeapSets<Word>::bytes(moves_, value_bound(store)) : 0;
        return holding_.try_resize(budget, static_cast<double>(bytes) + sets);
    }

    void extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
        // Runs the rounds that `threads` are enough for. False if it stopped at one that is worth more.
        const auto run_rounds = [&](unsigned threads) {
            while (store.size() < count && store.max() < first_value_beyond<Word>) {
                budget.report("heaps", store.size(), total);
                const RoundPlan plan = plan_round(store, count, budget);
                if (plan.threads > threads) return false;
                const std::int64_t before = store.size();
                run_round(plan, store, budget);
                budget.tick(static_cast<std::uint64_t>(plan.cost_per_heap / cycles_per_step *
                                                       static_cast<double>(store.size() - before)));
                hold_memory(store, budget);
            }
            return true;
        };
        if (run_rounds(1)) return;
        const unsigned threads = usable_threads(budget);
        crew_.assemble(threads, budget, [&] { run_rounds(detail::max_threads); });
    }

private:
    struct RoundPlan {
        bool planes = false;
        bool sparse = false;
        bool shares = false;  // sets of splits between the takes
        double cost_per_heap = 0;
        std::int64_t length = 0;
        unsigned threads = 1;
    };

    void run_round(const RoundPlan& plan, ValueStore& store, Budget& budget) {
        assert(plan.length > 0 && store.size() >= first_vector_heap &&
               store.max() < first_value_beyond<Word>);
        const RoundOf<Word> round{moves_,
                                  ends_,
                                  budget,
                                  plan.sparse ? &space_ : nullptr,
                                  value_bound(store),
                                  store.size() + plan.length,
                                  crew_,
                                  plan.threads};
        ends_.begin_round(store, round.end);
        if constexpr (std::is_same_v<Word, Value>)
            if (plan.planes) return run_planes(round, store, budget);
        ends_.commit(sieve_.run(round, sieve_.limit_for(store), plan.shares), budget);
    }

    void run_planes(const Round& round, ValueStore& store, Budget& budget) {
        if (!planes_) planes_ = std::make_unique<PlaneKernel>(space_.classes(), store, plane_window());
        const std::int64_t reached = planes_->run(round);
        ends_.commit(reached, budget);
        if (reached < round.end) sieve_until_ = reached + strip;
    }

    [[nodiscard]] RoundPlan plan_round(const ValueStore& store, std::int64_t count, Budget& budget) {
        if (method_ != KernelMethod::dense && !moves_.splits.empty()) space_.update(store, budget);
        if (planes_ && !planes_->serves(space_.classes(), store)) planes_.reset();

        const std::int64_t size = store.size();
        RoundPlan plan = choose(store, count - size);
        const double cycles =
            std::clamp(plan.cost_per_heap * cost::heaps_for_threads, cost::round, cost::longest_round);
        const auto affordable = static_cast<std::int64_t>(cycles / plan.cost_per_heap) + least_round;
        plan.length = std::min({plan.length, count - size, ends_.longest_round(store), affordable});
        if (tuning_.eager_threads ||
            plan.cost_per_heap * static_cast<double>(plan.length) > cost::least_for_threads)
            plan.threads = usable_threads(budget);
        return plan;
    }

    [[nodiscard]] unsigned usable_threads(const Budget& budget) const {
        if (tuning_.eager_threads || budget.threads() == 1) return budget.threads();
        return std::min({budget.threads(), machine_cores(), max_sieve_threads});
    }

    [[nodiscard]] std::int64_t plane_window() const { return std::min(window_ / 2, greatest_plane_window); }

    // Sharing starts with the sets of some stored heaps, which must pay within the next `heaps`.
    [[nodiscard]] bool shares_sets(const ValueStore& store, double takes, std::int64_t heaps) const {
        const double room =
            std::max(least_bytes_of_sets, static_cast<double>(window_ * memory_per_heap_of_window));
        const std::int64_t lacking = store.size() - sieve_.sets().first_needed(moves_, store.size());
        return tuning_.shared_sets && HeapSets<Word>::bytes(moves_, value_bound(store)) <= room &&
               static_cast<double>(lacking) < (takes - 1) * static_cast<double>(heaps);
    }

    [[nodiscard]] RoundPlan plan_sieve(const ValueStore& store, std::int64_t wanted) const {
        const std::int64_t size = store.size();
        const unsigned limit = sieve_.limit_for(store);
        double splits = 0;
        double takes = 0;
        for (const Split& split : moves_.splits) {
            if (split.take > size) break;
            splits += static_cast<double>(split.last_part(size));
            ++takes;
        }
        RoundPlan plan{.length = size < sieve_until_ ? sieve_until_ - size : size / 4 + block};
        plan.shares =
            shares_sets(store, takes, size < sieve_until_ ? plan.length : std::max(wanted, plan.length));
        const double sieved = plan.shares ? 1 : takes;
        if (plan.shares) splits = static_cast<double>(moves_.splits.front().last_part(size));

        // Without `dense`, a new rare heap costs a search of every split.
        const auto cost_of = [&](bool dense, double per_split) {
            if (dense) return splits * per_split;
            const auto lately = static_cast<double>(space_.rare_from(size - recent_heaps).size());
            const double rare = sieved * static_cast<double>(space_.rare().size());
            return rare * cost::rare_part +
                   std::min(splits, rare + limit * cost::sparse_splits_per_value) * per_split +
                   takes * lately / recent_heaps * static_cast<double>(size) / 2 * cost::searched_split;
        };
        const double per_split = std::min(cost::swept_split + limit * cost::swept_split_per_value, 1.0);
        plan.cost_per_heap = cost::sieve_heap + static_cast<double>(moves_.leave_one.size()) +
                             limit * (cost::sieved_value + takes * cost::merged_value) +
                             std::min(cost_of(true, per_split), cost_of(!space_.found(), per_split));
        // This choice changes neither the round's length nor its steps, so it may follow the CPU.
        const auto sweep_cost = ends_.split_ops().sweep_cost;
        const double here = sweep_cost != nullptr ? sweep_cost(limit) : 1;
        plan.sparse =
            space_.found() && (method_ == KernelMethod::sparse || cost_of(false, here) < cost_of(true, here));
        return plan;
    }

    [[nodiscard]] RoundPlan choose(const ValueStore& store, std::int64_t wanted) const {
        const RoundPlan plan = plan_sieve(store, wanted);
        if (!space_.found()) return plan;

        const std::int64_t size = store.size();
        const unsigned bound = value_bound(store);
        const bool insist = method_ == KernelMethod::sparse;
        const double probes =
            static_cast<double>(moves_.splits.size() * space_.rare().size() + moves_.leave_one.size());
        if (!tuning_.planes || bound > Planes::max_bound || probes > max_probes || size < sieve_until_)
            return plan;
        // A new rare heap, like the end of a short step, wastes about a block of guesses.
        const auto lately = static_cast<double>(space_.rare_from(size - recent_heaps).size());
        const double waste = block * (lately * 2 / recent_heaps + 1 / static_cast<double>(wanted));
        const double by_planes =
            (cost::planes_heap + bound * (cost::planes_value + probes * cost::probed_value)) * (1 + waste);
        if (!insist && (by_planes > plan.cost_per_heap || size < recent_heaps)) return plan;
        return {.planes = true, .sparse = true, .cost_per_heap = by_planes, .length = plane_window()};
    }

    const Moves& moves_;
    KernelMethod method_;
    KernelTuning tuning_;
    std::int64_t window_;
    SparseSpace space_;
    Ends<Word> ends_;
    SieveKernel<Word> sieve_;
    std::unique_ptr<PlaneKernel> planes_;
    Crew crew_;
    Holding holding_;
    std::int64_t sieve_until_ = 0;
};

class HeapKernel final : public Generator {
public:
    HeapKernel(SplitRule rule, KernelMethod method, KernelTuning tuning)
        : rule_(std::move(rule)), moves_(rule_), method_(method), tuning_(tuning) {}

    void extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) override {
        while (store.size() < count) {
            budget.report("heaps", store.size(), total);
            advance(store, count, budget, total);
        }
    }

    void rest(const Budget& budget) override {
        // What the next game of a sum needs matters more than a quick start for this one.
        if (!is_in_ledger_ || budget.memory_left() < budget.memory() / 2) drop_kernels();
    }

    std::optional<WrongValue> recheck(const ValueStore& store, std::int64_t first, std::int64_t last,
                                      Budget& budget) override {
        return find_wrong_value(rule_, store, first, last, budget);
    }

private:
    template <typename Word>
    using Kernels = std::unique_ptr<VectorKernels<Word>>;

    void drop_kernels() { kernels_ = decltype(kernels_)(); }

    // Appends at least one value.
    void advance(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
        const Nimber beyond =
            store.size() < first_vector_heap ? first_value_beyond<Value> : first_value_beyond<std::uint32_t>;
        if (method_ == KernelMethod::plain || store.max() >= beyond) {
            drop_kernels();
            const double splits =
                static_cast<double>(store.size()) / 2 * static_cast<double>(moves_.splits.size());
            budget.tick(1 + static_cast<std::uint64_t>(splits * cost::plain_split / cycles_per_step));
            return store.push_back(plain_mex(rule_, store, store.size(), budget), budget);
        }
        const std::int64_t small =
            std::max(first_vector_heap, method_ == KernelMethod::automatic ? end_of_small_heaps(moves_) : 0);
        if (store.max() >= first_value_beyond<Value>)
            return run_kernels<std::uint32_t>(store, count, budget, total);
        if (store.size() < small) return extend_small_heaps(moves_, store, std::min(count, small), budget);
        run_kernels<Value>(store, count, budget, total);
    }

    template <typename Word>
    void run_kernels(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
        // Held here while they work, so that whatever is thrown discards their half-done state.
        auto kernels = std::move(std::get<Kernels<Word>>(kernels_));
        drop_kernels();
        if (!kernels || kernels->stored() > store.size())
            kernels = std::make_unique<VectorKernels<Word>>(moves_, method_, tuning_, budget);
        kernels->extend(store, count, budget, total);
        is_in_ledger_ = kernels->hold_memory(store, budget);
        std::get<Kernels<Word>>(kernels_) = std::move(kernels);
    }

    SplitRule rule_;
    Moves moves_;
    KernelMethod method_;
    KernelTuning tuning_;
    std::tuple<Kernels<Value>, Kernels<std::uint32_t>> kernels_;  // at most one
    bool is_in_ledger_ = false;
};

}  // namespace
}  // namespace kernel

std::unique_ptr<Generator> make_heap_kernel(SplitRule rule, KernelMethod method, KernelTuning tuning) {
    return std::make_unique<kernel::HeapKernel>(std::move(rule), method, tuning);
}

}  // namespace grundy::detail
