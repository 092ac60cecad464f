#include "heap/kernel/sieve.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace grundy::detail::kernel {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t each_byte = 0x0101010101010101;

std::uint64_t load_word(const void* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
}

}  // namespace

void Sieve::begin(const SieveRound& round, std::int64_t heap, std::int64_t known) {
    round_ = &round;
    heap_ = heap;
    known_ = known;
    seen_.assign(round.bound, 0);
    has_deep_splits_ = false;
    absent_deep_ = round.bound;

    const bool swapped = round.space != nullptr && round.space->classes().swapped(heap);
    common_ = {.common = true, .class_flip = swapped ? each_byte : 0};
    rare_ = {.common = false, .class_flip = swapped ? 0 : each_byte};
    common_.groups.fill(no_group);
    rare_.groups.fill(no_group);

    const Moves& moves = round.moves;
    if (std::binary_search(moves.leave_none.begin(), moves.leave_none.end(), heap)) seen_[0] = 1;
    for (const auto take : moves.leave_one) {
        if (take >= heap) break;
        if (heap - take < known) seen_[round.ends[heap - take]] = 1;
    }
    std::size_t usable = 0;
    for (; usable < moves.splits.size() && moves.splits[usable].take + 2 <= heap; ++usable)
        mark_directly(moves.splits[usable]);
    splits_ = std::span(moves.splits).first(usable);
}

// Marks the splits that no strip holds, and counts the strips.
void Sieve::mark_directly(const Split& split) {
    const std::int64_t rest = heap_ - split.take;
    const std::int64_t last = std::min(split.last_part(heap_), round_->ends.reach(rest));
    has_deep_splits_ = has_deep_splits_ || last < split.last_part(heap_);
    const auto strips = std::ssize(strips_of(split, false));
    mark_splits(rest, std::max<std::int64_t>(rest - known_, 0) + 1, std::min(round_->direct_parts, last));
    mark_splits(rest, round_->direct_parts + strips * strip + 1, last);
    rare_.length += strips;
    if (round_->space == nullptr) return;
    const auto rare_strips = strips_of(split, true);
    mark_rare_without_strip(split, rare_strips);
    common_.length += std::ssize(rare_strips);
}

// All loads of a run come before its stores: a CPU may not let a load pass a store of unknown address.
void Sieve::mark_splits(std::int64_t rest, std::int64_t first, std::int64_t last) {
    if (first > last) return;
    const SplitLanes splits = round_->ends.splits_of(rest);
    const Value* small = splits.small.values - last;
    const Value* large = splits.large.values - last;
    std::uint8_t* seen = seen_.data();
    const auto mark_four = [seen](std::uint64_t xors) {
        seen[xors & 0xFFFF] = 1;
        seen[static_cast<std::uint32_t>(xors) >> 16] = 1;
        seen[xors >> 32 & 0xFFFF] = 1;
        seen[xors >> 48] = 1;
    };
    const std::int64_t count = last - first + 1;
    std::int64_t i = 0;
    for (; i + 32 <= count; i += 32) {
        std::array<std::uint64_t, 8> xors;
#pragma GCC unroll 8
        for (std::int64_t j = 0; j < 8; ++j)
            xors[j] = load_word(small + i + 4 * j) ^ load_word(large + i + 4 * j);
#pragma GCC unroll 8
        for (const auto four : xors) mark_four(four);
    }
    for (; i + 4 <= count; i += 4) mark_four(load_word(small + i) ^ load_word(large + i));
    for (; i < count; ++i) seen[small[i] ^ large[i]] = 1;
}

void Sieve::mark_rare_without_strip(const Split& split, std::span<const std::int32_t> strips) {
    const std::int64_t rest = heap_ - split.take;
    const std::int64_t marked_to =
        strips.empty() ? std::min(round_->direct_parts, round_->ends.reach(rest)) : strips.back() + strip - 1;
    for (const RareHeap& rare : round_->space->rare_from(marked_to + 1)) {
        const std::int64_t other = rest - rare.heap;
        if (other < 1) break;
        if (other < known_ && !(split.unequal && other == rare.heap))
            seen_[rare.value ^ round_->ends[other]] = 1;
    }
}

std::span<const std::int32_t> Sieve::strips_of(const Split& split, bool common) const {
    const std::int64_t rest = heap_ - split.take;
    const std::int64_t reach = round_->ends.reach(rest);
    if (!common) {
        const std::int64_t parts = std::min(split.last_part(heap_), reach) - round_->direct_parts;
        return round_->all_strips.first(std::max<std::int64_t>(parts, 0) / strip);
    }
    const auto strips = round_->space->rare_strips();
    const auto ending_by = [&](std::int64_t last) {
        return std::upper_bound(strips.begin(), strips.end(), last - strip + 1) - strips.begin();
    };
    const auto first = ending_by(round_->direct_parts);
    return strips.subspan(first, std::max(first, ending_by(std::min(reach, rest - 1))) - first);
}

// A byte for each of 8 values: 1 if it is of the sweep's class and not yet seen.
std::uint64_t Sieve::missing_in_word(const Sweep& sweep, unsigned word) const {
    return (round_->common_bytes[word] ^ sweep.class_flip) & ~load_word(&seen_[std::size_t{word} * 8]);
}

unsigned Sieve::least_missing(Sweep& sweep) const {
    for (; sweep.first_word < round_->bound / 8; ++sweep.first_word)
        if (const auto missing = missing_in_word(sweep, sweep.first_word); missing != 0)
            return sweep.first_word * 8 + std::countr_zero(missing) / 8;
    return round_->bound;
}

bool Sieve::has_met_all(const Sweep& sweep, unsigned value) {
    if (sweep.length == 0) return true;
    for (int slot = 0; slot < slot_count; ++slot)
        if (sweep.groups[slot] == value / 16) return sweep.due[slot] <= sweep.scanned;
    return value / 16 < sweep.next_group;
}

// Gives each slot that is done to the next group with a value below `limit`.
Filter Sieve::refill_slots(Sweep& sweep, unsigned limit) const {
    Filter filter;
    std::array<std::uint64_t, 2> wanted{};
    sweep.next_group = std::max(sweep.next_group, sweep.first_word / 2);
    for (int slot = 0; slot < slot_count; ++slot) {
        unsigned& group = sweep.groups[slot];
        std::array<std::uint64_t, 2> missing{};
        const auto misses_any = [&] {
            missing = {missing_in_word(sweep, 2 * group), missing_in_word(sweep, 2 * group + 1)};
            return (missing[0] | missing[1]) != 0;
        };
        if (group == no_group || sweep.due[slot] <= sweep.scanned || !misses_any()) {
            group = sweep.next_group;
            while (group * 16 < limit && !misses_any()) ++group;
            sweep.next_group = group;
            if (group * 16 >= limit) {
                group = no_group;
                continue;
            }
            ++sweep.next_group;
            sweep.due[slot] = sweep.scanned + sweep.length;
        }
        wanted[0] |= missing[0] << slot;
        wanted[1] |= missing[1] << slot;
        filter.b[group % 16] |= 1 << slot;
        filter.c[group / 16 % 8] |= 1 << slot;
    }
    std::memcpy(filter.a.data(), wanted.data(), sizeof wanted);
    return filter;
}

void Sieve::advance(Sweep& sweep, unsigned limit) {
    const Filter filter = refill_slots(sweep, limit);
    while (sweep.ahead.empty()) {
        if (sweep.next_split == splits_.size()) sweep.next_split = 0;
        sweep.ahead = strips_of(splits_[sweep.next_split++], sweep.common);
    }
    const Split& split = splits_[sweep.next_split - 1];
    const std::int64_t rest = heap_ - split.take;
    // Steps grow, because groups come and go quickly at first.
    constexpr long k1 = 32, k2 = 4, k3 = 128;
    const auto step = std::min<std::int64_t>(k1 + sweep.scanned * k2 / 8, k3);
    const auto strips = sweep.ahead.first(std::min<std::size_t>(sweep.ahead.size(), step));
    const std::uint8_t saw_zero = seen_[0];
    round_->ends.ops().mark_filtered(round_->ends.splits_of(rest), strips, filter, seen_.data());
    // A strip of rare heaps may hold the barred equal split. Its xor is rare, and left to the other sweep.
    if (sweep.common && split.unequal && rest % 2 == 0) seen_[0] = saw_zero;
    sweep.ahead = sweep.ahead.subspan(strips.size());
    sweep.scanned += std::ssize(strips);
}

bool Sieve::found_deep(unsigned value) {
    if (!has_deep_splits_ || value == absent_deep_) return false;
    const Ends& ends = round_->ends;
    const bool found = std::any_of(splits_.begin(), splits_.end(), [&](const Split& split) {
        const std::int64_t rest = heap_ - split.take;
        return ends
            .find_split(rest, ends.reach(rest) + 1, split.last_part(heap_), static_cast<Value>(value),
                        round_->budget)
            .has_value();
    });
    if (found)
        seen_[value] = 1;
    else
        absent_deep_ = value;
    return found;
}

bool Sieve::step() {
    if (++steps_ % 1024 == 0) round_->budget.check();
    least_ = round_->space != nullptr ? least_missing(common_) : round_->bound;
    if (least_ < round_->bound && !has_met_all(common_, least_)) {
        advance(common_, round_->bound);
        return true;
    }
    const unsigned rare = least_missing(rare_);
    if (rare >= least_) return false;
    if (!has_met_all(rare_, rare)) {
        advance(rare_, least_);
        return true;
    }
    least_ = rare;
    return found_deep(rare);
}

template <typename Visit>
void Sieve::visit_late_options(std::span<const RareHeap> fresh, const Visit& visit) const {
    const Ends& ends = round_->ends;
    for (const auto take : round_->moves.leave_one) {
        if (heap_ - take < known_) break;
        visit(ends[heap_ - take]);
    }
    for (const Split& split : splits_) {
        const std::int64_t rest = heap_ - split.take;
        if (rest <= ends.stored()) break;
        const SplitLanes lanes = ends.splits_of(rest);
        for (std::int64_t part = 1; part <= rest - known_; ++part)
            visit(lanes.small.values[-part] ^ lanes.large.values[-part]);
        for (const RareHeap& rare : fresh)
            if (rare.heap < rest) visit(rare.value ^ lanes.small.values[rare.heap - rest]);
    }
}

// The marks may lie in another core's cache, so they are touched only if the answer changes.
unsigned Sieve::finish(std::span<const RareHeap> fresh) {
    bool hit = false;
    visit_late_options(fresh, [&](unsigned value) { hit |= value == least_; });
    if (!hit) return least_;
    visit_late_options(fresh, [&](unsigned value) { seen_[value] = 1; });
    while (step()) {
    }
    return least_;
}

}  // namespace grundy::detail::kernel
