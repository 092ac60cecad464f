#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "misere/forms.hpp"
#include "misere/nim_row.hpp"

namespace grundy::detail::misere {

/// A sum of positions and Nim heaps.
struct MixedSum {
    std::vector<Node> nodes;
    std::vector<Nimber> heaps;
};

/// Whether it has a heap that is too large to be searched move by move.
[[nodiscard]] bool has_large_heap(const MixedSum& sum);

/// Depth-first search of a misère sum, in which small parts are replaced by their canonical forms.
///
/// The search asks about couples: a sum S, and one Nim heap *n beside it. The player to move loses
/// S + *n exactly if n is the misère Grundy value of S, so what is learnt about S serves every n.
class SumSearch {
public:
    /// Parts with up to `most_options` options are replaced by their forms; if that is empty, all are.
    SumSearch(PositionGraph& graph, Forms& forms, PositionForms& position_forms, Budget& budget,
              std::optional<std::size_t> most_options);

    /// Whether the player to move loses.
    [[nodiscard]] bool loses(MixedSum sum);
    [[nodiscard]] Nimber value(MixedSum sum);

private:
    /// A form, or with `open_bit` a node whose form is not sought.
    using Item = Id;
    static constexpr Item open_bit = Item{1} << 31;

    struct Couple {
        Id sum = 0;
        std::uint32_t weight = 0;  // a guess at the work of searching it
        Nimber beside = 0;
    };
    /// What is known about the value of a sum.
    struct Bounds {
        std::uint32_t least = 0;
        std::uint32_t excluded = 0;  // one bit for each small value
        bool exact = false;          // the value is `least`
    };
    struct NodeRecord {
        Item item = no_id;
        std::uint32_t option_count = 0;
        std::size_t first_option = no_options;  // in `open_options_`
    };
    static constexpr std::size_t no_options = ~std::size_t{0};
    struct Frame {
        Couple couple;
        std::size_t first_child = 0;
        bool expanded = false;
    };
    enum class Verdict { unknown, lost, won };

    [[nodiscard]] Item item_of(Node node);
    void list_open_options(Node node);
    [[nodiscard]] Couple couple_of(const MixedSum& sum);
    [[nodiscard]] Couple reduce(std::vector<Item>& items, Nimber beside);
    [[nodiscard]] Id intern(std::vector<Item>& items);
    [[nodiscard]] Bounds first_bounds(std::span<const Item> items) const;
    [[nodiscard]] Verdict verdict(const Couple& couple) const;
    void record(const Couple& couple, Verdict found);
    [[nodiscard]] bool expand(const Couple& couple, std::vector<Couple>& children);
    [[nodiscard]] std::optional<Couple> open_smaller_heap(const Couple& couple) const;
    [[nodiscard]] bool search(const Couple& root);
    [[nodiscard]] Nimber value_of(Id sum);
    [[nodiscard]] Nimber value_beside_large_heap(const MixedSum& sum, Nimber heap);

    PositionGraph& graph_;
    Forms& forms_;
    PositionForms& position_forms_;
    Budget& budget_;
    std::optional<std::size_t> most_options_;
    Holding held_;
    std::vector<NodeRecord> nodes_;
    SumList open_options_;
    SequenceTable<Item> sums_;
    std::vector<Bounds> bounds_;
    std::map<Form, NimRow> rows_;
};

}  // namespace grundy::detail::misere
