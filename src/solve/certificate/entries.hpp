// What the writer and the checker of a certificate share. It asks a game for its moves, and for no value.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "game/ruleset.hpp"

namespace grundy::detail::certificate {

inline constexpr std::string_view title = "grundy certificate";
inline constexpr std::uint64_t version = 1;

/// A position that does not fall apart.
struct Atom {
    Ruleset* rules = nullptr;
    Position position;
    Position identity;
};

/// A sum, in which the parts that have an entry have become one Nim heap.
struct Rest {
    Nimber heap = 0;
    std::vector<Atom> open;
    std::uint64_t last_line = 0;  ///< of the entries that went into the heap

    [[nodiscard]] bool is(Nimber value) const { return open.empty() && heap == value; }
};

/// The values that a certificate states, each with its line.
class Entries {
public:
    static constexpr std::uint64_t all_lines = ~std::uint64_t{0};

    explicit Entries(Budget& budget) : budget_(budget) {}

    /// Of two entries for one position, the first counts.
    void add(const Atom& atom, Nimber value, std::uint64_t line);
    /// Hides the entries from this line on.
    void stop_at(std::uint64_t line) { hidden_from_ = line; }
    [[nodiscard]] bool has(const Atom& atom) const { return find(atom) != nullptr; }

    /// Adds some positions of one game to a sum.
    void join(Rest& sum, Ruleset& rules, const Option& positions) const;
    /// Takes in the entries that have come since.
    void refresh(Rest& sum) const;

    /// Visits what each move leaves, until `visit` returns true; and returns whether it has. Throws
    /// LimitError for a position with very many moves.
    bool any_option(const Atom& atom, const std::function<bool(const Option&, Rest&)>& visit) const;

private:
    struct Entry {
        Nimber value;
        std::uint64_t line;
    };

    [[nodiscard]] const Entry* find(const Atom& atom) const;
    [[nodiscard]] bool take_in(Rest& sum, const Atom& atom) const;

    Budget& budget_;
    Holding held_;
    std::map<const Ruleset*, std::unordered_map<Position, Entry, PositionHash>> by_game_;
    std::uint64_t hidden_from_ = all_lines;
};

/// About what a position takes in a container.
[[nodiscard]] inline double bytes_of(const Position& position) {
    return static_cast<double>(96 + (position.size() * sizeof position[0]));
}

}  // namespace grundy::detail::certificate
