#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/sum.hpp"
#include "misere/forms.hpp"

namespace grundy::detail::misere {

/// Finds the parts that a theorem makes equal to Nim heaps.
class NimHeaps {
public:
    explicit NimHeaps(Budget& budget) : budget_(budget) {}

    [[nodiscard]] bool covers(const Part& part);
    /// For a part that is covered.
    [[nodiscard]] Nimber size(const Part& part);
    /// Of the sizes given so far.
    [[nodiscard]] Basis basis() const { return basis_; }

private:
    Budget& budget_;
    const Ruleset* last_rules_ = nullptr;
    bool covers_last_ = false;
    Basis basis_ = Basis::theorem;
};

/// A sum, and what the methods that work on it share.
struct Workspace {
    Workspace(std::span<const Part> sum, Budget& job) : parts(sum), budget(job), nim_heaps(job) {}

    /// The parts of a position. Throws LimitError for a heap that is too large to look at all smaller ones.
    [[nodiscard]] std::vector<Node> nodes(const Part& part);
    /// The Nim position that stands for some positions. Throws LimitError unless all that they reach is tame.
    [[nodiscard]] MisereNim like_nim(Ruleset& rules, const Option& sum);
    [[nodiscard]] MisereNim like_nim(const Part& part);
    [[nodiscard]] bool has_board() const;

    std::span<const Part> parts;
    Budget& budget;
    NimHeaps nim_heaps;
    PositionGraph graph{budget};
    TamePositions tame{graph};
    Forms forms{budget};
    PositionForms position_forms{graph, forms};
};

/// One exact way to solve a misère sum. A call may throw LimitError, and keeps its work for the next.
class Method {
public:
    virtual ~Method() = default;

    /// The subject of a sentence on why it gave up.
    [[nodiscard]] virtual std::string name() const = 0;
    /// The steps that it is worth, unless a timeout allows more.
    [[nodiscard]] virtual double usual_steps() const = 0;

    /// Comes when the workspace has other parts. What was learnt of the games stays.
    virtual void restart() {}

    /// Whether the player to move loses.
    [[nodiscard]] virtual bool loses() = 0;
    /// The misère Grundy value.
    [[nodiscard]] virtual Nimber value() = 0;
    /// Counts the winning moves in one part, and lists the least `limit`.
    [[nodiscard]] virtual MoveList winning_moves(std::size_t part, std::size_t limit) = 0;

    // After `loses`
    [[nodiscard]] virtual Basis basis() const = 0;
    [[nodiscard]] virtual std::vector<std::string> explain() = 0;
};

[[nodiscard]] std::unique_ptr<Method> by_tameness(Workspace& work);
/// A search in which every part is replaced by its canonical form.
[[nodiscard]] std::unique_ptr<Method> by_canonical_forms(Workspace& work);
/// A search in which only small parts are.
[[nodiscard]] std::unique_ptr<Method> by_search(Workspace& work);
[[nodiscard]] std::unique_ptr<Method> by_quotient(Workspace& work);

/// A sentence on why the work that `subject` names gave up.
[[nodiscard]] std::string why_given_up(std::string_view subject, const LimitError& stop,
                                       const Allowance& given);

/// Bouton's theorem, if every part is equal to a Nim heap.
[[nodiscard]] std::optional<Solution> solve_as_nim(std::span<const Part> parts, const SolveOptions& options,
                                                   Budget& budget);

/// Lines for an explanation: what `describe` says about each of the first few parts, if anything.
[[nodiscard]] std::vector<std::string> describe_parts(
    std::span<const Part> parts, const std::function<std::string(std::size_t)>& describe);
/// A line for an explanation: how the Nim position `like` decides the value.
[[nodiscard]] std::string describe_nim_rule(const MisereNim& like);

}  // namespace grundy::detail::misere
