#include "heap/kernel/heap_kernel.hpp"

#include <utility>

#include "heap/kernel/recompute.hpp"

namespace grundy::detail {

class HeapKernel::Run {
public:
    SplitRule rule;
};

HeapKernel::HeapKernel(SplitRule rule, KernelMethod /*method*/)
    : run_(std::make_unique<Run>(Run{std::move(rule)})) {}
HeapKernel::HeapKernel(HeapKernel&&) noexcept = default;
HeapKernel& HeapKernel::operator=(HeapKernel&&) noexcept = default;
HeapKernel::~HeapKernel() = default;

void HeapKernel::extend(ValueStore& store, std::int64_t count, Budget& budget, std::int64_t total) {
    while (store.size() < count) {
        budget.report("heaps", store.size(), total);
        store.push_back(plain_mex(run_->rule, store, store.size(), budget));
    }
}

}  // namespace grundy::detail
