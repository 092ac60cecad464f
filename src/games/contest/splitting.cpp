// The splitting game. A move touches no other bean, so each bean is a game of its own. Its value depends on
// its depth d, the number of bottles after its own: g(d) = mex { g(a) xor g(b) : a, b < d }.
//
// Call a number odious if it has an odd count of 1 bits, and evil otherwise. Then g(0) = 0, and g(d) is the
// d-th odious number v: 1, 2, 4, 7, 8, ... By induction, the options include each smaller odious number (take
// b = 0). They include each evil e < v: for e = 0 take a = b; otherwise flipping the top bit of e gives an
// odious number below e, and that bit alone is another. And v is no option, since the xor of two odious
// numbers is evil.
//
// A winning move needs a bean to move. The usual solution does not check that, and fails on 0 0 0 1 0.
#include "games/contest/splitting.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/fail.hpp"
#include "game/layout.hpp"
#include "games/move_listing.hpp"
#include "games/odious.hpp"
#include "games/registry.hpp"

namespace grundy::detail {

namespace {

constexpr Theorem splitting_theorem = {
    .credit =
        "each bean is a game of its own, whose value, from the last bottle back, is 0 and then each number "
        "with an odd count of 1 bits",
    .cpp = R"(Int value = 0, bean = 0;
for (size_t bottle = numbers.size(); bottle-- > 0;) {
    if (numbers[bottle] % 2 == 1) value ^= bean;
    for (int parity = 0; parity == 0;)
        for (Int bits = ++bean; bits > 0; bits /= 2) parity ^= bits % 2;
}
return value;)",
    .python = R"(value = bean = 0
for beans in reversed(numbers):
    if beans % 2 == 1:
        value ^= bean
    bean += 1
    while bin(bean).count("1") % 2 == 0:
        bean += 1
return value)"};

bool is_odious(Nimber value) {
    return std::popcount(value) % 2 == 1;
}

Nimber bean_value(std::uint64_t depth) {
    return depth == 0 ? 0 : odious(depth - 1);
}

// The depth whose beans have this value, if there is one.
std::optional<std::uint64_t> bean_depth(Nimber value) {
    if (value == 0) return 0;
    return is_odious(value) ? std::optional(value / 2 + 1) : std::nullopt;
}

Nimber bottles_value(std::span<const std::int64_t> beans) {
    Nimber value = 0;
    for (std::size_t i = 0; i < beans.size(); ++i)
        if (beans[i] % 2 == 1) value ^= bean_value(beans.size() - 1 - i);
    return value;
}

// How many unordered pairs of depths below `depth` have values whose xor is `wanted`.
std::uint64_t count_depth_pairs(std::uint64_t depth, Nimber wanted) {
    if (wanted == 0 || depth == 0) return depth;
    if (is_odious(wanted)) return *bean_depth(wanted) < depth ? 1 : 0;
    // Two odious numbers whose halves differ by wanted / 2. The larger half has its top bit.
    return count_with_bit(depth - 1, std::bit_floor(wanted / 2));
}

// The moves that change the value by `change`, bottle by bottle.
struct BeanMoves {
    std::span<const std::int64_t> beans;
    Nimber change;

    std::uint64_t depth(std::uint64_t bottle) const { return beans.size() - 1 - bottle; }

    std::uint64_t count_from(std::size_t from) const {
        return beans[from] == 0 ? 0 : count_depth_pairs(depth(from), change ^ bean_value(depth(from)));
    }

    std::optional<BeanMove> complete(std::size_t from, std::size_t first) const {
        const auto other = bean_depth(change ^ bean_value(depth(from)) ^ bean_value(depth(first)));
        if (!other || *other > depth(first)) return std::nullopt;
        return BeanMove{from, first, static_cast<std::size_t>(depth(*other))};
    }
};

Option after_bean_move(Position beans, const BeanMove& move) {
    --beans[move.from];
    for (const std::size_t bottle : {move.first, move.second}) {
        if (beans[bottle] == std::numeric_limits<std::int64_t>::max())
            fail_limit("bottle {} would hold more than 2^63-1 beans", bottle);
        ++beans[bottle];
    }
    return {std::move(beans)};
}

// The bottle that gives a bean, and the two that gain one.
std::vector<int> bottles_of_move(const Position& from, const Option& to) {
    std::vector<int> bottles;
    for (std::size_t i = 0; i < from.size(); ++i)
        bottles.insert(bottles.end(), std::abs(as_cell(to[0][i] - from[i])), static_cast<int>(i));
    return bottles;
}

class BottlesLayout final : public Layout {
public:
    using Layout::Layout;

    void paint(const Position& beans, std::int64_t /*offset*/, std::span<LayoutCell> cells) const override {
        for (std::size_t i = 0; i < beans.size(); ++i) cells[i].beans = beans[i];
    }

    std::vector<Gesture> gestures(const Position& from, std::int64_t /*offset*/,
                                  const Option& to) const override {
        const std::vector<int> bottles = bottles_of_move(from, to);
        if (bottles[1] == bottles[2]) return {{bottles, to}};
        return {{bottles, to}, {{bottles[0], bottles[2], bottles[1]}, to}};
    }
};

std::unique_ptr<Layout> lay_out_bottles(const Position& beans) {
    return board_layout<BottlesLayout>(
        "bottles",
        "Pick the bottle that gives a bean, then two later ones (or one twice) that each gain one.", 1,
        std::ssize(beans));
}

class Splitting final : public Ruleset {
public:
    std::string name() const override { return "splitting"; }
    Traits describe() const override {
        return {.shape = {Shape::Kind::tuple, 0, "0,0,0,1,0"},
                .theorem = splitting_theorem,
                .layout = lay_out_bottles};
    }

    std::string label(const Position& from, const Option& to) const override {
        const std::vector<int> bottles = bottles_of_move(from, to);
        return fmt::format("bottle {} to {} and {}", bottles[0], bottles[1], bottles[2]);
    }

    std::string explain(const Position& /*position*/, Budget& /*budget*/) override {
        return "Each bean is a game of its own: from the last bottle back, its value is 0, 1, 2, 4, 7, 8, "
               "11, ...; two beans in one bottle cancel.";
    }

    void for_each_option(const Position& beans, Budget& budget, const OptionVisitor& visit) override {
        for (std::size_t from = 0; from < beans.size(); ++from)
            for (std::size_t first = from + 1; first < beans.size() && beans[from] > 0; ++first)
                for (std::size_t second = first; second < beans.size(); ++second) {
                    budget.tick(beans.size());
                    visit(after_bean_move(beans, {from, first, second}));
                }
    }

    Evaluation evaluate(const Position& beans, Budget& /*budget*/) override {
        return {bottles_value(beans), Basis::theorem};
    }

    MoveList moves_to(const Position& beans, Nimber target, std::size_t limit, Budget& budget) override {
        const BeanMoves moves{beans, bottles_value(beans) ^ target};
        MoveListing listing(limit, beans.size(), budget);
        std::uint64_t count = 0;
        for (std::size_t from = 0; from < beans.size(); ++from) {
            const std::uint64_t here = moves.count_from(from);
            count += here;
            // The later a bean lands, the smaller the tuple.
            for (std::size_t first = beans.size() - 1; here > 0 && first > from && !listing.is_full();
                 --first) {
                budget.tick();
                if (const auto move = moves.complete(from, first))
                    listing.add([&] { return after_bean_move(beans, *move); });
            }
        }
        return {count, listing.finish().options};
    }
};

}  // namespace

WinningBeanMoves winning_bean_moves(std::span<const std::int64_t> beans) {
    const BeanMoves moves{beans, bottles_value(beans)};
    WinningBeanMoves found;
    for (std::size_t from = 0; from < beans.size(); ++from) {
        found.count += moves.count_from(from);
        for (std::size_t first = from + 1; found.count > 0 && !found.least; ++first)
            found.least = moves.complete(from, first);
    }
    return found;
}

void list_splitting(GameList& games) {
    games.push_back(
        {.info = {.name = "splitting",
                  .aliases = {"hnoi2007", "bzoj1188"},
                  .rules =
                      "Take a bean from bottle i, and add one each to bottles j and k, where i < j <= k.",
                  .example = "splitting 1,0,1,5000"},
         .make = construct<Splitting>,
         .samples = {"splitting 1,0,0,0,0 0,2,1,0 3,"},
         .absurd = {"splitting 1e18,1,1e18,1,0", "splitting {#,*50000}"}});
}

}  // namespace grundy::detail
