// Sums of any finite games, by search on canonical forms.
#include <fmt/format.h>

#include "grundy/detail/evaluate/search_call.hpp"
#include "heap/heap_game.hpp"
#include "misere/board_sums.hpp"
#include "misere/solve/method.hpp"
#include "misere/sum_search.hpp"

namespace grundy::detail::misere {

namespace {

// Above this many options, a part's canonical form costs more than the search that it saves.
constexpr std::size_t most_options_for_form = 12;

class BySearch final : public Method {
public:
    BySearch(Workspace& work, std::optional<std::size_t> most_options)
        : work_(work),
          all_forms_(!most_options),
          search_(work.graph, work.forms, work.position_forms, work.budget, most_options) {}

    std::string name() const override { return all_forms_ ? "finding the canonical forms" : "the search"; }

    double usual_steps() const override {
        if (!all_forms_)
            return work_.has_board() ? usual_options_of_search * steps_per_option : 10 * steps_per_second;
        return work_.has_board() ? steps_per_second / 10 : 3 * steps_per_second;
    }

    bool loses() override { return loses(sum_without(work_.parts.size())); }
    Nimber value() override { return value(sum_without(work_.parts.size())); }

    MoveList winning_moves(std::size_t index, std::size_t limit) override {
        const Part& part = work_.parts[index];
        const MixedSum rest = sum_without(index);
        Budget& budget = work_.budget;
        if (work_.nim_heaps.covers(part))
            return part.rules->moves_to(part.position, value(rest), limit, budget);
        return select_options(*part.rules, part.position, limit, budget, [&](const Option& option) {
            MixedSum after = rest;
            for (const Node node : work_.graph.nodes(*part.rules, option)) after.nodes.push_back(node);
            return loses(std::move(after));
        });
    }

    Basis basis() const override { return Basis::computed; }

    std::vector<std::string> explain() override {
        auto lines = describe_parts(work_.parts, [&](std::size_t i) { return describe(work_.parts[i]); });
        if (!lines.empty())
            lines.insert(lines.begin(),
                         "A form lists in braces what the moves lead to, and *n is a Nim heap of n.");
        lines.insert(lines.begin(), all_forms_
                                        ? "Method: search on the misère canonical forms of the parts."
                                        : "Method: search, with small parts in misère canonical form.");
        return lines;
    }

private:
    bool loses(MixedSum sum) {
        const auto boards = boards_of(sum);
        return boards.empty() ? search_.loses(std::move(sum)) : board_search_->loses(boards, sum.heaps);
    }
    Nimber value(MixedSum sum) {
        const auto boards = boards_of(sum);
        return boards.empty() ? search_.value(std::move(sum)) : board_search_->value(boards, sum.heaps);
    }

    // Empty unless the search of boards can take the sum.
    std::vector<Part> boards_of(const MixedSum& sum) {
        if (all_forms_ || has_large_heap(sum)) return {};
        std::vector<Part> boards;
        for (const Node node : sum.nodes) {
            if (!work_.graph.rules_of(node).traits().is_board) return {};
            boards.push_back({&work_.graph.rules_of(node), work_.graph.position_of(node)});
        }
        if (!boards.empty() && !board_search_) board_search_.emplace(work_.budget);
        return boards;
    }

    MixedSum sum_without(std::size_t left_out) {
        MixedSum sum;
        for (std::size_t i = 0; i < work_.parts.size(); ++i) {
            const Part& part = work_.parts[i];
            work_.budget.tick(5);
            if (work_.nim_heaps.covers(part)) {
                if (i != left_out) sum.heaps.push_back(work_.nim_heaps.size(part));
                continue;
            }
            for (const Node node : work_.nodes(part)) {
                // A pruned search might pass a cycle by. Boards and heap codes have none.
                if (!all_forms_ && !part.rules->traits().is_board && part.rules->traits().code == nullptr)
                    work_.graph.require_finite(node);
                if (i != left_out) sum.nodes.push_back(node);
            }
        }
        return sum;
    }

    std::string describe(const Part& part) {
        constexpr std::size_t longest_form = 60;
        if (work_.nim_heaps.covers(part)) return fmt::format("is *{}", work_.nim_heaps.size(part));
        const std::vector<Node> nodes = work_.nodes(part);
        std::string text;
        for (const Node node : nodes) {
            if (!work_.position_forms.knows(node)) return {};
            const std::string form = work_.forms.text(work_.position_forms.form(node), longest_form);
            if (form.empty() || text.size() > longest_form) return {};
            text += (text.empty() ? "is " : " + ") + form;
        }
        return nodes.empty() ? "is *0" : text;
    }

    Workspace& work_;
    bool all_forms_;
    SumSearch search_;
    std::optional<BoardSums> board_search_;
};

}  // namespace

std::unique_ptr<Method> by_canonical_forms(Workspace& work) {
    return std::make_unique<BySearch>(work, std::nullopt);
}

std::unique_ptr<Method> by_search(Workspace& work) {
    return std::make_unique<BySearch>(work, most_options_for_form);
}

}  // namespace grundy::detail::misere
