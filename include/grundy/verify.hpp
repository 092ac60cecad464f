#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "grundy/game.hpp"
#include "grundy/limits.hpp"
#include "grundy/types.hpp"

namespace grundy {

struct VerifyOptions {
    /// A game of your own, which no text can give. It stands for the game of its name.
    std::optional<Game> game;
    GameSettings settings = {};  ///< for the graph files that the certificate names
};

/// The first line of a certificate that does not follow from those before it.
struct FailedEntry {
    std::uint64_t line = 0;
    std::string entry;
    std::string reason;
};

/// What a certificate claims, and whether it proves that.
struct Verification {
    std::string game;
    std::string position;  ///< with the rest of a sum, as `solve` takes it
    bool misere = false;
    Winner winner = Winner::second;
    std::optional<Nimber> value;  ///< empty if only the winner is claimed
    std::uint64_t entries = 0;
    std::optional<FailedEntry> failure;

    [[nodiscard]] bool valid() const { return !failure; }
};

/// Checks a file that `SolveOptions::certificate` wrote, by the game's moves alone. Throws InputError if it
/// cannot be read.
[[nodiscard]] Verification verify(const std::string& path, const VerifyOptions& options = {},
                                  const Limits& limits = {});

}  // namespace grundy
