#pragma once

#include <optional>
#include <string>
#include <vector>

#include "discover/emit/writer.hpp"
#include "discover/guess/guesser.hpp"

namespace grundy::detail::discover {

/// Chooses a method for one request, and writes its program.
class Emitter {
public:
    /// The parameters that vary in `instances` are the frame's inputs, and `far` is their largest setting.
    Emitter(const Instances& instances, Frame frame, Setting far, Budget& budget);

    /// Throws LimitError, with what stood in the way of each method, if none reaches the frame's largest
    /// number.
    [[nodiscard]] Program emit();

private:
    using Method = std::optional<Program> (Emitter::*)();

    // In order of preference
    std::optional<Program> by_proof();
    std::optional<Program> by_short_list();
    std::optional<Program> by_quick_loop();
    std::optional<Program> by_conjecture();
    std::optional<Program> by_loop_and_period();
    std::optional<Program> by_loop();
    std::optional<Program> by_search();
    std::optional<Program> by_list();
    std::optional<Program> by_losing_positions();

    [[nodiscard]] Guesser& guesser();
    [[nodiscard]] double positions() const;
    [[nodiscard]] double affordable_steps() const { return frame_.language == Language::cpp ? 1.5e9 : 1.5e7; }
    [[nodiscard]] bool can_loop(std::int64_t last, double most_steps);
    [[nodiscard]] std::optional<std::int64_t> longest_loop();
    [[nodiscard]] Writer formula_writer(const std::string& text, const std::string& self);
    [[nodiscard]] Program formula_program(const Pattern& pattern, const std::string& method);
    [[nodiscard]] std::string trust(const Pattern& pattern, std::int64_t checked_to) const;
    [[nodiscard]] bool is_exhausted(std::int64_t checked_to) const;

    const Instances& instances_;
    Frame frame_;
    Setting far_;
    Budget& budget_;
    std::optional<Game> moves_;  ///< the game as a rule, where it can be one
    std::optional<Guesser> guesser_;
    std::vector<std::string> obstacles_;
};

}  // namespace grundy::detail::discover
