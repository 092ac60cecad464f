#pragma once

#include <algorithm>
#include <limits>

#include "core/fail.hpp"
#include "heap/moves/code_moves.hpp"
#include "heap/rulesets/coded_game.hpp"

namespace grundy::detail {

/// Taking from a to b counters: G(n) = (n mod (a + b)) / a.
///
/// Cut each round of a + b heaps into blocks of a, numbered from 0; the last may be short. A move takes at
/// least a, so it leaves its block, and at most b, so it cannot reach that block in the round before. From
/// place r of a round, in block v, the moves reach every place from r - b, which is below a, up to r - a,
/// which is in block v - 1. So they reach each lower block.
class RangeGame final : public CodedGame, Sequence {
public:
    using CodedGame::CodedGame;

    Evaluation evaluate(const Position& position, Budget& /*budget*/) override {
        return {.value = static_cast<std::uint64_t>(position[0]) % period_ / least_, .basis = Basis::theorem};
    }

    // The options are consecutive heaps, fewer than a period. They meet the heaps of one value twice at most.
    MoveList moves_to(const Position& position, Nimber target, std::size_t limit, Budget& budget) override {
        using Wide = __int128;
        const Wide lowest = std::max<Wide>(Wide{position[0]} - most_, 0);
        const Wide highest = Wide{position[0]} - least_;
        MoveList moves;
        if (target > (period_ - 1) / least_) return moves;
        for (Wide round = lowest / period_ * period_; round <= highest; round += period_) {
            const Wide start = round + Wide{target} * least_;
            const Wide first = std::max(start, lowest);
            const Wide last = std::min({start + least_ - 1, round + period_ - 1, highest});
            moves.count += std::max<Wide>(last - first + 1, 0);
            require_room_for_moves(moves.count, limit, budget);
            for (Wide heap = first; heap <= last && moves.options.size() < limit; ++heap)
                moves.options.push_back(heap_option(static_cast<std::int64_t>(heap)));
        }
        return moves;
    }

    std::string explain_value(const Position& /*position*/, Budget& /*budget*/) override {
        return fmt::format("Where a move takes from {} to {}, {}.", least_, most_, formula());
    }

    Sequence* sequence() override { return this; }
    bool open_checkpoint(const std::string& /*path*/, Budget& /*budget*/) override { return false; }

    void read(std::int64_t first, std::span<Nimber> out, Budget& /*budget*/) override {
        for (auto heap = static_cast<std::uint64_t>(first); !out.empty();) {
            const std::uint64_t place = heap % period_;
            const auto same = static_cast<std::size_t>(
                std::min<std::uint64_t>({least_ - place % least_, period_ - place, out.size()}));
            std::fill_n(out.begin(), same, place / least_);
            out = out.subspan(same);
            heap += same;
        }
    }

    Period find_period(std::optional<std::int64_t> /*limit*/, Budget& /*budget*/) override {
        if (period_ > std::numeric_limits<std::int64_t>::max())
            return {.reason = fmt::format("the period, {}, is longer than the largest heap", period_)};
        return {.status = Status::proven,
                .period = static_cast<std::int64_t>(period_),
                .reason = "the theorem on ranges of amounts: " + formula(),
                .outcome_period = static_cast<std::int64_t>(period_)};
    }

private:
    [[nodiscard]] std::string formula() const {
        return fmt::format("G(n) = (n mod {}) / {}, rounded down", period_, least_);
    }

    std::uint64_t least_ = static_cast<std::uint64_t>(code().runs()[0].first);
    std::uint64_t most_ = static_cast<std::uint64_t>(code().runs()[0].last);
    std::uint64_t period_ = least_ + most_;
};

}  // namespace grundy::detail
