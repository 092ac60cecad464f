#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "grundy/detail/evaluate/search_table.hpp"

namespace grundy::detail {

/// For the question "is the value of P n?": the work that each answer is thought to need. 0 is a proof.
struct ProofNumbers {
    static constexpr std::uint64_t most = std::uint64_t{1} << 48;
    /// Of the answer that is false, and as a bound, none.
    static constexpr std::uint64_t endless = std::uint64_t{1} << 62;

    std::uint64_t yes = endless;
    std::uint64_t no = endless;

    [[nodiscard]] static ProofNumbers proven(bool is_yes) {
        return {is_yes ? 0 : endless, is_yes ? endless : 0};
    }
    [[nodiscard]] std::uint64_t least() const { return std::min(yes, no); }

    /// For a question that has had no work. The weights were fitted on Sprouts with 12 to 23 spots.
    [[nodiscard]] static ProofNumbers guess(std::uint32_t difficulty, Knowledge known, Nimber question) {
        // In hundredths of a doubling, as the difficulty is.
        constexpr std::int64_t base_of_yes = 570;
        constexpr std::int64_t base_of_no = 600;
        constexpr std::int64_t cost_of_lower_value = 40;
        constexpr std::int64_t gain_of_non_value = 70;
        const std::uint64_t lower = (std::uint64_t{1} << std::min(question, Knowledge::set_size)) - 1;
        const std::int64_t yes = base_of_yes + (difficulty / 4) +
                                 (cost_of_lower_value * std::popcount(lower & ~known.non_values())) -
                                 (gain_of_non_value * std::popcount(known.non_values()));
        return {.yes = power_of_two(yes), .no = power_of_two(base_of_no + (difficulty / 8))};
    }

private:
    // With straight lines between the whole powers, so that it is the same on every machine.
    static std::uint64_t power_of_two(std::int64_t hundredths) {
        const auto exponent = static_cast<unsigned>(std::clamp<std::int64_t>(hundredths, 0, 4700));
        return (std::uint64_t{100 + (exponent % 100)} << (exponent / 100)) / 100;
    }
};

/// The numbers of open questions. They only order the work, so this table may round, forget and mistake them.
/// A slot is `| 32: the high bits of the hash | 16: yes | 16: no |`, and a question has one of four slots.
class ProofTable {
public:
    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[bucket(hash)]); }

    [[nodiscard]] std::optional<ProofNumbers> find(std::uint64_t hash) const {
        for (std::size_t first = bucket(hash), index = first; index < first + ways; ++index) {
            const std::uint64_t slot = slots_[index].load(std::memory_order_relaxed);
            if (slot >> 32 == hash >> 32 && slot != 0) return ProofNumbers{unpack(slot >> 16), unpack(slot)};
        }
        return std::nullopt;
    }

    void store(std::uint64_t hash, ProofNumbers numbers) {
        put((hash >> 32 << 32) | (pack(numbers.yes) << 16) | pack(numbers.no));
    }

    void erase(std::uint64_t hash) {
        for (std::size_t first = bucket(hash), index = first; index < first + ways; ++index)
            if (slots_[index].load(std::memory_order_relaxed) >> 32 == hash >> 32)
                slots_[index].store(0, std::memory_order_relaxed);
    }

    [[nodiscard]] std::uint64_t bytes() const { return slots_.size() * sizeof(Slot); }

    /// Whether it has lately had to forget.
    [[nodiscard]] bool is_crowded() const {
        return forgotten_.load(std::memory_order_relaxed) > slots_.size() / 128;
    }

    /// A table that does not fit in this job is emptied.
    void allow(const Budget& budget) {
        if (slots_.size() > least_slots && fits(bytes(), budget)) return;
        if (slots_.size() != least_slots) slots_ = std::vector<Slot>(least_slots);
        held_.release();
    }

    /// Grows if memory allows. No other thread may be here.
    void make_room(const Budget& budget) {
        if (slots_.size() < most_slots && fits(5 * bytes(), budget)) {
            for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size())))
                if (slot != 0) put(slot);
            held_.resize(budget, static_cast<double>(bytes()), "the proof numbers of this search");
        }
        forgotten_ = 0;
    }

private:
    using Slot = std::atomic<std::uint64_t>;

    static constexpr std::size_t ways = 4;
    static constexpr std::size_t least_slots = 4096;
    static constexpr std::size_t most_slots = std::size_t{1} << 26;
    static constexpr std::uint64_t share_of_memory = 8;
    static constexpr unsigned digits = 10;

    // Six bits of exponent, and ten of digits. The order is kept.
    static std::uint64_t pack(std::uint64_t number) {
        const auto shift = static_cast<unsigned>(std::bit_width(number >> digits));
        return (std::uint64_t{shift} << digits) | (number >> shift);
    }
    static std::uint64_t unpack(std::uint64_t bits) {
        return (bits % (1U << digits)) << ((bits & 0xFFFF) >> digits);
    }

    bool fits(std::uint64_t size, const Budget& budget) {
        return size <= budget.memory() / share_of_memory &&
               held_.try_resize(budget, static_cast<double>(size));
    }

    [[nodiscard]] std::size_t bucket(std::uint64_t hash) const {
        return ways * static_cast<std::size_t>(((hash >> 32) * (slots_.size() / ways)) >> 32);
    }

    // The question with the least numbers has had the least work, and makes way.
    void put(std::uint64_t fresh) {
        const auto work = [](std::uint64_t slot) { return ((slot >> 16) & 0xFFFF) + (slot & 0xFFFF); };
        std::size_t victim = 0;
        std::uint64_t least = ProofNumbers::endless;
        for (std::size_t first = bucket(fresh), index = first; index < first + ways; ++index) {
            const std::uint64_t slot = slots_[index].load(std::memory_order_relaxed);
            if (slot >> 32 == fresh >> 32) return slots_[index].store(fresh, std::memory_order_relaxed);
            if (work(slot) >= least) continue;
            least = work(slot);
            victim = index;
        }
        if (least != 0) ++forgotten_;
        slots_[victim].store(fresh, std::memory_order_relaxed);
    }

    std::vector<Slot> slots_;
    Holding held_;
    alignas(64) std::atomic<std::size_t> forgotten_ = 0;
};

}  // namespace grundy::detail
