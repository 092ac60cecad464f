#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/checkpoint_file.hpp"
#include "games/board/kayles_graph.hpp"
#include "games/board/piece.hpp"

namespace grundy::detail {

class SearchEntry;

/// Answers questions about one piece, whose vertices are named by their indices in it.
class PieceSolver {
public:
    virtual ~PieceSolver() = default;
    [[nodiscard]] virtual Nimber value() = 0;
    /// Whether the piece has value `target` once `removed` is gone, which is a move or nothing.
    [[nodiscard]] virtual bool leaves(std::span<const Vertex> removed, Nimber target) = 0;
};

/// The searches of one game, each with its table. It picks the one that suits a piece.
class PieceSearches {
public:
    explicit PieceSearches(Kayles game);
    ~PieceSearches();
    PieceSearches(const PieceSearches&) = delete;
    PieceSearches& operator=(const PieceSearches&) = delete;

    /// The rules for graphs, with the values of paths as far as `piece` needs them.
    [[nodiscard]] const KaylesRules& rules_for(const Piece& piece, Budget& budget);

    /// Valid until the next call, which may drop its table to make room. Throws LimitError for a
    /// piece that is too large to search.
    [[nodiscard]] std::unique_ptr<PieceSolver> solver_for(const Piece& piece, Budget& budget,
                                                          SearchControl& control);

    [[nodiscard]] std::uint64_t positions_searched() const;

    /// docs/search.md has the layout.
    void save(CheckpointWriter& writer) const;
    void load(CheckpointReader& reader, const SearchControl& control);

private:
    /// Says which rules a search has.
    using Name = std::uint64_t;

    SearchEntry& entry(Name name, const SearchControl& control);
    [[nodiscard]] std::unique_ptr<SearchEntry> make_entry(Name name) const;
    template <typename Word>
    std::unique_ptr<PieceSolver> cram_solver(const Piece& piece, SearchControl& control);

    std::vector<Nimber> dawson_;
    KaylesRules rules_;
    std::map<Name, std::unique_ptr<SearchEntry>> entries_;
    std::uint64_t dropped_positions_ = 0;
};

}  // namespace grundy::detail
