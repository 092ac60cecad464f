#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace grundy::test {

/// Sprouts as it is drawn. Every spot and every region stays, dead or not, and nothing is renamed or sorted.
struct PlainSprouts {
    using Boundary = std::vector<int>;
    using Region = std::vector<Boundary>;

    explicit PlainSprouts(int spots);

    [[nodiscard]] std::vector<PlainSprouts> options() const;
    /// In the notation of docs/boards.md, with only the dead spots left out.
    [[nodiscard]] std::string text() const;
    /// Of the spots that a move can still use.
    [[nodiscard]] int live_lives() const;

    std::vector<int> lives;
    std::vector<Region> regions;
};

/// Numbers game trees, so that two have one number just if they are equal.
class GameTrees {
public:
    int with_options(const std::set<int>& options) {
        return numbers_.emplace(options, static_cast<int>(numbers_.size())).first->second;
    }
    int of(const PlainSprouts& position);

private:
    std::map<std::set<int>, int> numbers_;
    std::map<std::string, int> by_text_;
};

}  // namespace grundy::test
