// Highway compiles this file once for each instruction set.

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "heap/kernel/marks.hpp"
#include "heap/kernel/split_ops.hpp"

#define HWY_WANT_AVX3_DL
// These loops keep arrays of vectors, which vectors of unknown size do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heap/kernel/split_ops_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::detail::kernel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
#define GRUNDY_VBMI 1
#else
#define GRUNDY_VBMI 0
#endif

template <typename Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> stored;
    hn::StoreMaskBits(tag, mask, stored.data());
    std::uint64_t bits = 0;
    std::memcpy(&bits, stored.data(), (hn::MaxLanes(tag) + 7) / 8);
    return bits;
}

// A bit for each of 64 numbers that is 0.
template <typename Number>
HWY_INLINE std::uint64_t zeros_among(const Number* numbers) {
    constexpr hn::CappedTag<Number, 64> tag;
    std::uint64_t bits = 0;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < 64; i += hn::MaxLanes(tag))
        bits |= bits_of(tag, hn::Eq(hn::LoadU(tag, numbers + i), hn::Zero(tag))) << i;
    return bits;
}

template <typename Word>
std::ptrdiff_t find_xor(const Word* small, const Word* large, std::ptrdiff_t count, Word wanted) {
    constexpr hn::CappedTag<Word, 16> words;
    constexpr std::ptrdiff_t lanes = hn::MaxLanes(words);
    const auto target = hn::Set(words, wanted);
    const auto matches = [&](std::ptrdiff_t i) HWY_ATTR {
        const std::ptrdiff_t at = 1 - lanes - i;
        return hn::Eq(hn::Xor(hn::LoadU(words, small + at), hn::LoadU(words, large + at)), target);
    };
    std::ptrdiff_t i = 0;
    for (; i + 4 * lanes <= count; i += 4 * lanes) {
        const std::array found = {matches(i), matches(i + lanes), matches(i + 2 * lanes),
                                  matches(i + 3 * lanes)};
        if (hn::AllFalse(words, hn::Or(hn::Or(found[0], found[1]), hn::Or(found[2], found[3])))) continue;
        std::uint64_t bits = 0;
        HWY_UNROLL(4)
        for (const auto mask : found) bits = bits << lanes | bits_of(words, mask);
        return i + 4 * lanes - static_cast<std::ptrdiff_t>(std::bit_width(bits));
    }
    while (i < count && (small[-i] ^ large[-i]) != wanted) ++i;
    return i;
}

template <typename Word>
void copy_reversed(const Word* from, Word* to, std::ptrdiff_t count) {
    constexpr hn::CappedTag<Word, 16> words;
    constexpr std::ptrdiff_t lanes = hn::MaxLanes(words);
    std::ptrdiff_t i = 0;
    for (; i + lanes <= count; i += lanes)
        hn::StoreU(hn::Reverse(words, hn::LoadU(words, from + i)), words, to + (1 - lanes - i));
    for (; i < count; ++i) to[-i] = from[i];
}

// Some cores from before VBMI store a byte in twice the time of 32 bits. For wide values the cache matters
// more.
template <typename Word>
using Mark = std::conditional_t<GRUNDY_VBMI || sizeof(Word) == 4, std::uint8_t, std::uint32_t>;

template <typename Word>
void mark_runs(std::span<const SplitRun<Word>> runs, int shift, Marks* room) {
    auto* const marks = reinterpret_cast<Mark<Word>*>(room);
    for (const SplitRun<Word>& run : runs) {
        const Word* const small = run.small;
        const Word* const large = run.large + shift;
        if constexpr (sizeof(Word) == 2) {
            HWY_UNROLL(8)
            for (int i = 0; i < run_length; i += 4)
                mark_four(marks, load_four(small + i) ^ load_four(large + i));
        } else {
            constexpr hn::CappedTag<Word, 16> words;
            alignas(64) std::array<Word, run_length> xors;
            for (std::size_t i = 0; i < run_length; i += hn::MaxLanes(words))
                hn::Store(hn::Xor(hn::LoadU(words, small + i), hn::LoadU(words, large + i)), words, &xors[i]);
            HWY_UNROLL(16)
            for (const Word value : xors) marks[value] = 1;
        }
    }
}

constexpr int team = GRUNDY_VBMI ? 8 : 4;

template <typename Word>
void mark_parts(std::span<const Part> parts, const Word* rest, Marks* room, std::ptrdiff_t stride) {
    auto* const marks = reinterpret_cast<Mark<Word>*>(room);
    if constexpr (sizeof(Mark<Word>) == 1) stride *= sizeof(Marks);
    for (const Part part : parts) {
        const Word* const others = rest - part.heap;
        HWY_UNROLL(4)
        for (int i = 0; i < team; i += 4) {
            if constexpr (sizeof(Word) == 2)
                mark_four(marks + i * stride, load_four(others + i) ^ part.value * 0x0001000100010001ULL,
                          stride);
            else
                for (int j = i; j < i + 4; ++j) marks[j * stride + (part.value ^ others[j])] = 1;
        }
    }
}

template <typename Word>
void collect(Marks* room, std::span<SetWord> missing) {
    constexpr hn::CappedTag<Mark<Word>, 64> tag;
    auto* marks = reinterpret_cast<Mark<Word>*>(room);
    for (SetWord& word : missing) {
        word &= zeros_among(marks);
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < 64; i += hn::MaxLanes(tag)) hn::StoreU(hn::Zero(tag), tag, marks + i);
        marks += 64;
    }
}

void intersect(SetWord* into, std::span<const SetWord> other) {
    constexpr hn::CappedTag<SetWord, 8> tag;
    std::size_t i = 0;
    for (; i + hn::MaxLanes(tag) <= other.size(); i += hn::MaxLanes(tag))
        hn::StoreU(hn::And(hn::LoadU(tag, into + i), hn::LoadU(tag, &other[i])), tag, into + i);
    for (; i < other.size(); ++i) into[i] &= other[i];
}

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
#include "heap/kernel/filter_loops.hpp"
#else
constexpr auto sift = nullptr;
constexpr auto sift_cost = nullptr;
constexpr double hit_cost = 0;
double sweep_cost(unsigned /*limit*/) {
    return 1;
}
#endif

template <typename Word>
constexpr SplitOps<Word> marking_ops = {
    find_xor<Word>, copy_reversed<Word>, mark_runs<Word>, mark_parts<Word>, team, collect<Word>, intersect};

}  // namespace

const SplitOps<std::uint16_t>* ops_of_16_bits() {
    static constexpr auto ops = [] {
        SplitOps<std::uint16_t> all = marking_ops<std::uint16_t>;
        all.sift = sift;
        all.sift_cost = sift_cost;
        all.sweep_cost = sweep_cost;
        all.hit_cost = hit_cost;
        return all;
    }();
    return &ops;
}

const SplitOps<std::uint32_t>* ops_of_32_bits() {
    return &marking_ops<std::uint32_t>;
}

#undef GRUNDY_VBMI

}  // namespace grundy::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::detail::kernel {

HWY_EXPORT(ops_of_16_bits);
HWY_EXPORT(ops_of_32_bits);

template <>
const SplitOps<std::uint16_t>& split_ops() {
    return *HWY_DYNAMIC_DISPATCH(ops_of_16_bits)();
}

template <>
const SplitOps<std::uint32_t>& split_ops() {
    return *HWY_DYNAMIC_DISPATCH(ops_of_32_bits)();
}

}  // namespace grundy::detail::kernel
#endif
