#include "heap/kernel/planes.hpp"

#include <algorithm>

namespace grundy::detail::kernel {

// The stride is an odd number of cache lines, so that the rows do not share their cache sets.
Planes::Planes(unsigned bound, std::int64_t window)
    : row_count_(bound / 16),
      window_(window),
      stride_(static_cast<std::ptrdiff_t>(2 * window + 1344)),
      origin_(-window) {
    bytes_.reset(std::int64_t{row_count_} * stride_);
}

void Planes::begin_round(const Round& round) {
    const std::int64_t stored = round.ends.stored();
    if (round.end + block > origin_ + stride_) written_ = origin_ = stored - window_;
    Codes codes;
    for (; written_ < stored; written_ += block) {
        encode(round, written_, stored, 0, codes);
        for (int lane = 0; lane < block; lane += strip)
            round.ends.ops().write_rows(&codes.rows[lane], &codes.bits[lane], row_count_, at(written_ + lane),
                                        stride_);
    }
    written_ = stored;
}

void Planes::encode(const Round& round, std::int64_t first, std::int64_t known, unsigned offset,
                    Codes& codes) {
    std::array<Value, block> scratch;
    round.ends.ops().encode(round.ends.view(first, known, scratch),
                            static_cast<Value>(round.space->classes().dropped_bit()),
                            static_cast<Value>(offset), codes.rows.data(), codes.bits.data());
    if (first < 1) std::fill_n(codes.bits.begin(), std::min<std::int64_t>(1 - first, block), 0);
    for (const RareHeap& rare : round.space->rare_from(first)) {
        if (rare.heap >= first + block) break;
        codes.bits[rare.heap - first] = 0;
    }
}

}  // namespace grundy::detail::kernel
