#include "heap/kernel/guesser.hpp"

#include <algorithm>
#include <bit>

namespace grundy::detail::kernel {

void Guesser::begin_round(const Round& round, Planes& planes) {
    round_ = &round;
    planes_ = &planes;
    add_new_probes();
    recall_near_marks(round.ends.stored());
}

void Guesser::add_probe(std::int64_t distance, unsigned code) {
    if (distance > planes_->window()) return distant_.push_back({distance, code});
    const Probe probe{static_cast<std::int32_t>(distance), code / 8};
    if (distance >= block) {
        const std::size_t band = 0;
        if (band >= far_.size()) far_.resize(band + 1);
        auto& probes = far_[band][code % 8];
        const auto by_row = [](Probe a, Probe b) { return a.row < b.row; };
        probes.insert(std::upper_bound(probes.begin(), probes.end(), probe, by_row), probe);
    } else if (distance >= strip) {
        middle_[code % 8].push_back(probe);
    } else {
        auto same = std::find_if(near_.begin(), near_.end(), [&](auto near) { return near.code == code; });
        if (same == near_.end()) same = near_.insert(same, {.code = code});
        same->distances |= std::uint64_t{1} << distance;
    }
}

void Guesser::add_new_probes() {
    const Classes& classes = round_->space->classes();
    if (!started_) {
        started_ = true;
        for (const auto take : round_->moves.leave_one) {
            if (classes.swapped(take) == classes.swapped(0))
                add_probe(take, 0);
            else
                crossing_takes_.push_back(take);
        }
        for (const int parity : {0, 1})
            for (unsigned code = 0; code < 256; ++code)
                value_of_[parity][code] = static_cast<Value>(classes.common_value(code, parity));
    }
    for (const RareHeap& rare : round_->space->rare().subspan(rare_count_))
        for (const Split& split : round_->moves.splits)
            add_probe(rare.heap + split.take, classes.code(rare.value));
    rare_count_ = round_->space->rare().size();
}

void Guesser::recall_near_marks(std::int64_t first) {
    const Classes& classes = round_->space->classes();
    near_marks_.fill(0);
    for (int back = 1; back < strip; ++back) {
        const Value value = round_->ends[first - back];
        if (!classes.common(value, first - back)) continue;
        for (const NearProbes& near : near_)
            near_marks_[classes.code(value) ^ near.code] |= near.distances >> back;
    }
}

void Guesser::mark_distant(std::int64_t first) {
    Planes::Codes codes;
    for (const DistantProbe& probe : distant_) {
        if (probe.distance >= first + block) continue;
        Planes::encode(*round_, first - probe.distance, first, probe.code, codes);
        round_->ends.ops().merge_rows(codes.rows.data(), codes.bits.data(), planes_->row_count(),
                                      marks_.data());
    }
}

// The common options that no probe gives: taking a whole heap, and leaving one rare heap.
void Guesser::mark_exceptions(std::int64_t first) {
    const Classes& classes = round_->space->classes();
    const auto mark = [&](std::int64_t heap, unsigned value) {
        const unsigned code = classes.code(value);
        marks_[std::int64_t{code / 8} * block + (heap - first)] |= 1 << code % 8;
    };
    const auto& whole = round_->moves.leave_none;
    for (auto take = std::lower_bound(whole.begin(), whole.end(), first);
         take != whole.end() && *take < first + block; ++take)
        if (classes.common(0, *take)) mark(*take, 0);
    for (const auto take : crossing_takes_)
        for (const RareHeap& rare : round_->space->rare_from(first - take)) {
            if (rare.heap + take >= first + block) break;
            mark(rare.heap + take, rare.value);
        }
}

// Gathers one more row, for a heap in the strip at `lane` that has filled the others.
bool Guesser::add_row(std::int64_t first, int lane) {
    if (gathered_rows_ == planes_->row_count()) return false;
    const VectorOps& ops = round_->ends.ops();
    const unsigned row = gathered_rows_++;
    std::uint8_t* marks = &marks_[std::size_t{row} * block];
    for (const ProbeSet& probes : far_)
        ops.gather_block(planes_->at(first), planes_->stride(), probes, row, marks);
    ops.gather_strip(planes_->at(first + lane), planes_->stride(), middle_, row, marks + lane);
    return true;
}

// Returns how many heaps of the strip it guessed.
int Guesser::guess_strip(std::int64_t first, int lane) {
    const VectorOps& ops = round_->ends.ops();
    std::uint8_t* const marks = &marks_[lane];
    std::uint8_t* const planes = planes_->at(first + lane);
    for (unsigned row = 0; row < gathered_rows_; ++row)
        ops.gather_strip(planes, planes_->stride(), middle_, row, marks + std::size_t{row} * block);

    alignas(strip) std::array<std::uint8_t, strip> rows;
    alignas(strip) std::array<std::uint8_t, strip> bits;
    ops.count_full_rows(marks, gathered_rows_, rows.data());
    Value* const values = round_->ends.tail(first + lane);
    const std::span<const NearProbes> near_probes = near_;
    for (int i = 0; i < strip; ++i) {
        unsigned row = rows[i];
        unsigned code = 0;
        for (unsigned open = 0;; open &= open - 1) {
            while (open == 0) {
                if (row == gathered_rows_ && !add_row(first, lane)) return i;
                open = marks[row++ * block + i] ^ 255U;
            }
            code = (row - 1) * 8 + std::countr_zero(open);
            if ((near_marks_[code] >> i & 1) == 0) break;
        }
        for (const NearProbes& near : near_probes) near_marks_[code ^ near.code] |= near.distances << i;
        values[i] = value_of_[(first + i) & 1][code];
        rows[i] = code / 8;
        bits[i] = 1 << code % 8;
    }
    ops.write_rows(rows.data(), bits.data(), planes_->row_count(), planes, planes_->stride());
    for (unsigned row = 0; row < planes_->row_count(); ++row)
        for (unsigned bit = 0; bit < 8; ++bit) near_marks_[std::size_t{row} * 8 + bit] >>= strip;
    return strip;
}

std::int64_t Guesser::guess_block(std::int64_t first) {
    std::fill_n(marks_.begin(), std::size_t{planes_->row_count()} * block, 0);
    mark_distant(first);
    mark_exceptions(first);
    // A block is likely to need as many rows as the last one. Trying one fewer lets the number fall.
    gathered_rows_ = std::max(gathered_rows_, 2U) - 1;
    for (const ProbeSet& probes : far_)
        for (unsigned row = 0; row < gathered_rows_; ++row)
            round_->ends.ops().gather_block(planes_->at(first), planes_->stride(), probes, row,
                                            &marks_[std::size_t{row} * block]);
    for (int lane = 0; lane < block; lane += strip)
        if (const int count = guess_strip(first, lane); count < strip) return first + lane;
    return first + block;
}

}  // namespace grundy::detail::kernel
