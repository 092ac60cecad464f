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
        std::uint32_t difficulty = 0;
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
        std::size_t reviewed = 0;  ///< how many options have their parts in `parts`
        std::vector<Part> parts;
        std::vector<Candidate> candidates;  ///< valid once `listed`
        bool listed = false;
        const Part* self = nullptr;
        Nimber question = 0;
        std::uint64_t non_values = 0;
        std::uint64_t positions_before = 0;
    };

    static constexpr std::uint64_t steps_between_polls = 4096 * steps_per_option;
    static constexpr Nimber any_value = ~Nimber{0};
    static constexpr Nimber least_rare_value = 4;

    // In the unit of `difficulty`. They were fitted on Cram boards of 30 to 36 cells.
    static constexpr Nimber values_in_cost = 6;
    static constexpr std::int64_t cost_of_lower_value = 22;
    static constexpr std::int64_t gain_of_non_value = 10;

    static std::uint64_t set_of(Nimber value) {
        return value < Knowledge::set_size ? std::uint64_t{1} << value : 0;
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
        Node& node = open(part, known, target);
        if (target > node.options.size() || (node.non_values & set_of(target)) != 0) {
            close(node, Knowledge::none_of(node.non_values | set_of(target)));
            return false;
        }
        if (busy_ != nullptr) busy_->enter(question_of(part, target));
        const Knowledge found = decide(node, target);
        if (busy_ != nullptr) busy_->leave(question_of(part, target));
        return !close(node, found).rules_out(target);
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
        sort_candidates(node, target);
        // What another thread is trying comes last. If it is still open then, this thread joins in.
        bool deferred = false;
        for (Candidate& candidate : node.candidates) {
            const Part& part = keep_largest(node, candidate);
            if (busy_ != nullptr && busy_->contains(question_of(part, target ^ candidate.heap)))
                deferred = true;
            else if (try_option(node, candidate, target))
                return true;
        }
        return deferred &&
               std::any_of(node.candidates.begin(), node.candidates.end(),
                           [&](const Candidate& candidate) { return try_option(node, candidate, target); });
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

    // A failed try is cheap next to a successful one, so what counts is the cost of a success: that
    // of the largest part, and of ruling out the values below the wanted one.
    void sort_candidates(Node& node, Nimber target) {
        for (Candidate& candidate : node.candidates) {
            const Part& part = node.parts[candidate.first];
            const std::uint64_t ruled_out = part.known.non_values();
            std::int64_t cost = part.known.is_exact() ? 0 : part.difficulty;
            for (Nimber value = 0; value < values_in_cost && candidate.count == 1; ++value) {
                const bool is_open = ((ruled_out >> value) & 1) == 0;
                cost += is_open ? (value < (target ^ candidate.heap) ? cost_of_lower_value : 0)
                                : -gain_of_non_value;
            }
            candidate.cost = cost;
        }
        std::sort(node.candidates.begin(), node.candidates.end(), [](const Candidate& a, const Candidate& b) {
            return a.cost != b.cost ? a.cost < b.cost : a.first < b.first;
        });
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
        if (table_.is_crowded())
            race_.meet([this] {
                table_.make_room([this](const Position& position) { return search_hash(rules_, position); },
                                 space_.budget());
            });
    }

    void learn(const Part& part, Knowledge found, std::uint64_t positions) {
        table_.learn(*part.position, part.hash, found.with_effort(static_cast<unsigned>(std::bit_width(positions))));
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
        node.parts.clear();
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

    // Looks up the new options, and returns whether the question is still open. Most questions end
    // here, at an option whose value is already known.
    bool review(Node& node) {
        const auto positions = node.options.all_parts();
        for (std::size_t index = node.parts.size(); index < positions.size(); ++index) {
            node.parts.push_back({.hash = search_hash(rules_, positions[index])});
            table_.prefetch(node.parts.back().hash);
        }
        for (std::size_t index = node.options.first_part(node.reviewed); node.reviewed < node.options.size();
             ++node.reviewed) {
            Nimber total = node.options.heap(node.reviewed);
            bool is_exact = true;
            for (const std::size_t end = node.options.first_part(node.reviewed + 1); index < end; ++index) {
                const Knowledge known = node.parts[index].known =
                    table_.find(positions[index], node.parts[index].hash);
                total ^= known.value();
                is_exact &= known.is_exact();
            }
            node.non_values |= is_exact ? set_of(total) : 0;
        }
        return (node.non_values & set_of(node.question)) == 0;
    }

    void list_candidates(Node& node) {
        const auto positions = node.options.all_parts();
        for (std::size_t index = 0; index < positions.size(); ++index)
            node.parts[index].position = &positions[index];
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
            part.difficulty = rules_.difficulty(*part.position);
            parts[count++] = part;
        }
        for (std::uint32_t index = 1; index < count; ++index)
            if (parts[index].difficulty > parts[0].difficulty) std::swap(parts[index], parts[0]);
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
    std::size_t depth_ = 0;
    std::uint64_t positions_ = 0;
    std::uint64_t positions_reported_ = 0;
};

}  // namespace grundy::detail
