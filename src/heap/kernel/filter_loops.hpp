// The filter, which finds the splits whose xor is in a set. This is a part of split_ops_simd.cpp, which
// includes it once for each instruction set.
//
// A tile holds each value as two bytes, in such a way that the bytes of an xor are the xors of the bytes.

constexpr hn::CappedTag<std::uint8_t, 64> bytes;
constexpr hn::Repartition<std::uint16_t, decltype(bytes)> words;
constexpr std::ptrdiff_t byte_lanes = hn::MaxLanes(bytes);
constexpr std::size_t masks_per_run = run_length / 64;
using Bytes = hn::Vec<decltype(bytes)>;
using Words = hn::Vec<decltype(words)>;
using TileRuns = std::span<const Tile::Run>;

// A bit for each split of a tile that passed the filter.
struct alignas(64) Hits {
    std::array<std::uint64_t, 64> masks;
    static_assert(Tile::max_runs * masks_per_run == 64);

    // A bit for each mask that has any.
    [[nodiscard]] HWY_INLINE std::uint64_t met(TileRuns runs) const {
        return ~zeros_among(masks.data()) & ~0ULL >> (64 - runs.size() * masks_per_run);
    }
};

// Byte `half` of the xors from split `at` of a run, for the rest `shift`.
HWY_INLINE Bytes xors_of(const Tile::Run& run, int half, std::ptrdiff_t at, std::ptrdiff_t shift) {
    return hn::Xor(hn::Load(bytes, &run.small[half][at]), hn::LoadU(bytes, &run.large[half][at + shift]));
}

#if GRUNDY_VBMI

// The set itself is the table: two `vpermi2b` look up 64 bytes in a *page* of 2,048 values.
//
//     value  0 p p p p b b b b b b b b i i i        low   b b b b b b b b     the byte in the page
//                                                   high  0 p p p p i i i     the page, and the bit
constexpr unsigned page_size = set_unit;

HWY_INLINE void store_bytes(Words first, Words second, std::uint8_t* low, std::uint8_t* high) {
    const auto pack = [&](const auto& bits) HWY_ATTR {
        return hn::ConcatEven(bytes, hn::BitCast(bytes, bits(second)), hn::BitCast(bytes, bits(first)));
    };
    hn::StoreU(pack([](Words values) HWY_ATTR { return hn::ShiftRight<3>(values); }), bytes, low);
    hn::StoreU(pack([](Words values) HWY_ATTR {
                   return hn::IfVecThenElse(hn::Set(words, 7), values, hn::ShiftRight<8>(values));
               }),
               bytes, high);
}

// One page of the set of one rest.
struct Page {
    std::uint8_t* bits;
    int shift;
    std::uint8_t high;
};

// Pages that are filtered together share the loads of the small parts, which would otherwise set the pace.
constexpr std::size_t pages_at_once = 4;

template <unsigned Bound>
void filter_pages(TileRuns runs, const Page* pages, Hits* hits) {
    __m512i tables[pages_at_once][4];  // NOLINT(modernize-avoid-c-arrays)
    Bytes own_high[pages_at_once];     // NOLINT(modernize-avoid-c-arrays)
    std::array<std::ptrdiff_t, pages_at_once> shifts{};
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < pages_at_once; ++i) {
        HWY_UNROLL(4)
        for (std::size_t k = 0; k < 4; ++k) tables[i][k] = _mm512_loadu_si512(pages[i].bits + 64 * k);
        own_high[i] = hn::Set(bytes, pages[i].high);
        shifts[i] = pages[i].shift;
    }
    const __m512i bit_of = _mm512_maskz_set1_epi64(1, static_cast<std::int64_t>(0x8040201008040201));
    std::size_t index = 0;
    for (const Tile::Run& run : runs) {
        HWY_UNROLL(4)
        for (std::ptrdiff_t at = 0; at < run_length; at += 64, ++index) {
            Bytes small_low = hn::Load(bytes, &run.small[0][at]);
            Bytes small_high = hn::Load(bytes, &run.small[1][at]);
            asm("" : "+v"(small_low.raw), "+v"(small_high.raw));  // or g++ loads them for each use
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < pages_at_once; ++i) {
                const __m512i low = hn::Xor(small_low, hn::LoadU(bytes, &run.large[0][at + shifts[i]])).raw;
                const __m512i high = _mm512_ternarylogic_epi64(
                    _mm512_loadu_si512(&run.large[1][at + shifts[i]]), small_high.raw, own_high[i].raw, 0x96);
                __m512i found = _mm512_permutex2var_epi8(tables[i][0], low, tables[i][1]);
                if constexpr (Bound > page_size / 2)
                    found = _mm512_mask_blend_epi8(_mm512_movepi8_mask(low), found,
                                                   _mm512_permutex2var_epi8(tables[i][2], low, tables[i][3]));
                // This is 0 in other pages.
                const __m512i bit = Bound > 8 * page_size
                                        ? _mm512_permutex2var_epi8(bit_of, high, _mm512_setzero_si512())
                                        : _mm512_maskz_permutexvar_epi8(~0ULL, high, bit_of);
                hits[i].masks[index] = _mm512_test_epi8_mask(found, bit);
            }
        }
    }
}

// Packs the hits together, and then clears their bits.
std::size_t strike_hits(TileRuns runs, const Page& page, const Hits& hits) {
    constexpr std::size_t step = 8;
    std::array<std::uint8_t, Tile::max_runs * run_length + 64> lows;
    std::array<std::uint8_t, Tile::max_runs * run_length + 64> kept;
    const __m512i other_bits = _mm512_set1_epi64(0x7FBFDFEFF7FBFDFE);
    std::size_t count = 0;
    for (std::uint64_t rest = hits.met(runs); rest != 0; rest &= rest - 1) {
        const std::size_t index = std::countr_zero(rest);
        const Tile::Run& run = runs[index / masks_per_run];
        const auto at = static_cast<std::ptrdiff_t>(index % masks_per_run * 64);
        const __mmask64 mask = hits.masks[index];
        const __m512i low = xors_of(run, 0, at, page.shift).raw;
        const __m512i keep = _mm512_shuffle_epi8(other_bits, xors_of(run, 1, at, page.shift).raw);
        _mm512_storeu_si512(&lows[count], _mm512_mask_compress_epi8(low, mask, low));
        _mm512_storeu_si512(&kept[count], _mm512_mask_compress_epi8(keep, mask, keep));
        count += std::popcount(mask);
    }
    // Whole steps are easier to predict.
    std::memset(&lows[count], 0, step);
    std::memset(&kept[count], 255, step);
    std::uint8_t* const bits = page.bits;
    for (std::size_t first = 0; first <= count; first += step) {
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < step; ++i) bits[lows[first + i]] &= kept[first + i];
    }
    return count;
}

std::size_t filter(TileRuns runs, std::span<SiftedSet> sets, unsigned limit, bool lowest_first) {
    std::array<Page, std::size_t{batch_size} * (Tile::max_bound / page_size) + pages_at_once> pages;
    std::size_t count = 0;
    for (SiftedSet& set : sets) {
        const std::size_t before = count;
        for (set.frontier = 0; set.frontier < limit && (!lowest_first || count == before);
             set.frontier += page_size) {
            SetWord* const page = set.missing + set.frontier / 64;
            __m512i any = _mm512_loadu_si512(page);
            HWY_UNROLL(3)
            for (unsigned word = 8; word < page_size / 64; word += 8) any |= _mm512_loadu_si512(page + word);
            pages[count] = {reinterpret_cast<std::uint8_t*>(page), set.shift,
                            static_cast<std::uint8_t>(set.frontier / page_size * 8)};
            count += _mm512_test_epi64_mask(any, any) != 0 ? 1 : 0;
        }
    }
    std::fill_n(&pages[count], pages_at_once, pages[0]);
    const auto filter_four = limit <= page_size / 2   ? filter_pages<page_size / 2>
                             : limit <= 8 * page_size ? filter_pages<8 * page_size>
                                                      : filter_pages<Tile::max_bound>;
    std::array<Hits, pages_at_once> hits;
    std::size_t struck = 0;
    for (std::size_t first = 0; first < count; first += pages_at_once) {
        filter_four(runs, &pages[first], hits.data());
        for (std::size_t i = 0; i < std::min(pages_at_once, count - first); ++i)
            struck += strike_hits(runs, pages[first + i], hits[i]);
    }
    return struck;
}

constexpr double hit_cost = 2.5;

double sweep_cost(unsigned limit) {
    return std::min(0.085 * std::max(limit / double{page_size}, 1.0), 1.0);
}
double sift_cost(std::span<const SetWord> missing, bool lowest_first) {
    double pages = 0;
    for (std::size_t word = 0; word < missing.size(); ++word)
        if (missing[word] != 0) ++pages, word |= page_size / 64 - 1;
    return 0.085 * (lowest_first ? 1 : pages);
}

#else

// A byte shuffle looks up only 4 bits, so the filter serves just the *groups* of 16 values that the set
// meets. Eight groups share a table for each nibble, in whose bytes each group has one bit. A value is in the
// set where the entries of its nibbles have a bit in common.
HWY_INLINE void store_bytes(Words first, Words second, std::uint8_t* low, std::uint8_t* high) {
    hn::StoreU(hn::ConcatEven(bytes, hn::BitCast(bytes, second), hn::BitCast(bytes, first)), bytes, low);
    hn::StoreU(hn::ConcatOdd(bytes, hn::BitCast(bytes, second), hn::BitCast(bytes, first)), bytes, high);
}

using Group = std::uint16_t;
using NibbleTable = std::array<std::uint8_t, 16>;
using NibbleTables = std::array<NibbleTable, 4>;

// Bit i of the index is the low bit of byte i.
constexpr auto bits_as_bytes = [] {
    std::array<std::uint64_t, 256> table{};
    for (unsigned bits = 0; bits < 256; ++bits)
        for (unsigned i = 0; i < 8; ++i) table[bits] |= std::uint64_t{bits >> i & 1} << 8 * i;
    return table;
}();

alignas(16) constexpr auto only_entry = [] {
    std::array<NibbleTable, 16> tables{};
    for (std::size_t i = 0; i < tables.size(); ++i) tables[i][i] = 1;
    return tables;
}();

void tabulate_eight(const std::uint8_t* set, std::span<const Group> groups, NibbleTables& tables) {
    constexpr hn::Full128<std::uint8_t> table;
    std::array<std::uint64_t, 2> members{};
    auto second = hn::Zero(table);
    auto third = second;
    auto fourth = second;
    for (const std::size_t group : groups) {
        members = {2 * members[0] + bits_as_bytes[set[2 * group]],
                   2 * members[1] + bits_as_bytes[set[2 * group + 1]]};
        second = hn::Or(hn::Add(second, second), hn::Load(table, only_entry[group % 16].data()));
        third = hn::Or(hn::Add(third, third), hn::Load(table, only_entry[group / 16 % 16].data()));
        fourth = hn::Or(hn::Add(fourth, fourth), hn::Load(table, only_entry[group / 256].data()));
    }
    std::memcpy(tables[0].data(), members.data(), sizeof members);
    hn::StoreU(second, table, tables[1].data());
    hn::StoreU(third, table, tables[2].data());
    hn::StoreU(fourth, table, tables[3].data());
}

// Fills tables for the lowest `most` groups of the set, and returns their number.
std::size_t tabulate(SiftedSet& set, unsigned limit, std::size_t most, NibbleTables* tables) {
    std::array<Group, Tile::max_bound / 16> listed;
    std::size_t count = 0;
    for (std::size_t first = 0; first < limit / 16 && count <= most; first += 64) {
        const Group* const groups = reinterpret_cast<const Group*>(set.missing) + first;
        for (std::uint64_t met = ~zeros_among(groups); met != 0 && count <= most; met &= met - 1)
            listed[count++] = first + std::countr_zero(met);
    }
    set.frontier = count > most ? 16 * listed[--count] : limit;
    for (std::size_t first = 0; first < count; first += 8)
        tabulate_eight(reinterpret_cast<const std::uint8_t*>(set.missing),
                       std::span(listed).subspan(first, std::min<std::size_t>(8, count - first)), *tables++);
    return (count + 7) / 8;
}

// A bit for each of the 64 splits from `first` that is in none of the tables.
template <int Nibbles, typename AllTables>
HWY_INLINE std::uint64_t stopped_by(const AllTables& all_tables, const Tile::Run& run, std::ptrdiff_t first,
                                    int shift) {
    constexpr std::ptrdiff_t count = HWY_MIN(2, 64 / byte_lanes);
    const Bytes nibble = hn::Set(bytes, 15);
    std::uint64_t stopped = 0;
    HWY_UNROLL(2)
    for (std::ptrdiff_t lane = 0; lane < 64; lane += count * byte_lanes) {
        // On Arm, g++ cannot inline a vector's constructor into that of a std::array.
        Bytes nibbles[count][4];  // NOLINT(modernize-avoid-c-arrays)
        Bytes passed[count];      // NOLINT(modernize-avoid-c-arrays)
        HWY_UNROLL(2)
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const Bytes low = xors_of(run, 0, first + lane + i * byte_lanes, shift);
            const Bytes high = xors_of(run, 1, first + lane + i * byte_lanes, shift);
            nibbles[i][0] = hn::And(low, nibble);
            nibbles[i][1] = hn::ShiftRight<4>(low);
            nibbles[i][2] = Nibbles == 3 ? high : hn::And(high, nibble);
            nibbles[i][3] = hn::ShiftRight<4>(high);
            passed[i] = hn::Zero(bytes);
        }
        HWY_UNROLL(2)
        for (const NibbleTables& tables : all_tables) {
            HWY_UNROLL(2)
            for (std::ptrdiff_t i = 0; i < count; ++i) {
                Bytes all = hn::TableLookupBytes(hn::LoadDup128(bytes, tables[0].data()), nibbles[i][0]);
                HWY_UNROLL(3)
                for (int k = 1; k < Nibbles; ++k)
                    all = hn::And(
                        all, hn::TableLookupBytes(hn::LoadDup128(bytes, tables[k].data()), nibbles[i][k]));
                passed[i] = hn::Or(passed[i], all);
            }
        }
        HWY_UNROLL(2)
        for (std::ptrdiff_t i = 0; i < count; ++i)
            stopped |= bits_of(bytes, hn::Eq(passed[i], hn::Zero(bytes))) << (lane + i * byte_lanes);
    }
    return stopped;
}

template <int Nibbles>
void filter_groups(TileRuns runs, int shift, std::span<const NibbleTables> tables, Hits& hits) {
    const auto filter_by = [&](const auto all_tables) HWY_ATTR {
        std::size_t index = 0;
        for (const Tile::Run& run : runs) {
            HWY_UNROLL(2)
            for (std::ptrdiff_t first = 0; first < run_length; first += 64)
                hits.masks[index++] = ~stopped_by<Nibbles>(all_tables, run, first, shift);
        }
    };
    // So few stay in registers.
    if (tables.size() == 1) return filter_by(std::array<NibbleTables, 1>{tables[0]});
    if (tables.size() == 2) return filter_by(std::array{tables[0], tables[1]});
    filter_by(tables);
}

// Each turn takes one hit from every mask that has any left, because a loop for each would be mispredicted.
std::size_t strike_hits(TileRuns runs, const SiftedSet& set, Hits& hits) {
    auto* const bits = reinterpret_cast<std::uint8_t*>(set.missing);
    const std::size_t shift = set.shift;
    std::size_t count = 0;
    for (std::uint64_t pending = hits.met(runs); pending != 0;)
        for (std::uint64_t rest = std::exchange(pending, 0); rest != 0; rest &= rest - 1, ++count) {
            const std::size_t index = std::countr_zero(rest);
            const std::uint64_t mask = hits.masks[index];
            const Tile::Run& run = runs[index / masks_per_run];
            const std::size_t at = index % masks_per_run * 64 + std::countr_zero(mask);
            const unsigned low = run.small[0][at] ^ run.large[0][at + shift];
            const unsigned high = run.small[1][at] ^ run.large[1][at + shift];
            hits.masks[index] = mask & (mask - 1);
            pending |= std::uint64_t{(mask & (mask - 1)) != 0} << index;
            bits[high * 32 + low / 8] &= ~(1U << low % 8);
        }
    return count;
}

constexpr std::size_t lowest_groups(std::size_t limit) {
    return 8 * (limit / 2048 + 1);
}

// Values below 4,096 have only xors below 4,096.
std::size_t filter(TileRuns runs, std::span<SiftedSet> sets, unsigned limit, bool lowest_first) {
    alignas(64) std::array<NibbleTables, Tile::max_bound / 16 / 8> tables;
    Hits hits;
    std::size_t struck = 0;
    for (SiftedSet& set : sets) {
        const std::size_t count =
            tabulate(set, limit, lowest_first ? lowest_groups(limit) : limit, tables.data());
        if (count == 0) continue;
        (limit <= 4096 ? filter_groups<3> : filter_groups<4>)(runs, set.shift, std::span(tables).first(count),
                                                              hits);
        struck += strike_hits(runs, set, hits);
    }
    return struck;
}

constexpr double hit_cost = 12;

double cost_of_groups(std::size_t groups, std::size_t limit) {
    return (3 + static_cast<double>(groups) * (limit > 4096 ? 0.4 : 0.32)) / HWY_MIN(byte_lanes, 32);
}
// A sweep meets about a third of the groups on average.
double sweep_cost(unsigned limit) {
    return std::min(cost_of_groups(limit / 16 / 3, limit), 1.0);
}
double sift_cost(std::span<const SetWord> missing, bool lowest_first) {
    const std::size_t limit = 64 * missing.size();
    if (lowest_first) return cost_of_groups(lowest_groups(limit), limit);
    std::size_t groups = 0;
    for (const SetWord word : missing)
        for (unsigned at = 0; at < 64; at += 16) groups += static_cast<Group>(word >> at) != 0 ? 1 : 0;
    return cost_of_groups(groups, limit);
}

#endif

// The last vector may overlap the one before, so that no more is read.
template <std::ptrdiff_t Count>
HWY_INLINE void load_run(const std::uint16_t* values, std::uint8_t* low, std::uint8_t* high) {
    HWY_UNROLL(5)
    for (std::ptrdiff_t i = 0; i < Count; i += byte_lanes) {
        const std::ptrdiff_t at = std::min(i, Count - byte_lanes);
        store_bytes(hn::LoadU(words, values + at), hn::LoadU(words, values + at + byte_lanes / 2), low + at,
                    high + at);
    }
}

std::size_t sift(std::span<const SplitRun<std::uint16_t>> runs, std::span<SiftedSet> sets, unsigned limit,
                 bool lowest_first, Tile& tile) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
        Tile::Run& run = tile.runs[i];
        load_run<run_length>(runs[i].small, run.small[0].data(), run.small[1].data());
        load_run<large_length>(runs[i].large, run.large[0].data(), run.large[1].data());
    }
    return filter(std::span(tile.runs).first(runs.size()), sets, limit, lowest_first);
}
