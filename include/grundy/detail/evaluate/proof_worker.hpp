// One thread of the search by proof numbers. It asks the questions of SearchWorker, "is the value of P n?",
// and proves the same facts. But it keeps, for each open question, what a yes and a no are thought to cost:
//
//   - A no needs one lead to succeed: an option of value n, or a lower value for P. It costs the cheapest
//   yes.
//   - A yes needs all leads to fail. It costs the sum of their noes.
//
// It follows the cheapest lead until that looks dearer than the next, and so seldom sinks into a hard proof
// where there is an easy one. That is the depth-first proof-number search of Nagai, in the form that Cizek,
// Balko and Schmid gave it for nimbers. No answer rests on the numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "grundy/detail/evaluate/proof_expansions.hpp"
#include "grundy/detail/evaluate/proof_numbers.hpp"
#include "grundy/detail/evaluate/search_worker.hpp"

namespace grundy::detail {

/// `Rules` are those of SearchWorker.
template <typename Rules>
class ProofWorker {
public:
    using Position = typename Rules::Position;

    /// `busy` is null for a thread that works alone. The worker unwinds after `most_polls`, and is then
    /// spent.
    ProofWorker(const Rules& rules, SearchTable<Position>& table, ProofTable& numbers, SearchRace& race,
                Budget& budget, BusyQuestions* busy, std::uint64_t most_polls)
        : rules_(rules),
          table_(table),
          numbers_(numbers),
          race_(race),
          budget_(budget),
          busy_(busy),
          polls_left_(most_polls),
          next_poll_(budget.steps() + steps_between_polls),
          depth_first_(rules, table, race, budget, nullptr, most_polls),
          expansions_(rules, table, budget, [this] { poll_if_due(); }) {}
    ~ProofWorker() { race_.count_positions(positions_ - positions_reported_); }
    ProofWorker(const ProofWorker&) = delete;
    ProofWorker& operator=(const ProofWorker&) = delete;

    [[nodiscard]] Nimber value_of_sum(std::span<const Position> sum) {
        Nimber total = start(sum);
        for (Part& part : root_.parts) total ^= value(part);
        return total;
    }

    [[nodiscard]] bool sum_equals(std::span<const Position> sum, Nimber target) {
        target ^= start(sum);
        if (root_.parts.empty()) return target == 0;
        for (std::size_t index = root_.parts.size() - 1; index > 0; --index)
            target ^= value(root_.parts[index]);
        return ask(root_.parts[0], target, {}).yes == 0;
    }

    /// Hands the work since the last poll to the race, and returns whether the answer is still wanted.
    bool report() {
        race_.count_positions(positions_ - std::exchange(positions_reported_, positions_));
        return depth_first_.report();
    }

private:
    using Node = Expansion<Position>;
    using Part = typename Node::Part;
    using Option = typename Node::Option;

    /// To go on with a lead, ask whether `part` has the value `question`. In an option of several open parts
    /// that is the easiest part, and its least open value.
    struct Lead {
        ProofNumbers numbers;      ///< that it succeeds, and that it fails
        Option* option = nullptr;  ///< null for a lower value
        Part* part = nullptr;
        Nimber question = 0;
        std::uint64_t hash = 0;   ///< of that question
        std::uint32_t parts = 0;  ///< how many were open when the numbers were set
        ProofNumbers of_part;     ///< of that question, where there are several parts
    };

    /// A question on the current line of play. Frames are reused, so that the search rarely allocates.
    struct Frame {
        Part* part = nullptr;
        Nimber question = 0;
        Node* node = nullptr;
        std::uint64_t least_yes = 0;
        std::vector<Lead> leads;
    };

    struct Choice {
        ProofNumbers numbers;  ///< of the frame
        std::uint64_t sum_of_noes = 0;
        Lead* best = nullptr;                          ///< null once the question is answered
        std::uint64_t second = ProofNumbers::endless;  ///< the cost of the next best lead
    };

    static constexpr std::uint64_t steps_between_polls = 4096 * steps_per_option;
    static constexpr std::size_t max_depth = SearchWorker<Rules>::max_depth;
    static constexpr std::size_t no_depth = ~std::size_t{0};
    /// After so many positions under one lead, something may be known of the others.
    static constexpr std::uint64_t positions_between_reviews = 8;
    /// A lead goes on until it is dearer than the next by one part in so many, which saves changing back and
    /// forth.
    static constexpr std::uint64_t margin = 8;

    static std::uint64_t hash_of(const Part& part, Nimber question) {
        return part.hash + ((question + 1) * hash_multiplier);
    }
    static Nimber least_open(const Part& part) {
        return static_cast<Nimber>(std::countr_one(part.known.non_values()));
    }
    static ProofNumbers verdict(const Part& part, Nimber question) {
        return ProofNumbers::proven(!part.known.rules_out(question));
    }
    void look_up(Part& part) const {
        part.known = part.known.joined_with(table_.find(part.position, part.hash));
    }

    // The search

    Nimber start(std::span<const Position> sum) {
        root_ = {};
        expansions_.add_option(root_, sum, 0, [&](std::size_t index) {
            const std::uint64_t hash = search_hash(rules_, sum[index]);
            return std::pair(hash, table_.find(sum[index], hash));
        });
        return root_.options[0].heap;
    }

    Nimber value(Part& part) {
        while (!part.known.is_exact()) ask_for_value(part, {});
        return part.known.value();
    }

    ProofNumbers ask_for_value(Part& part, ProofNumbers bounds) {
        if (least_open(part) < Knowledge::set_size) return ask(part, least_open(part), bounds);
        part.known = Knowledge::exactly(depth_first_.value_of_sum({&part.position, 1}));
        return ProofNumbers::proven(true);
    }

    // Works until the question is answered, or one of its numbers reaches its bound. But it first gains
    // something: where many lines meet, the numbers would otherwise raise each other for long with no work
    // done.
    ProofNumbers ask(Part& part, Nimber question, ProofNumbers bounds) {
        look_up(part);
        if (part.known.decides(question)) return verdict(part, question);
        if (question >= Knowledge::set_size)
            return ProofNumbers::proven(depth_first_.sum_equals({&part.position, 1}, question));
        const std::uint64_t positions_before = positions_;
        const std::uint64_t gains_before = gains_;
        Frame& frame = open(part, question);
        std::uint64_t reviewed_at = positions_;
        Choice choice = choose(frame);
        while (choice.best != nullptr && depth_ <= settled_depth_) {
            const bool is_too_dear = choice.numbers.yes >= bounds.yes || choice.numbers.no >= bounds.no;
            if (is_too_dear && gains_ != gains_before) break;
            follow(frame, *choice.best, bounds_of_best(choice, bounds));
            if (choice.best->option == nullptr || positions_ - reviewed_at >= positions_between_reviews) {
                review(frame);
                reviewed_at = positions_;
            }
            choice = choose(frame);
        }
        close(frame, choice.numbers, positions_ - positions_before);
        return choice.numbers;
    }

    // Drops the leads that have failed, and picks the next.
    Choice choose(Frame& frame) {
        if (frame.part->known.decides(frame.question)) return {verdict(*frame.part, frame.question)};
        if (frame.node->rules_out(frame.question)) return {ProofNumbers::proven(false)};
        std::erase_if(frame.leads, [](const Lead& lead) { return lead.numbers.no == 0; });
        if (frame.leads.empty()) return {ProofNumbers::proven(true)};
        budget_.tick(frame.leads.size() / 2);
        Choice choice;
        std::uint64_t least_cost = ProofNumbers::endless;
        for (Lead& lead : frame.leads) {
            choice.sum_of_noes = std::min(choice.sum_of_noes + lead.numbers.no, ProofNumbers::most);
            choice.numbers.no = std::min(choice.numbers.no, lead.numbers.yes);
            // What another thread is following looks dearer.
            const bool is_busy = busy_ != nullptr && busy_->contains(lead.hash);
            const std::uint64_t cost = is_busy ? 2 * lead.numbers.yes : lead.numbers.yes;
            choice.second = std::min(choice.second, std::max(cost, least_cost));
            if (cost < least_cost) choice.best = &lead;
            least_cost = std::min(least_cost, cost);
        }
        // Or else a question would look cheaper than its rivals just for having been opened.
        choice.numbers.yes = std::max(choice.sum_of_noes, frame.least_yes);
        return choice;
    }

    // Each is above the lead's number, so every turn gains: that ends the search, whatever the tables forget.
    static ProofNumbers bounds_of_best(const Choice& choice, ProofNumbers bounds) {
        const ProofNumbers best = choice.best->numbers;
        return {
            .yes = std::max(best.yes + 1, std::min(bounds.no, choice.second + (choice.second / margin) + 1)),
            .no = best.no + std::max(bounds.yes, choice.sum_of_noes + 1) - choice.sum_of_noes};
    }

    void follow(Frame& frame, Lead& lead, ProofNumbers bounds) {
        if (lead.parts == 1) {
            lead.numbers = ask(*lead.part, lead.question, bounds);
            if (lead.option == nullptr) return;
            if (lead.numbers.yes == 0) frame.node->note_value_of_option(frame.question);
            frame.node->fold(*lead.option);
            return;
        }
        // Either answer brings the part's value nearer, so the cheaper one counts.
        const ProofNumbers before = lead.of_part;
        const std::uint64_t bound =
            before.least() + std::min(bounds.yes - lead.numbers.yes, bounds.no - lead.numbers.no);
        const ProofNumbers found = ask_for_value(
            *lead.part, before.yes < before.no ? ProofNumbers{.yes = bound} : ProofNumbers{.no = bound});
        if (found.least() == 0) return aim(frame, lead);
        lead.of_part = {std::max(before.yes, found.yes), std::max(before.no, found.no)};
        lead.numbers.yes += lead.of_part.least() - before.least();
        lead.numbers.no += lead.of_part.least() - before.least();
    }

    // Leads

    // Takes in what has been proven elsewhere.
    void review(Frame& frame) {
        look_up(*frame.part);
        for (const Lead& lead : frame.leads) table_.prefetch(lead.part->hash);
        for (Lead& lead : frame.leads) {
            if (lead.numbers.no == 0) continue;
            if (lead.option != nullptr)
                for (Part& part : frame.node->parts_of(*lead.option)) look_up(part);
            aim(frame, lead);
        }
    }

    // Finds the lead's next question. Its numbers stay, unless that is another.
    void aim(Frame& frame, Lead& lead) {
        budget_.tick(2);
        std::span<Part> parts(frame.part, 1);
        if (lead.option != nullptr) {
            frame.node->fold(*lead.option);
            parts = frame.node->parts_of(*lead.option);
            lead.question = parts.size() > 1 ? least_open(parts.back()) : frame.question ^ lead.option->heap;
        }
        if (parts.empty()) {
            lead.numbers = ProofNumbers::proven(lead.question == 0);
            return;
        }
        lead.part = &parts.back();
        const std::uint64_t hash = hash_of(*lead.part, lead.question);
        if (hash == lead.hash && parts.size() == lead.parts && !lead.part->known.decides(lead.question))
            return;
        lead.hash = hash;
        lead.parts = static_cast<std::uint32_t>(parts.size());
        lead.numbers = lead.of_part = numbers_of(*lead.part, lead.question);
        if (parts.size() == 1) return;
        std::uint64_t easier = 0;
        for (const Part& part : parts.subspan(1))
            easier = std::min(easier + numbers_of(part, least_open(part)).least(), ProofNumbers::most);
        const ProofNumbers hardest = numbers_of(parts[0], least_open(parts[0]));
        lead.numbers = {hardest.yes + easier, hardest.no + easier};
    }

    [[nodiscard]] ProofNumbers numbers_of(const Part& part, Nimber question) const {
        if (part.known.decides(question)) return verdict(part, question);
        if (const auto stored = numbers_.find(hash_of(part, question))) return *stored;
        return ProofNumbers::guess(part.difficulty, part.known, question);
    }

    // Frames

    Frame& open(Part& part, Nimber question) {
        budget_.tick(steps_per_option);
        poll_if_due();
        if (table_.is_crowded() || numbers_.is_crowded()) race_.meet([this] { make_room(); });
        if (depth_ == max_depth) refuse_search_depth(max_depth);
        Node* node = expansions_.find(part);
        if (node == nullptr) {
            ++positions_;
            node = &expansions_.expand(part, question);
        } else {
            // Only the question of a lower value may find its position on the line already.
            if (node->users > 1 && line_[depth_ - 1]->part != &part) refuse_search_depth(max_depth);
            for (const Part& other : node->parts) table_.prefetch(other.hash);
            for (const Option& option : node->options)
                for (Part& other : node->parts_of(option)) look_up(other);
        }
        if (!numbers_.find(hash_of(part, question))) ++gains_;
        if (busy_ != nullptr) busy_->enter(hash_of(part, question));
        if (depth_ == line_.size()) line_.push_back(std::make_unique<Frame>());
        Frame& frame = *line_[depth_++];
        frame.part = &part;
        frame.question = question;
        frame.node = node;
        frame.least_yes = ProofNumbers::guess(part.difficulty, part.known, question).yes;
        frame.leads.clear();
        if (node->rules_out(question)) return frame;
        for (Option& option : node->options) aim(frame, frame.leads.emplace_back(Lead{.option = &option}));
        for (Nimber lower = 0; lower < question; ++lower)
            aim(frame, frame.leads.emplace_back(Lead{.question = lower}));
        return frame;
    }

    void close(Frame& frame, ProofNumbers numbers, std::uint64_t positions) {
        Part& part = *frame.part;
        const Knowledge found = numbers.yes == 0 ? Knowledge::exactly(frame.question)
                                                 : Knowledge::none_of(frame.node->non_values);
        if (!part.known.implies(found)) {
            part.known =
                part.known.joined_with(found.with_effort(static_cast<unsigned>(std::bit_width(positions))));
            table_.learn(part.position, part.hash, part.known);
        }
        const std::uint64_t hash = hash_of(part, frame.question);
        gains_ += numbers.least() == 0 ? 1 : 0;
        if (numbers.least() == 0)
            numbers_.erase(hash);
        else
            numbers_.store(hash, numbers);
        if (busy_ != nullptr) busy_->leave(hash);
        expansions_.release(*frame.node, numbers.least() == 0);
        if (--depth_ == settled_depth_) settled_depth_ = no_depth;
    }

    // Threads

    void make_room() {
        if (table_.is_crowded())
            table_.make_room([this](const Position& position) { return search_hash(rules_, position); },
                             budget_);
        if (numbers_.is_crowded()) numbers_.make_room(budget_);
    }

    void poll_if_due() {
        if (budget_.steps() < next_poll_) return;
        if (!report() || --polls_left_ == 0) throw SearchUnwind{};
        next_poll_ = budget_.steps() + steps_between_polls;
        // Another thread may have answered a question on this line.
        for (std::size_t depth = 0; busy_ != nullptr && depth < std::min(depth_, settled_depth_); ++depth) {
            const Frame& frame = *line_[depth];
            const Knowledge known = table_.find(frame.part->position, frame.part->hash);
            if (!known.decides(frame.question)) continue;
            frame.part->known = frame.part->known.joined_with(known);
            settled_depth_ = depth;
        }
    }

    const Rules& rules_;
    SearchTable<Position>& table_;
    ProofTable& numbers_;
    SearchRace& race_;
    Budget& budget_;
    BusyQuestions* busy_;
    std::uint64_t polls_left_;
    std::uint64_t next_poll_;
    SearchWorker<Rules> depth_first_;  ///< for values past the sets that the table can hold
    Expansions<Rules> expansions_;
    Node root_;
    std::vector<std::unique_ptr<Frame>> line_;
    std::size_t depth_ = 0;
    std::size_t settled_depth_ =
        no_depth;              ///< the question there has been answered, so those after it can wait
    std::uint64_t gains_ = 0;  ///< how many questions it has been the first to open, or has answered
    std::uint64_t positions_ = 0;
    std::uint64_t positions_reported_ = 0;
};

}  // namespace grundy::detail
