// Sums by the misère quotient of all their parts together: heap games heap by heap, up to the largest
// heap or a proven period, and other parts through their canonical forms.
#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>

#include "core/fail.hpp"
#include "heap/heap_game.hpp"
#include "misere/heap_map.hpp"
#include "misere/periodic_moves.hpp"
#include "misere/presentation.hpp"
#include "misere/solve/method.hpp"

namespace grundy::detail::misere {

namespace {

class ByQuotient final : public Method {
public:
    explicit ByQuotient(Workspace& work) : work_(work), quotient_(work.budget) {}

    std::string name() const override {
        for (const HeapFamily& family : families_)
            if (!family.settled())
                return fmt::format("the quotient of {} at heap {}", quote(family.map.rules().name()),
                                   family.map.last_heap() + 1);
        return "the quotient";
    }
    double usual_steps() const override {
        return work_.has_board() ? steps_per_second / 2 : 3 * steps_per_second;
    }

    void restart() override {
        large_heap_.reset();
        taken_ = order_of_products_ = 0;
        for (HeapFamily& family : families_) family.largest = -1;
    }

    bool loses() override {
        settle();
        return large_heap_ ? value_without(*large_heap_) == large_heap_size()
                           : monoid().is_lost(product_without(none));
    }

    Nimber value() override {
        settle();
        if (large_heap_) fail_limit("it gives no value beside a large Nim heap");
        return value_without(none);
    }

    MoveList winning_moves(std::size_t index, std::size_t limit) override {
        settle();
        const Part& part = work_.parts[index];
        if (index == large_heap_)
            return part.rules->moves_to(part.position, value_without(index), limit, work_.budget);
        if (!large_heap_) return moves_to(part, monoid().lost_beside(product_without(index)), limit);

        // The move must leave the value of the large heap. Find the values of all the options.
        while (!(moves_to(part, completions(index, std::nullopt), 0).count == 0)) add_nim_heap();
        return moves_to(part, completions(index, large_heap_size()), limit);
    }

    Basis basis() const override {
        const bool by_period = std::all_of(families_.begin(), families_.end(), [](const HeapFamily& family) {
            return family.map.period().has_value();
        });
        return by_period && !families_.empty() && !has_searched_part_ ? Basis::period : Basis::computed;
    }

    std::vector<std::string> explain() override {
        settle();
        const std::vector<std::string> names = present(monoid()).names;
        std::vector<std::string> lines{
            fmt::format("Method: a misère quotient of order {}. Each part is one of its elements, a sum is "
                        "their product, and the {} elements of its P-portion are the lost sums.",
                        monoid().order(), monoid().p_count())};
        for (const HeapFamily& family : families_) lines.push_back(describe(family.map));
        for (auto& line : describe_parts(work_.parts, [&](std::size_t i) {
                 return i == large_heap_ ? "is a large Nim heap"
                                         : "is the element " + names[element(work_.parts[i])];
             }))
            lines.push_back(std::move(line));
        const Element product = product_without(none);
        lines.push_back(large_heap_
                            ? fmt::format("The other parts lose beside the Nim heap *{}, and no other.",
                                          value_without(*large_heap_))
                            : fmt::format("Their product is {}, which is {}in the P-portion.", names[product],
                                          monoid().is_lost(product) ? "" : "not "));
        return lines;
    }

private:
    static constexpr std::int64_t largest_heap_without_period = 100'000;
    static constexpr std::size_t none = ~std::size_t{0};

    struct HeapFamily {
        HeapMap map;
        std::int64_t largest = 0;

        [[nodiscard]] bool settled() const { return map.last_heap() >= largest || map.period(); }
    };

    static std::string describe(const HeapMap& map) {
        const std::string game = quote(map.rules().name());
        if (const auto period = map.period())
            return fmt::format("The heaps of {} have a proven period of {} from heap {}.", game,
                               period->period, period->preperiod);
        return fmt::format("It holds for the heaps of {} up to {}.", game, map.last_heap());
    }

    [[nodiscard]] const Monoid& monoid() const { return quotient_.monoid(); }
    Nimber large_heap_size() { return work_.nim_heaps.size(work_.parts[*large_heap_]); }

    HeapFamily* family_of(const Part& part) {
        for (HeapFamily& family : families_)
            if (&family.map.rules() == part.rules) return &family;
        return nullptr;
    }

    // The largest Nim heap stays out of the quotient: the rest loses beside it if that is its value.
    void choose_large_heap() {
        Nimber largest = 7;
        for (std::size_t i = 0; i < work_.parts.size(); ++i) {
            if (!work_.nim_heaps.covers(work_.parts[i])) continue;
            const Nimber size = work_.nim_heaps.size(work_.parts[i]);
            if (size > largest) large_heap_ = i;
            largest = std::max(largest, size);
        }
    }

    void take_part(const Part& part) {
        if (part.rules->traits().code == nullptr) {
            has_searched_part_ = true;
            const auto take_sum = [&](const Option& sum) {
                for (const Node node : work_.graph.nodes(*part.rules, sum))
                    game_of(work_.position_forms.form(node));
            };
            take_sum({part.position});
            // A winning move may be one that the canonical form has dropped.
            part.rules->for_each_option(part.position, work_.budget, take_sum);
            return;
        }
        if (part.position[0] > largest_heap_without_period &&
            !why_no_period(part.rules->traits().code).empty())
            fail_limit("it has no theorem that reaches heap {} of {}", part.position[0],
                       quote(part.rules->name()));
        HeapFamily* family = family_of(part);
        if (family == nullptr)
            family =
                &families_.emplace_back(HeapFamily{.map = HeapMap(*part.rules, quotient_, work_.budget)});
        family->largest = std::max(family->largest, part.position[0]);
    }

    Id game_of(Form form) {
        if (const auto known = games_.find(form); known != games_.end()) return known->second;
        for (const Form follower : work_.forms.followers(form).forms) {
            if (games_.contains(follower)) continue;
            SumList options;
            for (const Form option : work_.forms.options(follower))
                options.push_back({&games_.at(option), 1});
            const Id game = quotient_.add(options);
            games_.emplace(follower, game);
        }
        return games_.at(form);
    }

    // A game that makes the quotient larger may undo another's period, so go round until all hold at once.
    void settle() {
        if (taken_ == 0) choose_large_heap();
        for (; taken_ < work_.parts.size(); ++taken_)
            if (taken_ != large_heap_) take_part(work_.parts[taken_]);
        for (bool extended = true; extended;) {
            extended = false;
            for (HeapFamily& family : families_) {
                if (family.settled()) continue;
                family.map.extend();
                extended = true;
            }
        }
    }

    void add_nim_heap() {
        nim_games_.push_back(game_of(work_.forms.nim_heap(nim_games_.size())));
        settle();
    }

    Element element(Ruleset& rules, const Option& sum) {
        Element product = identity;
        for (const Node node : work_.graph.nodes(rules, sum))
            product =
                monoid().product(product, quotient_.element(games_.at(work_.position_forms.form(node))));
        return product;
    }

    Element element(const Part& part) {
        const HeapFamily* family = family_of(part);
        return family != nullptr ? family->map.element(part.position[0])
                                 : element(*part.rules, {part.position});
    }

    // Of the parts other than `left_out` and the large heap.
    Element product_without(std::size_t left_out) {
        const std::size_t count = work_.parts.size();
        if (order_of_products_ != monoid().order()) {
            order_of_products_ = 0;
            before_.assign(count + 1, identity);
            from_.assign(count + 1, identity);
            for (std::size_t i = 0; i < count; ++i) {
                work_.budget.tick();
                from_[i] = i == large_heap_ ? identity : element(work_.parts[i]);
                before_[i + 1] = monoid().product(before_[i], from_[i]);
            }
            for (std::size_t i = count; i-- > 0;) from_[i] = monoid().product(from_[i], from_[i + 1]);
            order_of_products_ = monoid().order();
        }
        return left_out == none ? from_[0] : monoid().product(before_[left_out], from_[left_out + 1]);
    }

    // The Nim heap that loses beside `x`, if it is in the quotient.
    [[nodiscard]] std::optional<Nimber> value_of(Element x) const {
        for (std::size_t heap = 0; heap < nim_games_.size(); ++heap)
            if (monoid().lost_beside(x).test(quotient_.element(nim_games_[heap]))) return heap;
        return std::nullopt;
    }

    Nimber value_without(std::size_t left_out) {
        while (!value_of(product_without(left_out))) add_nim_heap();
        return *value_of(product_without(left_out));
    }

    // The elements that, in place of one part, give the sum this value, or one that is not known yet.
    ElementSet completions(std::size_t index, std::optional<Nimber> value) {
        const Element rest = product_without(index);
        ElementSet found(monoid().order());
        for (Element x = 0; x <= monoid().last_element(); ++x)
            if (value_of(monoid().product(rest, x)) == value) found.set(x);
        return found;
    }

    MoveList moves_to(const Part& part, const ElementSet& wanted, std::size_t limit) {
        const HeapFamily* family = family_of(part);
        if (family != nullptr && part.position[0] > family->map.last_heap())
            return periodic_moves(family->map, part.position[0], wanted, limit, work_.budget);
        return select_options(*part.rules, part.position, limit, work_.budget, [&](const Option& option) {
            if (family == nullptr) return wanted.test(element(*part.rules, option));
            Element product = identity;
            for (const auto& heap : option) product = monoid().product(product, family->map.element(heap[0]));
            return wanted.test(product);
        });
    }

    Workspace& work_;
    PartialQuotient quotient_;
    std::optional<std::size_t> large_heap_;
    std::size_t taken_ = 0;  // parts
    bool has_searched_part_ = false;
    std::list<HeapFamily> families_;
    std::map<Form, Id> games_;
    std::vector<Id> nim_games_;
    std::vector<Element> before_;  // the product of the parts before each
    std::vector<Element> from_;    // and from each on
    std::size_t order_of_products_ = 0;
};

}  // namespace

std::unique_ptr<Method> by_quotient(Workspace& work) {
    return std::make_unique<ByQuotient>(work);
}

}  // namespace grundy::detail::misere
