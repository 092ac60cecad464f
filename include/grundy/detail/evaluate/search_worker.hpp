// One thread of the search. It asks "is the value of P n?", which is far cheaper than a mex over the
// values of all options (Lemoine and Viennot):
//
//   - No, if one option has value n.
//   - Otherwise the value is at most n, and it is the first k for which no option has value k.
//   - An option's smaller parts get their values, and only its largest part gets a question.
//
// A value is found by asking for 0, 1, 2, ... in turn (the aspiration sets of Beling and Rogalski).
// The table keeps the set in which a value may still lie, so that no refutation is done twice.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "grundy/detail/evaluate/search_options.hpp"
#include "grundy/detail/evaluate/search_table.hpp"

namespace grundy::detail {

/// The questions that some thread is working on. A hint only: it changes the order of work, no more.
class BusyQuestions {
public:
    void enter(std::uint64_t question) { slot(question).store(question, std::memory_order_relaxed); }
    void leave(std::uint64_t question) { slot(question).store(0, std::memory_order_relaxed); }
    bool contains(std::uint64_t question) {
        return slot(question).load(std::memory_order_relaxed) == question;
    }

private:
    std::atomic<std::uint64_t>& slot(std::uint64_t question) { return slots_[question % slots_.size()]; }

    std::array<std::atomic<std::uint64_t>, 4096> slots_{};
};

/// Thrown through a worker when it should drop its work: to start again from the top, or for good.
struct SearchUnwind {
    bool start_again = false;
};

template <typename Rules>
std::uint64_t search_hash(const Rules& rules, const typename Rules::Position& position) {
    const std::uint64_t given = rules.hash(position);
    // The table takes its slot from the high bits, and its tag from the low ones.
    const std::uint64_t hash = (given ^ (given >> 32)) * hash_multiplier;
    return hash ^ (hash >> 40);
}

/// `Rules` has a `Position`, and three const members that several threads may call at once:
/// `options(position, OptionList&)`, `hash(position)`, and `difficulty(position)`, which orders the work
/// and grows by about 100 each time that the cost of a search doubles. If it has a fourth,
/// `Settled settle(position, target, Budget&)`, that gets the first try at each question.
template <typename Rules>
class SearchWorker {
public:
    using Position = typename Rules::Position;

    static constexpr std::size_t max_depth = 2000;

    /// `busy` is null for a thread that works alone. The worker unwinds after `most_polls`.
    SearchWorker(const Rules& rules, SearchTable<Position>& table, SearchRace& race, Budget& budget,
                 BusyQuestions* busy, std::uint64_t most_polls)
        : rules_(rules),
          table_(table),
          race_(race),
          busy_(busy),
          polls_left_(most_polls),
          space_(budget),
          steps_reported_(budget.steps()) {}
    ~SearchWorker() { race_.count_positions(positions_ - positions_reported_); }
    SearchWorker(const SearchWorker&) = delete;
    SearchWorker& operator=(const SearchWorker&) = delete;

    [[nodiscard]] Nimber value_of_sum(std::span<const Position> sum) {
        Candidate whole = start(sum);
        for (const Part& part : parts_of(root_, whole)) whole.heap ^= value(part);
        return whole.heap;
    }

    [[nodiscard]] bool sum_equals(std::span<const Position> sum, Nimber target) {
        Candidate whole = start(sum);
        if (whole.count == 0) return whole.heap == target;
        const Part& largest = keep_largest(root_, whole);
        return equals(largest, target ^ whole.heap);
    }

    /// Hands the work since the last poll to the race, and returns whether the answer is still wanted.
    bool report() {
        Budget& budget = space_.budget();
        race_.count_positions(positions_ - std::exchange(positions_reported_, positions_));
        if (race_.is_caller(budget)) table_.account(budget);
        const bool is_wanted = race_.poll(budget, budget.steps() - steps_reported_);
        steps_reported_ = budget.steps();
        return is_wanted;
    }

private:
    struct Part {
        const Position* position = nullptr;
        std::uint64_t hash = 0;
        std::uint32_t difficulty = 0;  ///< 0 until it is needed
        std::uint64_t twin_key = 0;    ///< likewise
        Knowledge known{};
    };

    /// An option whose value is open: some parts of a node, the largest first, and a Nim heap.
    struct Candidate {
        std::int64_t cost;
        Nimber heap;
        std::uint32_t first;
        std::uint32_t count;
    };

    /// A position on the current line of play. Nodes are reused, so that the search rarely allocates.
    struct Node {
        explicit Node(SearchWorker& worker)
            : options(worker.space_, [this, &worker] {
                  worker.poll_if_due();
                  return worker.review(*this);
              }) {}

        OptionList<Position> options;
        std::size_t reviewed = 0;  ///< how many options have the hashes of their parts in `hashes`
        std::vector<std::uint64_t> hashes;
        std::vector<Part> parts;  ///< these and the candidates are valid once `listed`
        std::vector<Candidate> candidates;
        bool listed = false;
        const Part* self = nullptr;
        Nimber question = 0;
        std::uint64_t non_values = 0;
        std::uint64_t positions_before = 0;
    };

    static constexpr std::uint64_t steps_between_polls = 4096 * steps_per_option;
    static constexpr bool has_twins = requires(const Rules& rules) { rules.twins(); };
    static constexpr Nimber any_value = ~Nimber{0};
    static constexpr Nimber least_rare_value = 4;

    // In the unit of `difficulty`. They were fitted on Cram boards of 30 to 36 cells.
    static constexpr std::int64_t cost_of_lower_value = 22;
    static constexpr std::int64_t gain_of_non_value = 20;

    static std::uint64_t set_of(Nimber value) {
        return value < Knowledge::set_size ? std::uint64_t{1} << value : 0;
    }
    /// How many of the values below 6 are in the set.
    static std::int64_t count_of_small(std::uint64_t set) {
        constexpr std::uint64_t counts_of_triples = 0x32212110;
        return static_cast<std::int64_t>(((counts_of_triples >> (4 * (set % 8))) % 4) +
                                         ((counts_of_triples >> (4 * (set / 8 % 8))) % 4));
    }
    static bool is_value(Knowledge known, Nimber target) {
        return known.is_exact() && known.value() == target;
    }
    static std::uint64_t question_of(const Part& part, Nimber target) { return part.hash + target; }
    static std::span<Part> parts_of(Node& node, const Candidate& candidate) {
        return {node.parts.data() + candidate.first, candidate.count};
    }
    Knowledge look_up(const Part& part) const { return table_.find(*part.position, part.hash); }

    // The search

    Nimber value(const Part& part) {
        Knowledge known = look_up(part);
        for (Nimber guess = 0; !known.is_exact() && settle(part, known, guess);) ++guess;
        if (known.is_exact()) return known.value();
        Node& node = open(part, known, any_value);
        return close(node, Knowledge::exactly(least_missing(node, any_value))).value();
    }

    bool equals(const Part& part, Nimber target) {
        Knowledge known = look_up(part);
        if (settle(part, known, target)) return !known.rules_out(target);
        if constexpr (has_twins) {
            const auto expect = [this](const Position& twin) { table_.prefetch(search_hash(rules_, twin)); };
            const std::uint64_t key =
                part.twin_key != 0 ? part.twin_key : rules_.twins().key_of(*part.position);
            if (const auto twin = rules_.twins().twin_of(*part.position, key, expect))
                return is_value(ask_twin(part, *twin, target), target);
        }
        return is_value(search(part, known, target), target);
    }

    Knowledge ask_twin(const Part& part, const Position& position, Nimber target) {
        const Part twin{.position = &position, .hash = search_hash(rules_, position)};
        const std::uint64_t positions_before = positions_;
        Knowledge known = look_up(twin);
        if (!known.decides(target)) {
            if (busy_ != nullptr) busy_->enter(question_of(part, target));
            known = search(twin, known, target);
            if (busy_ != nullptr) busy_->leave(question_of(part, target));
        }
        prepare_to_learn();
        learn(part, known, positions_ - positions_before);
        return known;
    }

    // The result is exact if the value is `target`.
    Knowledge search(const Part& part, Knowledge known, Nimber target) {
        Node& node = open(part, known, target);
        if (target > node.options.size() || (node.non_values & set_of(target)) != 0)
            return close(node, Knowledge::none_of(node.non_values | set_of(target)));
        if (busy_ != nullptr) busy_->enter(question_of(part, target));
        const Knowledge found = decide(node, target);
        if (busy_ != nullptr) busy_->leave(question_of(part, target));
        return close(node, found);
    }

    // Whether `known` decides the question, once the rules have had their try.
    bool settle([[maybe_unused]] const Part& part, Knowledge& known, Nimber target) {
        if constexpr (requires { &Rules::settle; }) {
            if (known.decides(target) || target >= Knowledge::set_size) return known.decides(target);
            prepare_to_learn();
            if (busy_ != nullptr) busy_->enter(question_of(part, target));
            const Settled settled = rules_.settle(*part.position, target, space_.budget());
            if (busy_ != nullptr) busy_->leave(question_of(part, target));
            positions_ += settled.positions;
            known = known.joined_with(settled.known);
            if (known.decides(target)) learn(part, known, settled.positions);
        }
        return known.decides(target);
    }

    Knowledge decide(Node& node, Nimber target) {
        if (target >= Knowledge::set_size) return Knowledge::exactly(least_missing(node, any_value));
        // An option of a large value is rare and dear to prove, so a lower value is the likelier way to a no.
        for (Nimber lower = 0; target >= least_rare_value && lower < target; ++lower)
            if (!reaches(node, lower)) return Knowledge::exactly(lower);
        if (reaches(node, target)) return Knowledge::none_of(node.non_values);
        return Knowledge::exactly(least_missing(node, target));
    }

    // The node's value, which is known to be at most `bound`.
    Nimber least_missing(Node& node, Nimber bound) {
        for (Nimber guess = 0; guess < Knowledge::set_size; ++guess)
            if (guess == bound || !reaches(node, guess)) return guess;
        return mex_of_large_value(node);
    }

    // Past the sets that the table can hold, refutations would be repeated. A plain mex is cheaper.
    Nimber mex_of_large_value(Node& node) {
        std::vector<bool> seen(node.options.size() + 1);
        for (std::size_t option = 0; option < node.options.size(); ++option) {
            Nimber total = node.options.heap(option);
            for (const Position& position : node.options.parts(option))
                total ^= value({.position = &position, .hash = search_hash(rules_, position)});
            if (total < seen.size()) seen[static_cast<std::size_t>(total)] = true;
        }
        return static_cast<Nimber>(std::find(seen.begin(), seen.end(), false) - seen.begin());
    }

    // True if an option has value `target`; also if the node's own value is known to be another.
    bool reaches(Node& node, Nimber target) {
        if (!node.listed) list_candidates(node);
        if ((node.non_values & set_of(target)) != 0) return true;
        const std::span<Candidate> candidates = promising(node, target);
        // What another thread is trying comes last. If it is still open then, this thread joins in.
        bool deferred = false;
        for (Candidate& candidate : candidates) {
            if constexpr (has_twins)
                fetch_twins(node,
                            candidates.subspan(static_cast<std::size_t>(&candidate - candidates.data())));
            const Part& part = keep_largest(node, candidate);
            if (busy_ != nullptr && busy_->contains(question_of(part, target ^ candidate.heap)) &&
                may_need_all(node, target))
                deferred = true;
            else if (try_option(node, candidate, target))
                return true;
        }
        return deferred && std::any_of(candidates.begin(), candidates.end(), [&](const Candidate& candidate) {
                   return try_option(node, candidate, target);
               });
    }

    // Until some dear tries have failed, the one in hand may well succeed, and make work on the others vain.
    static bool may_need_all(const Node& node, Nimber target) {
        constexpr unsigned dear_effort = 4;
        constexpr std::ptrdiff_t failures = 3;
        return std::count_if(node.candidates.begin(), node.candidates.end(), [&](const Candidate& candidate) {
                   const Knowledge known = node.parts[candidate.first].known;
                   return candidate.count == 1 && known.rules_out(target ^ candidate.heap) &&
                          known.effort() >= dear_effort;
               }) >= failures;
    }

    // Memory then serves the next candidate while this one is tried.
    void fetch_twins(Node& node, std::span<const Candidate> candidates) const {
        for (const Candidate& candidate : candidates.first(std::min<std::size_t>(candidates.size(), 2))) {
            Part& part = node.parts[candidate.first];
            if (part.twin_key == 0) part.twin_key = rules_.twins().key_of(*part.position);
        }
    }

    bool try_option(Node& node, const Candidate& candidate, Nimber target) {
        Part& part = node.parts[candidate.first];
        const Nimber wanted = target ^ candidate.heap;
        if (part.known.rules_out(wanted)) return false;
        if (equals(part, wanted)) {
            node.non_values |= set_of(target);
            return true;
        }
        part.known = look_up(part).joined_with(Knowledge::none_of(set_of(wanted)));
        if (part.known.is_exact()) node.non_values |= set_of(part.known.value() ^ candidate.heap);
        return false;
    }

    // Turns all parts of a candidate but its largest into a Nim heap.
    const Part& keep_largest(Node& node, Candidate& candidate) {
        for (; candidate.count > 1; --candidate.count)
            candidate.heap ^= value(node.parts[candidate.first + candidate.count - 1]);
        return node.parts[candidate.first];
    }

    // The candidates that may have value `target`, the cheapest first. A failed try is cheap next to a
    // successful one, so what counts is the cost of a success: that of the largest part, and of ruling out
    // the values below the wanted one.
    std::span<Candidate> promising(Node& node, Nimber target) {
        std::size_t count = 0;
        for (Candidate& candidate : node.candidates) {
            const bool is_out =
                candidate.count == 1 && node.parts[candidate.first].known.rules_out(target ^ candidate.heap);
            std::swap(candidate, node.candidates[count]);
            count += static_cast<std::size_t>(!is_out);
        }
        const std::span<Candidate> kept(node.candidates.data(), count);
        for (Candidate& candidate : kept) {
            Part& part = node.parts[candidate.first];
            candidate.cost = part.known.is_exact() ? 0 : difficulty(part);
            if (candidate.count > 1) continue;
            const std::uint64_t ruled_out = part.known.non_values();
            const std::uint64_t lower = set_of(target ^ candidate.heap) - 1;
            candidate.cost += (cost_of_lower_value * count_of_small(lower & ~ruled_out)) -
                              (gain_of_non_value * count_of_small(ruled_out));
        }
        std::sort(kept.begin(), kept.end(), [](const Candidate& a, const Candidate& b) {
            return a.cost != b.cost ? a.cost < b.cost : a.first < b.first;
        });
        return kept;
    }

    std::uint32_t difficulty(Part& part) const {
        if (part.difficulty == 0) part.difficulty = rules_.difficulty(*part.position);
        return part.difficulty;
    }

    // Nodes

    Candidate start(std::span<const Position> sum) {
        depth_ = 0;
        root_.parts.clear();
        for (const Position& position : sum)
            root_.parts.push_back({.position = &position, .hash = search_hash(rules_, position)});
        return gather(root_, 0, sum.size(), 0);
    }

    void prepare_to_learn() {
        poll_if_due();
        const auto make_room = [this] {
            if (table_.is_crowded())
                table_.make_room([this](const Position& position) { return search_hash(rules_, position); },
                                 space_.budget());
            if constexpr (has_twins)
                if (rules_.twins().is_crowded()) rules_.twins().make_room(space_.budget());
        };
        bool is_crowded = table_.is_crowded();
        if constexpr (has_twins) is_crowded |= rules_.twins().is_crowded();
        if (is_crowded) race_.meet(make_room);
    }

    void learn(const Part& part, Knowledge found, std::uint64_t positions) {
        table_.learn(*part.position, part.hash,
                     found.with_effort(static_cast<unsigned>(std::bit_width(positions))));
    }

    Node& open(const Part& part, Knowledge known, Nimber question) {
        // A position with few options ends no batch of them.
        space_.budget().tick(steps_per_option);
        prepare_to_learn();
        if (depth_ == max_depth) refuse_search_depth(max_depth);
        if (depth_ == line_.size()) line_.push_back(std::make_unique<Node>(*this));
        Node& node = *line_[depth_++];
        node.self = &part;
        node.question = question;
        node.non_values = known.non_values();
        node.positions_before = positions_++;
        node.options.clear();
        node.reviewed = 0;
        node.listed = false;
        rules_.options(*part.position, node.options);
        if ((node.non_values & set_of(question)) == 0) review(node);
        return node;
    }

    Knowledge close(Node& node, Knowledge found) {
        learn(*node.self, found, positions_ - node.positions_before);
        node.options.clear();
        --depth_;
        return found;
    }

    // Looks for the values of the new options, and returns whether the question is still open. Most
    // questions end here, at an option whose value is already known.
    bool review(Node& node) {
        const auto positions = node.options.all_parts();
        const std::size_t options = node.options.size();
        if (node.hashes.size() < positions.size()) node.hashes.resize(2 * positions.size());
        if (hopeful_.size() <= options) hopeful_.resize((2 * options) + 1);
        if (unmarked_.size() <= positions.size()) unmarked_.resize((2 * positions.size()) + 1);
        std::uint64_t* const hashes = node.hashes.data();

        // No branch here depends on the table, since a processor could not foresee it.
        std::size_t* const unmarked = unmarked_.data();
        const std::size_t first = node.options.first_part(node.reviewed);
        std::size_t total = unmarked[first] = 0;
        for (std::size_t index = first; index < positions.size(); ++index) {
            const std::uint64_t hash = hashes[index] = search_hash(rules_, positions[index]);
            unmarked[index + 1] = total += static_cast<std::size_t>(!table_.may_have_value(hash));
        }
        std::size_t* const hopeful = hopeful_.data();
        std::size_t count = total = 0;
        for (std::size_t option = node.reviewed; option < options; ++option) {
            hopeful[count] = option;
            const std::size_t before = std::exchange(total, unmarked[node.options.first_part(option + 1)]);
            count += static_cast<std::size_t>(total == before);
        }
        node.reviewed = options;

        for (const std::size_t option : std::span(hopeful, count))
            if (!positions.empty())
                table_.prefetch(hashes[std::min(node.options.first_part(option), positions.size() - 1)]);
        for (const std::size_t option : std::span(hopeful, count)) {
            Nimber sum = node.options.heap(option);
            bool is_exact = true;
            for (std::size_t index = node.options.first_part(option);
                 index < node.options.first_part(option + 1); ++index) {
                const Knowledge known = table_.find(positions[index], hashes[index]);
                sum ^= known.value();
                is_exact &= known.is_exact();
            }
            node.non_values |= is_exact ? set_of(sum) : 0;
        }
        return (node.non_values & set_of(node.question)) == 0;
    }

    void list_candidates(Node& node) {
        const auto positions = node.options.all_parts();
        for (std::size_t index = 0; index < positions.size(); ++index) table_.prefetch(node.hashes[index]);
        node.parts.resize(positions.size());
        for (std::size_t index = 0; index < positions.size(); ++index)
            node.parts[index] = {.position = &positions[index],
                                 .hash = node.hashes[index],
                                 .known = table_.find(positions[index], node.hashes[index])};
        node.candidates.clear();
        for (std::size_t option = 0; option < node.options.size(); ++option) {
            const Candidate candidate =
                gather(node, node.options.first_part(option), node.options.first_part(option + 1),
                       node.options.heap(option));
            if (candidate.count == 0)
                node.non_values |= set_of(candidate.heap);
            else
                node.candidates.push_back(candidate);
        }
        node.listed = true;
    }

    // Folds the parts of known value into the heap, cancels equal parts in pairs, and moves the rest to the
    // front.
    Candidate gather(Node& node, std::size_t first, std::size_t last, Nimber heap) {
        Part* const parts = node.parts.data() + first;
        std::uint32_t count = 0;
        for (Part part : std::span(parts, last - first)) {
            if (part.known.is_exact()) {
                heap ^= part.known.value();
                continue;
            }
            Part* const twin = std::find_if(parts, parts + count, [&](const Part& other) {
                return other.hash == part.hash && *other.position == *part.position;
            });
            if (twin != parts + count) {
                *twin = parts[--count];
                continue;
            }
            parts[count++] = part;
        }
        for (std::uint32_t index = 1; index < count; ++index)
            if (difficulty(parts[index]) > difficulty(parts[0])) std::swap(parts[index], parts[0]);
        return {.cost = 0, .heap = heap, .first = static_cast<std::uint32_t>(first), .count = count};
    }

    // Threads

    void poll_if_due() {
        if (space_.budget().steps() - steps_reported_ >= steps_between_polls) poll();
    }

    void poll() {
        const std::uint64_t last_poll = positions_reported_;
        if (!report() || --polls_left_ == 0) throw SearchUnwind{};
        if (busy_ == nullptr) return;
        // If another thread has answered a question on this line, the way down from the top is short.
        for (std::size_t depth = 0; depth < depth_ && line_[depth]->positions_before < last_poll; ++depth) {
            const Knowledge known = look_up(*line_[depth]->self);
            if (!known.decides(line_[depth]->question)) continue;
            for (std::size_t open = 0; open < depth_; ++open)
                busy_->leave(question_of(*line_[open]->self, line_[open]->question));
            throw SearchUnwind{.start_again = true};
        }
    }

    const Rules& rules_;
    SearchTable<Position>& table_;
    SearchRace& race_;
    BusyQuestions* busy_;
    std::uint64_t polls_left_;
    OptionSpace space_;
    std::uint64_t steps_reported_;
    Node root_{*this};
    std::vector<std::unique_ptr<Node>> line_;
    std::vector<std::size_t>
        unmarked_;  ///< for `review`: how many parts before each have no value in the table
    std::vector<std::size_t> hopeful_;  ///< and the options without such a part
    std::size_t depth_ = 0;
    std::uint64_t positions_ = 0;
    std::uint64_t positions_reported_ = 0;
};

}  // namespace grundy::detail
