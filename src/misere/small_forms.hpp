#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "misere/forms.hpp"

namespace grundy::detail::misere {

/// The canonical forms of small parts of boards, for several threads. What is known is read without a lock.
class SmallForms {
public:
    struct Record {
        std::vector<Form> options;
        /// The form is this one, or this one plus *1.
        Form base = zero_form;
        bool has_star = false;
        std::uint32_t height = 0;
        ValuePair values;
        bool is_tame = true;
    };

    explicit SmallForms(const Budget& budget) : budget_(budget.limits()) {}

    [[nodiscard]] const Record& operator[](Form form) const {
        return (*records_[form / chunk_size])[form % chunk_size];
    }
    /// `key` is the part's identity, and then a number for its game.
    [[nodiscard]] Form of_part(Ruleset& rules, const Position& part, const Position& key);
    [[nodiscard]] Form of_heap(Nimber size);

private:
    static constexpr std::size_t chunk_size = 1024;
    static constexpr std::size_t most_chunks = std::size_t{1} << 14;
    static constexpr std::size_t recent_count = std::size_t{1} << 16;
    using Known = std::unordered_map<Position, Form, PositionHash>;

    [[nodiscard]] const Known::value_type& compute(Ruleset& rules, const Position& part, const Position& key);
    Form publish(Form form);

    std::mutex mutex_;
    Budget budget_;
    Holding held_;
    Forms forms_{budget_};
    Known known_;
    std::vector<std::atomic<const Known::value_type*>> recent_{recent_count};
    /// Records never move, so that they can be read while more are added.
    std::vector<std::unique_ptr<std::array<Record, chunk_size>>> records_{most_chunks};
    std::vector<bool> is_published_;
};

}  // namespace grundy::detail::misere
