// Cuts the work into rounds, and picks the kernel, the length and the threads of each.

#include "heap/kernel/heap_kernel.hpp"

#include <algorithm>
#include <bit>

#include <utility>

#include "core/machine.hpp"
#include "heap/kernel/plane_kernel.hpp"
#include "heap/kernel/recompute.hpp"
#include "heap/kernel/sieve_kernel.hpp"
#include "heap/kernel/small_heaps.hpp"

namespace grundy::detail {

namespace kernel {
namespace {

// The vector kernels need some heaps behind them, and the next value must fit 14 bits.
constexpr std::int64_t first_vector_heap = 64;
constexpr Nimber first_plain_value = 1 << 14;

// Costs are rough numbers of CPU cycles.
constexpr double cost_of_round = 1.5e8;
constexpr double least_cost_for_threads = 2e6;
constexpr double max_probes = 1 << 16;

std::int64_t window_for(std::uint64_t memory) {
    return static_cast<std::int64_t>(
        std::bit_floor(std::clamp<std::uint64_t>(memory / 32, 1 << 17, 1 << 21)));
}

class VectorKernels {
public:
    VectorKernels(const Moves& moves, KernelMethod method, KernelTuning tuning, const Budget& budget)
        : moves_(moves),
          method_(method),
          tuning_(tuning),
          window_(tuning.window != 0 ? tuning.window : window_for(budget.memory())),
          space_(moves_, method == KernelMethod::sparse),
          ends_(window_) {}

    [[nodiscard]] std::int64_t stored() const { return ends_.stored(); }

    void extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
        // Runs the rounds that `threads` are enough for. False if it stopped at one that is worth more.
        const auto run_rounds = [&](unsigned threads) {
            while (store.size() < count && store.max() < first_plain_value) {
                budget.report("heaps", store.size(), total);
                const Plan plan = plan_round(store, count, budget);
                if (plan.threads > threads) return false;
                run_round(plan, store, budget);
            }
            return true;
        };
        if (run_rounds(1)) return;
        const unsigned threads = usable_threads(budget);
        crew_.assemble(threads, budget, [&] { run_rounds(detail::max_threads); });
    }

private:
    enum class Way { dense_sieve, split_sets, sparse_sieve, planes };

    struct Plan {
        Way way = Way::dense_sieve;
        double cost_per_heap = 0;
        std::int64_t length = 0;
        unsigned threads = 1;
    };

    void run_round(const Plan& plan, ValueStore& store, Budget& budget) {
        const bool sparse = plan.way == Way::sparse_sieve || plan.way == Way::planes;
        const Round round{moves_,
                          ends_,
                          budget,
                          sparse ? &space_ : nullptr,
                          value_bound(store),
                          store.size() + plan.length,
                          crew_,
                          plan.threads};
        ends_.begin_round(store, round.end);
        if (plan.way == Way::split_sets) {
            if (!sets_) sets_ = std::make_unique<SplitSets>(moves_);
            return ends_.commit(sieves_.run(round, sets_.get()));
        }
        if (plan.way != Way::planes) return ends_.commit(sieves_.run(round));

        if (!planes_) planes_ = std::make_unique<PlaneKernel>(space_.classes(), store, plane_window());
        const std::int64_t reached = planes_->run(round);
        ends_.commit(reached);
        if (reached < round.end) sieve_until_ = reached + strip;
    }

    [[nodiscard]] Plan plan_round(const ValueStore& store, std::int64_t count, Budget& budget) {
        if (method_ != KernelMethod::dense && !moves_.splits.empty()) space_.update(store, budget);
        if (planes_ && !planes_->serves(space_.classes(), store)) planes_.reset();

        const std::int64_t size = store.size();
        Plan plan = choose(store, count - size);
        const auto affordable = static_cast<std::int64_t>(cost_of_round / plan.cost_per_heap) + 16;
        plan.length = std::min({plan.length, count - size, ends_.longest_round(store), affordable});
        if (tuning_.eager_threads ||
            plan.cost_per_heap * static_cast<double>(plan.length) > least_cost_for_threads)
            plan.threads = usable_threads(budget);
        return plan;
    }

    [[nodiscard]] unsigned usable_threads(const Budget& budget) const {
        if (tuning_.eager_threads || budget.threads() == 1) return budget.threads();
        return std::min({budget.threads(), machine_cores(), SieveKernel::max_threads});
    }

    [[nodiscard]] std::int64_t plane_window() const { return std::min<std::int64_t>(window_ / 2, 1 << 17); }

    [[nodiscard]] Plan choose(const ValueStore& store, std::int64_t wanted) const {
        const std::int64_t size = store.size();
        const unsigned bound = value_bound(store);
        const bool insist = method_ == KernelMethod::sparse;
        double splits = 0;
        double usable = 0;
        for (const Split& split : moves_.splits) {
            if (split.take > size) break;
            splits += static_cast<double>(split.last_part(size));
            ++usable;
        }
        const auto singles = static_cast<double>(moves_.leave_one.size());
        const double marking = 300 + bound + singles + usable * 100;
        const std::int64_t longest = size < sieve_until_ ? sieve_until_ - size : size / 4 + block;
        // The more values there are, the more often a sweep goes round.
        Plan plan{
            Way::dense_sieve,
            marking + splits * std::max(usable > 1 ? 0.55 : 0.4, static_cast<double>(store.max()) / 2000),
            longest};
        if (tuning_.split_sets && usable > 0 && 2 * size < window_ && SplitSets::fit(moves_, bound)) {
            const auto newest = static_cast<double>(moves_.splits.front().last_part(size));
            const double cost = 300 + singles + newest + usable * bound / 64;
            if (cost < plan.cost_per_heap) plan = {Way::split_sets, cost, longest};
        }
        if (!space_.found()) return plan;

        const auto rare = space_.rare();
        if (const double cost = 3 * marking + usable * static_cast<double>(rare.size()) * 1.2;
            insist || cost < plan.cost_per_heap)
            plan = {Way::sparse_sieve, cost, longest};

        const double probes = static_cast<double>(moves_.splits.size() * rare.size()) + singles;
        if (!tuning_.planes || bound > Planes::max_bound || probes > max_probes || size < sieve_until_)
            return plan;
        // A new rare heap, like the end of a short step, wastes about a block of guesses.
        const auto lately = static_cast<double>(space_.rare_from(size - 4096).size());
        const double waste = block * (lately * 2 / 4096 + 1 / static_cast<double>(wanted));
        const double cost = (100 + 0.5 * bound + probes * bound / 1200) * (1 + waste);
        if (!insist && (cost > plan.cost_per_heap || size < 4096)) return plan;
        return {Way::planes, cost, plane_window()};
    }

    const Moves& moves_;
    KernelMethod method_;
    KernelTuning tuning_;
    std::int64_t window_;
    SparseSpace space_;
    Ends ends_;
    SieveKernel sieves_;
    std::unique_ptr<SplitSets> sets_;
    std::unique_ptr<PlaneKernel> planes_;
    Crew crew_;
    std::int64_t sieve_until_ = 0;
};

}  // namespace
}  // namespace kernel

class HeapKernel::Run {
public:
    Run(SplitRule rule, KernelMethod method, KernelTuning tuning)
        : rule_(std::move(rule)), moves_(rule_), method_(method), tuning_(tuning) {}

    // Appends at least one value.
    void advance(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
        if (method_ == KernelMethod::plain || store.max() >= kernel::first_plain_value) {
            kernels_.reset();
            return store.push_back(plain_mex(rule_, store, store.size(), budget));
        }
        const std::int64_t small =
            std::max(kernel::first_vector_heap,
                     method_ == KernelMethod::automatic ? kernel::end_of_small_heaps(moves_) : 0);
        if (store.size() < small) return kernel::extend_small_heaps(moves_, store, std::min(count, small));

        // Held here while they work, so that whatever is thrown discards their half-done state.
        auto kernels = std::move(kernels_);
        if (!kernels || kernels->stored() > store.size())
            kernels = std::make_unique<kernel::VectorKernels>(moves_, method_, tuning_, budget);
        kernels->extend(store, count, budget, total);
        kernels_ = std::move(kernels);
    }

private:
    SplitRule rule_;
    kernel::Moves moves_;
    KernelMethod method_;
    KernelTuning tuning_;
    std::unique_ptr<kernel::VectorKernels> kernels_;
};

HeapKernel::HeapKernel(SplitRule rule, KernelMethod method, KernelTuning tuning)
    : run_(std::make_unique<Run>(std::move(rule), method, tuning)) {}
HeapKernel::HeapKernel(HeapKernel&&) noexcept = default;
HeapKernel& HeapKernel::operator=(HeapKernel&&) noexcept = default;
HeapKernel::~HeapKernel() = default;

void HeapKernel::extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
    while (store.size() < count) {
        budget.report("heaps", store.size(), total);
        run_->advance(store, count, budget, total);
    }
}

}  // namespace grundy::detail
