#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "grundy/detail/evaluate/search_worker.hpp"

namespace grundy::detail {

/// The distinct options of a position whose values are still open.
template <typename Position>
struct Expansion {
    struct Part {
        Position position;
        std::uint64_t hash = 0;
        std::uint32_t difficulty = 0;
        Knowledge known{};
    };
    /// Some parts, the hardest first, and a Nim heap.
    struct Option {
        Nimber heap = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    [[nodiscard]] std::span<Part> parts_of(const Option& option) {
        return {parts.data() + option.first, option.count};
    }

    [[nodiscard]] bool rules_out(Nimber value) const {
        return Knowledge::none_of(non_values).rules_out(value);
    }
    void note_value_of_option(Nimber value) {
        if (value < Knowledge::set_size) non_values |= std::uint64_t{1} << value;
    }

    /// Turns the parts of known value into the heap.
    void fold(Option& option) {
        const auto all = parts_of(option);
        const auto end = std::remove_if(all.begin(), all.end(), [&](const Part& part) {
            option.heap ^= part.known.is_exact() ? part.known.value() : 0;
            return part.known.is_exact();
        });
        option.count = static_cast<std::uint32_t>(end - all.begin());
        if (option.count == 0) note_value_of_option(option.heap);
    }

    Position position{};
    std::uint64_t hash = 0;
    std::uint64_t non_values = 0;  ///< bit k is set if the value is not k
    std::vector<Part> parts;
    std::vector<Option> options;
    // For Expansions:
    std::uint64_t bytes = 0;
    unsigned users = 0;
    bool was_used_again = false;
};

/// One thread's expansions. A proof-number search comes back to a position many times, so the recent ones
/// stay.
template <typename Rules>
class Expansions {
public:
    using Position = typename Rules::Position;
    using Node = Expansion<Position>;
    using Part = typename Node::Part;

    Expansions(const Rules& rules, const SearchTable<Position>& table, Budget& budget,
               const std::function<void()>& poll)
        : rules_(rules),
          table_(table),
          space_(budget),
          most_bytes_(std::min(budget.memory_left() / share_of_memory / budget.threads(), most_useful_bytes)),
          list_(space_, [this, poll] {
              poll();
              return review();
          }) {}

    /// Each one that `find` or `expand` gives must be released.
    [[nodiscard]] Node* find(const Part& part) {
        Node* const node = index_.empty() ? nullptr : place_of(part.hash);
        if (node == nullptr || node->hash != part.hash || !(node->position == part.position)) return nullptr;
        ++node->users;
        node->was_used_again = true;
        return node;
    }

    /// It lacks options if one of them has the value `question`: it then `rules_out` that.
    [[nodiscard]] Node& expand(const Part& part, Nimber question) {
        Node& node = *(listed_ = &take_node());
        node.position = part.position;
        node.hash = part.hash;
        node.non_values = 0;
        node.parts.clear();
        node.options.clear();
        question_ = question;
        reviewed_ = 0;
        looked_up_.clear();
        list_.clear();
        rules_.options(part.position, list_);
        if (!review()) return node;
        keep_open_options(node);
        place_of(node.hash) = &node;
        return node;
    }

    void release(Node& node, bool is_settled) {
        if (--node.users > 0 || (!is_settled && place_of(node.hash) == &node)) return;
        forget(node);
        spare_.push_back(&node);
        ++node.users;
    }

    /// Appends a sum to the options of `node`, without pairs of equal parts. `look_up` gives the hash and the
    /// knowledge of the part with that index.
    template <typename LookUp>
    void add_option(Node& node, std::span<const Position> sum, Nimber heap, const LookUp& look_up) const {
        const auto first = static_cast<std::ptrdiff_t>(node.parts.size());
        for (std::size_t index = 0; index < sum.size(); ++index) {
            const auto [hash, known] = look_up(index);
            if (known.is_exact()) {
                heap ^= known.value();
                continue;
            }
            auto twin = node.parts.begin() + first;
            while (twin != node.parts.end() && (twin->hash != hash || !(twin->position == sum[index])))
                ++twin;
            if (twin != node.parts.end())
                node.parts.erase(twin);
            else
                node.parts.push_back({sum[index], hash, rules_.difficulty(sum[index]), known});
        }
        const auto count = static_cast<std::uint32_t>(node.parts.end() - node.parts.begin() - first);
        if (count > 1)
            std::sort(node.parts.begin() + first, node.parts.end(), [](const Part& a, const Part& b) {
                return a.difficulty != b.difficulty ? a.difficulty > b.difficulty : a.hash < b.hash;
            });
        node.options.push_back({heap, static_cast<std::uint32_t>(first), count});
    }

private:
    using Option = typename Node::Option;

    static constexpr std::uint64_t share_of_memory = 16;
    static constexpr std::uint64_t most_useful_bytes = std::uint64_t{32} << 20;

    struct LookedUp {
        std::uint64_t hash = 0;
        Knowledge known{};
    };

    Node*& place_of(std::uint64_t hash) {
        return index_[static_cast<std::size_t>(hash >> 32) & (index_.size() - 1)];
    }

    void forget(const Node& node) {
        if (place_of(node.hash) == &node) place_of(node.hash) = nullptr;
    }

    // When memory is used up, a hand goes round, and takes the first that has not been used since it last
    // came.
    Node& take_node() {
        if (!spare_.empty()) {
            Node& node = *spare_.back();
            spare_.pop_back();
            return node;
        }
        for (std::size_t step = 0; bytes_ >= most_bytes_ && step < 2 * nodes_.size(); ++step) {
            hand_ = (hand_ + 1) % nodes_.size();
            Node& node = *nodes_[hand_];
            if (node.users > 0 || std::exchange(node.was_used_again, false)) continue;
            forget(node);
            node.users = 1;
            return node;
        }
        nodes_.push_back(std::make_unique<Node>());
        if (index_.size() < 8 * nodes_.size())
            for (Node* const node :
                 std::exchange(index_, std::vector<Node*>(std::bit_ceil(16 * nodes_.size()))))
                if (node != nullptr) place_of(node->hash) = node;
        nodes_.back()->users = 1;
        return *nodes_.back();
    }

    // Looks up the new options, and returns whether the question is still open.
    bool review() {
        const auto positions = list_.all_parts();
        for (std::size_t index = looked_up_.size(); index < positions.size(); ++index) {
            looked_up_.push_back({.hash = search_hash(rules_, positions[index])});
            table_.prefetch(looked_up_.back().hash);
        }
        for (; reviewed_ < list_.size(); ++reviewed_) {
            Nimber total = list_.heap(reviewed_);
            bool is_exact = true;
            for (std::size_t index = list_.first_part(reviewed_); index < list_.first_part(reviewed_ + 1);
                 ++index) {
                const Knowledge known = looked_up_[index].known =
                    table_.find(positions[index], looked_up_[index].hash);
                total ^= known.value();
                is_exact &= known.is_exact();
            }
            if (is_exact) listed_->note_value_of_option(total);
        }
        return !listed_->rules_out(question_);
    }

    // An option that came twice would count twice in the proof numbers.
    void keep_open_options(Node& node) {
        constexpr std::uint32_t none = ~std::uint32_t{0};
        by_hash_.assign(std::bit_ceil((2 * list_.size()) + 1), none);
        for (std::size_t index = 0; index < list_.size(); ++index) {
            const LookedUp* const looked_up = looked_up_.data() + list_.first_part(index);
            add_option(node, list_.parts(index), list_.heap(index),
                       [&](std::size_t part) { return looked_up[part]; });
            const Option option = node.options.back();
            std::uint64_t hash = option.heap;
            for (const Part& part : node.parts_of(option)) hash += part.hash;
            auto at = static_cast<std::size_t>(hash & (by_hash_.size() - 1));
            while (by_hash_[at] != none && !are_equal(node, node.options[by_hash_[at]], option))
                at = (at + 1) & (by_hash_.size() - 1);
            if (option.count == 0) node.note_value_of_option(option.heap);
            if (option.count != 0 && by_hash_[at] == none) {
                by_hash_[at] = static_cast<std::uint32_t>(node.options.size() - 1);
            } else {
                node.options.pop_back();
                node.parts.resize(option.first);
            }
        }
        account(node);
    }

    static bool are_equal(Node& node, const Option& a, const Option& b) {
        const auto first = node.parts_of(a);
        return a.heap == b.heap && a.count == b.count &&
               std::equal(
                   first.begin(), first.end(), node.parts_of(b).begin(),
                   [](const Part& x, const Part& y) { return x.hash == y.hash && x.position == y.position; });
    }

    void account(Node& node) {
        // With its places in the index, and what the search keeps for each option while the node is open.
        constexpr std::uint64_t overhead = 256;
        constexpr std::uint64_t bytes_per_option = 96;
        std::uint64_t bytes = overhead + sizeof node + outside_bytes(node.position) +
                              (node.parts.capacity() * sizeof(Part)) +
                              (node.options.capacity() * bytes_per_option);
        for (const Part& part : node.parts) bytes += outside_bytes(part.position);
        bytes_ += bytes - node.bytes;
        space_.resize(std::exchange(node.bytes, bytes), bytes);
    }

    const Rules& rules_;
    const SearchTable<Position>& table_;
    OptionSpace space_;
    std::uint64_t most_bytes_;
    std::uint64_t bytes_ = 0;
    std::vector<std::unique_ptr<Node>> nodes_;
    std::vector<Node*> spare_;  ///< each counts as its own user
    std::vector<Node*> index_;  ///< by hash; of two with one place, the later
    std::size_t hand_ = 0;
    // Of the position that is being listed:
    OptionList<Position> list_;
    Node* listed_ = nullptr;
    Nimber question_ = 0;
    std::size_t reviewed_ = 0;
    std::vector<LookedUp> looked_up_;  ///< for each part in the list
    std::vector<std::uint32_t> by_hash_;
};

}  // namespace grundy::detail
