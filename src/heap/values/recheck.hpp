#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "heap/code/heap_code.hpp"
#include "heap/kernel/recompute.hpp"
#include "heap/moves/partition_table.hpp"

namespace grundy::detail {

/// The second method for any code: the mex over its options, one by one. Where a move can leave four heaps
/// or more, the options are too many, and a table that counts them says which values occur.
class Recheck {
public:
    /// `code` must outlive this.
    explicit Recheck(const HeapCode& code) : code_(code) {}

    /// The least of the heaps `first..last` whose stored value is not the mex of its options.
    [[nodiscard]] std::optional<WrongValue> find_wrong_value(const ValueStore& store, std::int64_t first,
                                                             std::int64_t last, Budget& budget);

private:
    void prepare_tables(const ValueStore& store, std::int64_t last, Budget& budget);
    void mark_counted(const ValueStore& store, const Digit& digit, std::int64_t left,
                      std::vector<bool>& reached) const;

    const HeapCode& code_;
    std::int64_t tabled_to_ = -1;
    std::optional<PartitionTable> any_;
    std::optional<PartitionTable> unequal_;
};

}  // namespace grundy::detail
