#pragma once

#include <memory>
#include <span>
#include <vector>

#include "game/ruleset.hpp"
#include "games/board/kayles_graph.hpp"
#include "games/board/piece.hpp"

namespace grundy::detail {

class PieceSearches;

/// Normal play in the games whose moves remove vertices of a graph: Cram, Node Kayles and Arc Kayles.
/// It splits a position into pieces, tries the theorems on each, and leaves the rest to the search.
class RemovalGame : public Ruleset {
public:
    explicit RemovalGame(Kayles game);
    ~RemovalGame() override;

    [[nodiscard]] Evaluation evaluate(const Position& position, Budget& budget) final;
    [[nodiscard]] Outcome outcome(const Position& position, Nimber beside, Budget& budget) final;
    [[nodiscard]] std::optional<Nimber> known_value(const Position& part, Budget& budget) final;
    [[nodiscard]] MoveList moves_to(const Position& position, Nimber target, std::size_t limit,
                                    Budget& budget) final;
    [[nodiscard]] std::optional<Option> strategic_move(const Position& position, Budget& budget) final;
    [[nodiscard]] std::string explain(const Position& position, Budget& budget) final;

    bool open_checkpoint(const std::string& path, Budget& budget) final;
    void close_checkpoint() final;

protected:
    [[nodiscard]] Kayles game() const { return game_; }
    [[nodiscard]] virtual std::vector<Piece> pieces(const Position& position) const = 0;
    /// The position without some vertices, which have their numbers in the whole.
    [[nodiscard]] virtual Position after(Position position, std::span<const Vertex> removed) const = 0;

    /// Visits the vertices that each move removes, once for each such set, by their indices in the piece.
    void for_each_move(const Piece& piece, const std::function<void(std::span<const Vertex>)>& visit) const;
    /// `after`, for a move in a piece.
    [[nodiscard]] Position after_move(const Position& position, const Piece& piece,
                                      std::span<const Vertex> move) const;

private:
    [[nodiscard]] std::optional<Evaluation> theorem_for(const Piece& piece, Budget& budget);
    [[nodiscard]] Evaluation evaluate_pieces(std::span<const Piece> pieces, SearchCall& call);

    Kayles game_;
    std::unique_ptr<PieceSearches> searches_;
};

}  // namespace grundy::detail
