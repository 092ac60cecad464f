// The searches of Cram, Node Kayles and Arc Kayles, and the choice among them.
#pragma once

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <variant>

#include "core/fail.hpp"
#include "evaluate/search_checkpoint.hpp"
#include "games/board/cram_rules.hpp"
#include "games/board/kayles_graph.hpp"
#include "games/board/piece.hpp"
#include "games/registry.hpp"
#include "grundy/detail/evaluate/search_engine.hpp"

namespace grundy::detail {

/// Answers questions about one piece, whose vertices are named by their indices in it.
class PieceSolver {
public:
    virtual ~PieceSolver() = default;
    [[nodiscard]] virtual Nimber value() = 0;
    /// Whether the piece has value `target` once `removed` is gone, which is a move or nothing.
    [[nodiscard]] virtual bool leaves(std::span<const Vertex> removed, Nimber target) = 0;
};

/// A path or a cycle, on which a move leaves at most two paths.
class LineSolver final : public PieceSolver {
public:
    LineSolver(const Adjacency& graph, const KaylesRules& rules)
        : rules_(rules), counts_(counts_of(graph)), place_(graph.vertex_count()) {
        if (is_cycle()) return;
        Vertex vertex = 0;
        while (graph[vertex].size() == 2) ++vertex;
        Vertex before = no_vertex;
        for (std::size_t place = 1; place < place_.size(); ++place) {
            const Vertex next =
                graph[vertex].front() == before ? graph[vertex].back() : graph[vertex].front();
            before = std::exchange(vertex, next);
            place_[vertex] = place;
        }
    }

    Nimber value() override { return *rules_.closed_form(counts_); }

    bool leaves(std::span<const Vertex> removed, Nimber target) override {
        if (removed.empty()) return value() == target;
        std::size_t first = place_.size();
        for (const Vertex vertex : removed) first = std::min(first, place_[vertex]);
        return (rules_.path_value(first) ^ rules_.path_value(place_.size() - removed.size() - first)) ==
               target;
    }

private:
    [[nodiscard]] bool is_cycle() const { return counts_.edges == counts_.vertices; }

    const KaylesRules& rules_;
    GraphCounts counts_;
    std::vector<std::size_t> place_;  ///< along a path; all 0 on a cycle, which a move opens into one path
};

/// `split` turns what a removal leaves into the one option of a list, and the search does the rest.
template <typename Rules>
class SearchSolver final : public PieceSolver {
public:
    using List = OptionList<typename Rules::Position>;
    using Split = Splitter<typename Rules::Position>;

    SearchSolver(SearchEngine<Rules>& engine, SearchCall& call, double options, Split split)
        : engine_(engine), call_(call), allowance_(call.allow(options)), split_(std::move(split)) {}

    Nimber value() override {
        split({});
        return rest_.heap(0) ^ engine_.value(rest_.parts(0), call_);
    }

    bool leaves(std::span<const Vertex> removed, Nimber target) override {
        split(removed);
        return engine_.equals(rest_.parts(0), target ^ rest_.heap(0), call_);
    }

private:
    void split(std::span<const Vertex> removed) {
        rest_.clear();
        split_(removed, rest_);
    }

    SearchEngine<Rules>& engine_;
    SearchCall& call_;
    Allowance allowance_;
    Split split_;
    OptionSpace space_{call_.budget()};
    List rest_{space_};
};

/// The searches of one game, each with its table. It picks the one that suits a piece.
class PieceSearches {
public:
    explicit PieceSearches(Kayles game) : rules_(game, dawson_) {}

    /// The rules for graphs, with the values of paths as far as `piece` needs them.
    const KaylesRules& rules_for(const Piece& piece, Budget& budget) {
        const std::size_t needed = piece.vertices.size() + 2;
        if (dawson_.size() < needed) {
            const auto heaps = make_ruleset("0.07", {}, budget);
            while (dawson_.size() < needed)
                dawson_.push_back(heaps->evaluate({static_cast<std::int64_t>(dawson_.size())}, budget).value);
        }
        return rules_;
    }

    /// Valid until the next call, which may drop its table to make room. Throws LimitError for a
    /// piece that is too large to search.
    std::unique_ptr<PieceSolver> solver_for(const Piece& piece, SearchCall& call) {
        const KaylesRules& rules = rules_for(piece, call.budget());
        const GraphCounts counts = counts_of(piece.graph);
        if (counts.highest_degree <= 2) return std::make_unique<LineSolver>(piece.graph, rules);
        const bool has_closed_form = rules.closed_form(counts).has_value();

        if (rules.game() == Kayles::arc && piece.columns != 0) {
            if (auto solver = cram_solver<bits::Narrow>(piece, call)) return solver;
            if (auto solver = cram_solver<bits::Wide>(piece, call)) return solver;
        }
        if (counts.vertices + counts.edges > most_graph_size_to_search && !has_closed_form)
            fail_limit(
                "a connected part with {} {} and {} edges is too large to search: the limit is {} of both "
                "together",
                counts.vertices, piece.columns == 0 ? "vertices" : "cells", counts.edges,
                most_graph_size_to_search);
        return std::make_unique<SearchSolver<KaylesRules>>(
            engine<KaylesRules>(graph_search, call.budget(), rules), call, usual_options_of_search,
            rules.splitter(piece));
    }

    /// The value of a piece, if one table has those of all its parts.
    [[nodiscard]] std::optional<Nimber> known_value(const Piece& piece, Budget& budget) const {
        for (const auto& item : searches_) {
            const auto look_up = [&](const auto& search) { return value_in(search, piece, budget); };
            if (const auto value = std::visit(look_up, item.second)) return value;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::uint64_t positions_searched() const {
        std::uint64_t total = dropped_positions_;
        for (const auto& item : searches_)
            total += std::visit([](const auto& one) { return one.positions_searched(); }, item.second);
        return total;
    }

    void open_checkpoint(const std::string& path, const std::string& game, Budget& budget) {
        checkpoint_ = std::make_unique<SearchCheckpoint>(path, game, key_layout_of, budget);
        loaded_.clear();
        saved_positions_ = 0;
    }

    void close_checkpoint() {
        if (const auto checkpoint = std::move(checkpoint_)) save(*checkpoint);
    }

    /// For a SearchCall: saves when that is due. Empty without a checkpoint.
    std::function<void()> periodic_save() {
        if (!checkpoint_) return {};
        return [this] {
            if (checkpoint_->due()) save(*checkpoint_);
        };
    }

private:
    using SearchName = SearchCheckpoint::Name;
    using AnySearch = std::variant<SearchEngine<KaylesRules>, SearchEngine<CramRules<bits::Narrow>>,
                                   SearchEngine<CramRules<bits::Wide>>>;

    /// Past this many vertices and edges, the options of one line of play alone would take gigabytes.
    static constexpr std::size_t most_graph_size_to_search = 8192;
    /// A Cram region of this size may be hard, but is not hopeless.
    static constexpr std::size_t most_cells_within_reach = 50;
    static constexpr double options_of_search_within_reach = 1e9;

    // The name of a search is one of these, plus the width of its boards.
    static constexpr std::uint64_t graph_search = 0;
    static constexpr std::uint64_t narrow_cram_search = 100;
    static constexpr std::uint64_t wide_cram_search = 200;

    static SearchCheckpoint::KeyLayout key_layout_of(SearchCheckpoint::Name name) {
        if (name == graph_search) return {.unit = sizeof(GraphForm::value_type)};
        return {.unit = name > wide_cram_search ? sizeof(bits::Wide) : sizeof(bits::Narrow),
                .is_list = false};
    }

    // The key of a position is its bytes.
    static Facts facts_of(SearchEngine<KaylesRules>& search) {
        const auto write = [](const GraphForm& form) {
            return std::string_view(reinterpret_cast<const char*>(form.data()), form.size() * sizeof form[0]);
        };
        const auto read = [](std::string_view key) {
            GraphForm form(key.size() / sizeof(GraphForm::value_type), 0);
            std::memcpy(form.data(), key.data(), key.size());
            return form;
        };
        return {search, write, read, 1};
    }
    template <typename Word>
    static Facts facts_of(SearchEngine<CramRules<Word>>& search) {
        const auto write = [](const Word& cells) {
            return std::string_view(reinterpret_cast<const char*>(&cells), sizeof cells);
        };
        const auto read = [](std::string_view key) {
            Word cells = 0;
            key.copy(reinterpret_cast<char*>(&cells), sizeof cells);
            return cells;
        };
        return {search, write, read, 0};
    }

    template <typename Rules>
    static std::optional<Nimber> value_in(const SearchEngine<Rules>& search, const Piece& piece,
                                          Budget& budget) {
        const auto split = search.rules().splitter(piece);
        if (!split) return std::nullopt;
        OptionSpace space(budget);
        OptionList<typename Rules::Position> list(space);
        split({}, list);
        Nimber total = list.heap(0);
        for (const auto& part : list.parts(0)) {
            Knowledge known = search.find(part);
            if constexpr (requires { search.rules().twins(); }) {
                CramTwins& twins = search.rules().twins();
                if (!known.is_exact())
                    known = search.find(twins.twin_of(part, twins.key_of(part), [](auto) {}).value_or(part));
            }
            if (!known.is_exact()) return std::nullopt;
            total ^= known.value();
        }
        return total;
    }

    template <typename Word>
    std::unique_ptr<PieceSolver> cram_solver(const Piece& piece, SearchCall& call) {
        using Rules = CramRules<Word>;
        const CellBox box = box_around(cells_of(piece));
        const std::size_t width = std::min(box.rows, box.columns);
        if (!Rules::fits(width, std::max(box.rows, box.columns))) return nullptr;
        constexpr bool is_narrow = std::is_same_v<Word, bits::Narrow>;
        // A long strip of two rows has so many isomorphic positions that it is better searched as a graph.
        if (!is_narrow && width == 2) return nullptr;

        SearchEngine<Rules>& search =
            engine<Rules>((is_narrow ? narrow_cram_search : wide_cram_search) + width, call.budget(),
                          static_cast<unsigned>(width));
        if constexpr (is_narrow) search.rules().twins().allow(call.budget());
        return std::make_unique<SearchSolver<Rules>>(search, call,
                                                     piece.vertices.size() <= most_cells_within_reach
                                                         ? options_of_search_within_reach
                                                         : usual_options_of_search,
                                                     search.rules().splitter(piece));
    }

    template <typename Rules, typename Argument>
    SearchEngine<Rules>& engine(SearchName name, Budget& budget, const Argument& of_rules) {
        drop_large_others(name, budget);
        if (!searches_.contains(name)) {
            searches_.try_emplace(name, std::in_place_type<SearchEngine<Rules>>, Rules(of_rules));
            loaded_.erase(name);
        }
        auto& search = std::get<SearchEngine<Rules>>(searches_.at(name));
        if (checkpoint_ && !loaded_.contains(name)) {
            checkpoint_->load(name, facts_of(search), budget);
            loaded_.insert(name);
        }
        return search;
    }

    // The tables that are not in use stay only while they are small.
    void drop_large_others(SearchName name, const Budget& budget) {
        constexpr std::uint64_t share_of_memory = 8;
        std::uint64_t others = 0;
        for (const auto& [other, search] : searches_)
            if (other != name) others += std::visit([](const auto& one) { return one.bytes(); }, search);
        if (others <= budget.memory() / share_of_memory) return;
        if (checkpoint_) save(*checkpoint_);
        const std::uint64_t searched = positions_searched();
        std::erase_if(searches_, [&](const auto& item) { return item.first != name; });
        dropped_positions_ += searched - positions_searched();
    }

    void save(SearchCheckpoint& checkpoint) {
        if (checkpoint.exists() && positions_searched() == saved_positions_) return;
        // Other threads may be searching, so it is counted first.
        const std::uint64_t searched = positions_searched();
        SearchCheckpoint::Tables tables;
        for (auto& [name, search] : searches_)
            tables.emplace(name, std::visit([](auto& one) { return facts_of(one); }, search));
        checkpoint.save(tables);
        saved_positions_ = searched;
    }

    std::vector<Nimber> dawson_;
    KaylesRules rules_;
    std::map<SearchName, AnySearch> searches_;
    std::uint64_t dropped_positions_ = 0;
    std::unique_ptr<SearchCheckpoint> checkpoint_;
    std::set<SearchName> loaded_;        ///< the tables that have taken what the checkpoint has for them
    std::uint64_t saved_positions_ = 0;  ///< `positions_searched` when all was last in the file
};

}  // namespace grundy::detail
