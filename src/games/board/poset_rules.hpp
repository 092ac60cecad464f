// One poset, as rules for the search.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <vector>

#include "games/board/graph_boards.hpp"
#include "grundy/detail/evaluate/search_options.hpp"

namespace grundy::detail {

class PosetRules {
public:
    /// The bytes of a set of vertices, without the zeros at their end. The set is connected, and no chain.
    using Position = std::string;

    explicit PosetRules(const GraphBoard& board)
        : words_((std::size_t{board.names.size()} / 64) + 1),
          taken_(rows_of(board.taken())),
          related_(rows_of(board.graph)) {}

    /// Tells posets apart in a checkpoint.
    [[nodiscard]] std::uint64_t fingerprint() const { return hash_numbers(taken_); }

    [[nodiscard]] static std::uint64_t hash(const Position& set) { return std::hash<Position>()(set); }
    [[nodiscard]] static std::uint32_t difficulty(const Position& set) {
        constexpr std::uint32_t of_vertex = 25;
        std::uint32_t size = 0;
        for (const char byte : set)
            size += static_cast<std::uint32_t>(std::popcount(static_cast<std::uint8_t>(byte)));
        return of_vertex * size;
    }

    void options(const Position& position, OptionList<Position>& list) const {
        Scratch sets(words_);
        Words whole(words_);
        std::memcpy(whole.data(), position.data(), position.size());
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t bits = whole[word]; bits != 0; bits &= bits - 1) {
                const std::uint64_t* taken = row(taken_, word, bits);
                for (std::size_t i = 0; i < words_; ++i) sets.rest[i] = whole[i] & ~taken[i];
                if (!add_parts(sets, list)) return;
            }
        }
    }

    /// Adds the poset without some vertices, as one option.
    void add_rest(Vertex count, std::span<const Vertex> gone, OptionList<Position>& list) const {
        Scratch sets(words_);
        for (Vertex vertex = 0; vertex < count; ++vertex) flip(sets.rest.data(), vertex);
        for (const Vertex vertex : gone) flip(sets.rest.data(), vertex);
        add_parts(sets, list);
    }

private:
    using Words = std::vector<std::uint64_t>;
    struct Scratch {
        explicit Scratch(std::size_t words) : rest(words), part(words), fresh(words) {}
        Words rest;
        Words part;
        Words fresh;  // the vertices of the part whose relatives are still to be added
    };

    static void flip(std::uint64_t* set, Vertex vertex) {
        set[vertex / 64] ^= std::uint64_t{1} << (vertex % 64);
    }

    // Each row holds its own vertex too.
    [[nodiscard]] Words rows_of(const Adjacency& graph) const {
        Words rows(words_ * graph.vertex_count());
        for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
            flip(&rows[words_ * vertex], vertex);
            for (const Vertex other : graph[vertex]) flip(&rows[words_ * vertex], other);
        }
        return rows;
    }

    // That of the lowest of `bits`.
    [[nodiscard]] const std::uint64_t* row(const Words& rows, std::size_t word, std::uint64_t bits) const {
        return &rows[words_ * ((64 * word) + static_cast<std::size_t>(std::countr_zero(bits)))];
    }

    bool add_parts(Scratch& sets, OptionList<Position>& list) const {
        for (std::size_t word = 0; word < words_; ++word) {
            while (sets.rest[word] != 0) {
                const std::size_t size = take_part(sets, word);
                list.budget().tick(1 + (size * words_ / 8));
                if (is_chain(sets.part)) {
                    list.add_heap(size);
                    continue;
                }
                const std::string_view bytes(reinterpret_cast<const char*>(sets.part.data()), 8 * words_);
                list.add_part(Position(bytes.substr(0, bytes.find_last_not_of('\0') + 1)));
            }
        }
        return list.end_option();
    }

    // Moves the component of the lowest vertex, which is in word `first`, out of the rest. Returns its size.
    std::size_t take_part(Scratch& sets, std::size_t first) const {
        auto& [rest, part, fresh] = sets;
        std::fill(part.begin(), part.end(), 0);
        std::fill(fresh.begin(), fresh.end(), 0);
        fresh[first] = rest[first] & -rest[first];
        for (std::size_t word = first; word < words_;) {
            if (fresh[word] == 0) {
                ++word;
                continue;
            }
            const std::uint64_t* related = row(related_, word, fresh[word]);
            const std::uint64_t done = fresh[word] & -fresh[word];
            std::uint64_t left = 0;
            for (std::size_t i = first; i < words_; ++i) {
                const std::uint64_t found = rest[i] & related[i];
                part[i] |= found;
                fresh[i] |= found;
                left |= rest[i] ^= found;
            }
            fresh[word] ^= done;
            word = left == 0 ? words_ : first;
        }
        std::size_t size = 0;
        for (const std::uint64_t bits : part) size += static_cast<std::size_t>(std::popcount(bits));
        return size;
    }

    [[nodiscard]] bool is_chain(const Words& part) const {
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t bits = part[word]; bits != 0; bits &= bits - 1) {
                const std::uint64_t* related = row(related_, word, bits);
                for (std::size_t i = 0; i < words_; ++i)
                    if ((part[i] & ~related[i]) != 0) return false;
            }
        }
        return true;
    }

    std::size_t words_;
    Words taken_;
    Words related_;
};

}  // namespace grundy::detail
