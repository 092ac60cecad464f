#include "misere/sum_search.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace grundy::detail::misere {

namespace {

// Values below this have a bit in `Bounds::excluded`; larger ones are excluded in ascending order.
constexpr Nimber small_values = 32;
constexpr Nimber largest_searched_heap = 16;

Nimber take_largest_heap(MixedSum& sum) {
    if (sum.heaps.empty()) return 0;
    std::iter_swap(std::max_element(sum.heaps.begin(), sum.heaps.end()), sum.heaps.end() - 1);
    const Nimber largest = sum.heaps.back();
    sum.heaps.pop_back();
    return largest;
}

}  // namespace

bool has_large_heap(const MixedSum& sum) {
    return std::any_of(sum.heaps.begin(), sum.heaps.end(),
                       [](Nimber heap) { return heap > largest_searched_heap; });
}

SumSearch::SumSearch(PositionGraph& graph, Forms& forms, PositionForms& position_forms, Budget& budget,
                     std::optional<std::size_t> most_options)
    : graph_(graph),
      forms_(forms),
      position_forms_(position_forms),
      budget_(budget),
      most_options_(most_options),
      sums_(budget, sizeof(Bounds)) {}

SumSearch::Item SumSearch::item_of(Node node) {
    if (node >= nodes_.size()) nodes_.resize(graph_.size());
    NodeRecord& known = nodes_[node];
    if (known.item != no_id) return known.item;
    if (most_options_ && !position_forms_.knows(node)) {
        known.option_count =
            static_cast<std::uint32_t>(std::min<std::size_t>(graph_.count_options(node), no_id));
        if (known.option_count > *most_options_) return known.item = node | open_bit;
    }
    return known.item = position_forms_.form(node);
}

void SumSearch::list_open_options(Node node) {
    if (nodes_[node].first_option != no_options) return;
    SumList options;
    graph_.list_options(node, options);
    for (const Node part : options.numbers()) std::ignore = item_of(part);
    hold_more(held_, budget_, options.bytes());
    nodes_[node].first_option = open_options_.size();
    nodes_[node].option_count = static_cast<std::uint32_t>(options.size());
    std::vector<Item> items;
    for (std::size_t i = 0; i < options.size(); ++i) {
        items.clear();
        for (const Node part : options[i]) items.push_back(nodes_[part].item);
        open_options_.push_back(items);
    }
}

// Since *1 + *1 = 0, every *1 that can be split off a part joins the heap beside the sum. That heap
// is the largest one.
SumSearch::Couple SumSearch::reduce(std::vector<Item>& items, Nimber beside) {
    budget_.tick(12 + (3 * std::uint64_t{items.size()}));
    std::uint64_t weight = 0;
    std::size_t kept = 0;
    for (Item item : items) {
        if ((item & open_bit) != 0) {
            weight += 4 * std::uint64_t{nodes_[item ^ open_bit].option_count};
        } else if (forms_.is_nim_heap(item)) {
            const Nimber heap = forms_.height(item);
            const Nimber smaller = std::min(heap, beside) & ~Nimber{1};
            beside = (std::max(heap, beside) & ~Nimber{1}) | ((heap ^ beside) & 1);
            item = forms_.nim_heap(smaller);
        } else if (items.size() > 1) {
            const Form other = forms_.add(item, star_form);
            if (forms_.height(other) < forms_.height(item)) {
                item = other;
                beside ^= 1;
            }
        }
        if ((item & open_bit) == 0) weight += 3 * std::uint64_t{forms_.height(item)};
        if (item != zero_form) items[kept++] = item;
    }
    items.resize(kept);
    const Id sum = intern(items);
    weight += 2 * std::min(beside, small_values);
    return {.sum = sum,
            .weight = static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, no_id)),
            .beside = beside};
}

Id SumSearch::intern(std::vector<Item>& items) {
    std::sort(items.begin(), items.end());
    const Id sum = sums_.intern(items);
    if (sum == bounds_.size()) bounds_.push_back(first_bounds(items));
    return sum;
}

SumSearch::Bounds SumSearch::first_bounds(std::span<const Item> items) const {
    if (!items.empty() && (items.back() & open_bit) != 0) return {};
    if (items.size() == 1) return {.least = forms_.values(items[0]).misere, .exact = true};
    MisereNim like;
    for (const Item item : items) {
        if (!forms_.is_tame(item)) return {};
        like.add(nim_position(forms_.values(item)));
    }
    return {.least = static_cast<std::uint32_t>(like.value()), .exact = true};
}

SumSearch::Verdict SumSearch::verdict(const Couple& couple) const {
    const Bounds& bounds = bounds_[couple.sum];
    if (bounds.exact) return couple.beside == bounds.least ? Verdict::lost : Verdict::won;
    const bool excluded = couple.beside < small_values && ((bounds.excluded >> couple.beside) & 1) != 0;
    return excluded || couple.beside < bounds.least ? Verdict::won : Verdict::unknown;
}

void SumSearch::record(const Couple& couple, Verdict found) {
    Bounds& bounds = bounds_[couple.sum];
    if (found == Verdict::lost) {
        bounds = {.least = static_cast<std::uint32_t>(couple.beside), .exact = true};
        return;
    }
    if (couple.beside < small_values) bounds.excluded |= std::uint32_t{1} << couple.beside;
    if (couple.beside == bounds.least) ++bounds.least;
    while (bounds.least < small_values && ((bounds.excluded >> bounds.least) & 1) != 0) ++bounds.least;
}

// Appends the moves in the sum whose outcome is open, the lightest last. Returns true, early, at a move
// that is known to win.
bool SumSearch::expand(const Couple& couple, std::vector<Couple>& children) {
    const std::vector<Item> items(sums_[couple.sum].begin(), sums_[couple.sum].end());
    const auto first_child = static_cast<std::ptrdiff_t>(children.size());
    std::vector<Item> after;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0 && items[i] == items[i - 1]) continue;
        const bool open = (items[i] & open_bit) != 0;
        const Id moved = items[i] & ~open_bit;
        if (open) list_open_options(moved);
        const std::size_t count = open ? nodes_[moved].option_count : forms_.options(moved).size();
        for (std::size_t option = 0; option < count; ++option) {
            const auto left = open ? open_options_[nodes_[moved].first_option + option]
                                   : forms_.options(moved).subspan(option, 1);
            after = items;
            after.erase(after.begin() + static_cast<std::ptrdiff_t>(i));
            after.insert(after.end(), left.begin(), left.end());
            const Couple child = reduce(after, couple.beside);
            if (verdict(child) == Verdict::lost) return true;
            if (verdict(child) == Verdict::unknown) children.push_back(child);
        }
    }
    std::sort(children.begin() + first_child, children.end(), [](const Couple& a, const Couple& b) {
        return a.weight != b.weight ? a.weight > b.weight : a.sum > b.sum;
    });
    return false;
}

// A move in the heap beside the sum whose outcome is open.
std::optional<SumSearch::Couple> SumSearch::open_smaller_heap(const Couple& couple) const {
    const Nimber least = bounds_[couple.sum].least;
    if (least >= couple.beside) return std::nullopt;
    return Couple{.sum = couple.sum, .beside = least};
}

bool SumSearch::search(const Couple& root) {
    Holding held;
    std::vector<Frame> path{{.couple = root}};
    std::vector<Couple> children;
    while (!path.empty()) {
        budget_.tick(2);
        Frame& frame = path.back();
        const Couple couple = frame.couple;
        if (verdict(couple) != Verdict::unknown) {
            children.resize(frame.first_child);
            path.pop_back();
            continue;
        }
        std::optional<Couple> next = open_smaller_heap(couple);
        if (!frame.expanded && (couple.beside < small_values || !next)) {
            frame.expanded = true;
            if (expand(couple, children)) record(couple, Verdict::won);
            hold_at_least(held, budget_,
                          2 * ((children.size() * sizeof(Couple)) + (path.size() * sizeof(Frame))));
            continue;
        }
        while (children.size() > frame.first_child && verdict(children.back()) == Verdict::won)
            children.pop_back();
        if (children.size() > frame.first_child) next = children.back();
        if (!next)
            record(couple, Verdict::lost);
        else if (verdict(*next) == Verdict::lost)
            record(couple, Verdict::won);
        else
            path.push_back({.couple = *next, .first_child = children.size()});
    }
    return verdict(root) == Verdict::lost;
}

Nimber SumSearch::value_of(Id sum) {
    while (!bounds_[sum].exact) std::ignore = search({.sum = sum, .beside = bounds_[sum].least});
    return bounds_[sum].least;
}

Nimber SumSearch::value_beside_large_heap(const MixedSum& sum, Nimber heap) {
    Form form = position_forms_.form_of_sum(sum.nodes);
    for (const Nimber other : sum.heaps) form = forms_.add(form, forms_.nim_heap(other));
    auto row = rows_.find(form);
    if (row == rows_.end()) row = rows_.try_emplace(form, forms_.followers(form), budget_).first;
    return row->second.value(heap);
}

SumSearch::Couple SumSearch::couple_of(const MixedSum& sum) {
    std::vector<Item> items;
    items.reserve(sum.nodes.size() + sum.heaps.size());
    for (const Node node : sum.nodes) items.push_back(item_of(node));
    for (const Nimber heap : sum.heaps) items.push_back(forms_.nim_heap(heap));
    return reduce(items, 0);
}

bool SumSearch::loses(MixedSum sum) {
    if (!has_large_heap(sum)) return search(couple_of(sum));
    const Nimber largest = take_largest_heap(sum);
    return value(std::move(sum)) == largest;
}

Nimber SumSearch::value(MixedSum sum) {
    if (has_large_heap(sum)) {
        const Nimber largest = take_largest_heap(sum);
        return value_beside_large_heap(sum, largest);
    }
    // The heap beside goes back into the sum, but for a *1, which only flips the value's last bit.
    const Couple couple = couple_of(sum);
    std::vector<Item> items(sums_[couple.sum].begin(), sums_[couple.sum].end());
    if (couple.beside > 1) items.push_back(forms_.nim_heap(couple.beside & ~Nimber{1}));
    return value_of(intern(items)) ^ (couple.beside & 1);
}

}  // namespace grundy::detail::misere
