// The search is only asked which move to follow, so nothing that it gets wrong can pass the checker.
#include "solve/certificate/writer.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "solve/certificate/entries.hpp"
#include "solve/certificate/misere_sums.hpp"

namespace grundy::detail {

namespace certificate {
namespace {

constexpr double usual_steps = 120 * steps_per_second;
constexpr std::size_t longest_play = 1'000'000;

/// An entry that is still to be written.
struct Goal {
    Atom atom;
    Nimber value = 0;
};
using Goals = std::vector<Goal>;

/// Picks the entries that a claim needs: those that are written already, or else small ones that the search
/// has at hand, and only then any that takes a new search.
class Guide {
public:
    Guide(const Entries& entries, Budget& budget) : entries_(entries), budget_(budget) {}

    /// The values of all parts of a sum.
    [[nodiscard]] Goals values_of(std::span<const Atom> atoms) {
        Goals goals;
        for (const Atom& atom : atoms)
            goals.push_back({atom, atom.rules->evaluate(atom.position, budget_).value});
        return goals;
    }

    /// The values of all parts of a sum but the hardest, which comes to stand first.
    [[nodiscard]] Goals values_of_easier(Rest& sum) {
        if (sum.open.size() < 2) return {};
        std::vector<std::pair<bool, std::uint64_t>> ranks;
        ranks.reserve(sum.open.size());
        for (const Atom& atom : sum.open) ranks.emplace_back(!at_hand(atom), weight({&atom, 1}));
        std::iter_swap(sum.open.begin(),
                       sum.open.begin() + (std::max_element(ranks.begin(), ranks.end()) - ranks.begin()));
        return values_of(std::span(sum.open).subspan(1));
    }

    /// What shows that `atom` has another value than `value`.
    [[nodiscard]] Goals refutation(const Atom& atom, Nimber value) {
        std::vector<Rest> options;
        const bool is_written = entries_.any_option(atom, [&](const Option& /*option*/, Rest& rest) {
            if (rest.open.empty()) return rest.heap == value;
            options.push_back(std::move(rest));
            return false;
        });
        if (is_written) return {};
        if (auto goals = option_at_hand(options, value)) return std::move(*goals);
        if (const auto own = at_hand(atom); own && *own < value) return {{atom, *own}};
        if (auto goals = option_by_search(options, value)) return std::move(*goals);
        return values_of({&atom, 1});
    }

    /// What shows that one of the options has this value.
    [[nodiscard]] Goals way_to(std::vector<Rest>& options, Nimber value) {
        for (Rest& option : options) {
            entries_.refresh(option);
            if (option.is(value)) return {};
        }
        auto goals = option_at_hand(options, value);
        if (!goals) goals = option_by_search(options, value);
        if (!goals) throw std::logic_error("the search gave a value that its options do not bear out");
        return std::move(*goals);
    }

private:
    // A game without a pruned search has all that lies below a position that it has solved.
    [[nodiscard]] std::optional<Nimber> at_hand(const Atom& atom) {
        Ruleset& rules = *atom.rules;
        if (rules.traits().is_board || rules.traits().is_custom || !rules.has_value(atom.position))
            return rules.known_value(atom.position, budget_);
        return rules.evaluate(atom.position, budget_).value;
    }

    [[nodiscard]] std::uint64_t weight(std::span<const Atom> atoms) {
        constexpr std::uint64_t heaviest = 1 << 20;
        std::uint64_t total = 0;
        for (const Atom& atom : atoms) {
            const std::uint64_t size =
                std::min<std::uint64_t>(atom.rules->size(atom.position, budget_), heaviest);
            total += size * size;
        }
        return total;
    }

    [[nodiscard]] std::optional<Goals> option_at_hand(std::span<const Rest> options, Nimber value) {
        const Rest* best = nullptr;
        std::uint64_t least = 0;
        for (const Rest& option : options) {
            Nimber total = option.heap;
            const bool is_known = std::all_of(option.open.begin(), option.open.end(), [&](const Atom& atom) {
                const auto known = at_hand(atom);
                total ^= known.value_or(0);
                return known.has_value();
            });
            if (!is_known || total != value) continue;
            const std::uint64_t own = weight(option.open);
            if (best == nullptr || own < least) std::tie(best, least) = std::pair(&option, own);
        }
        return best == nullptr ? std::nullopt : std::optional(values_of(best->open));
    }

    [[nodiscard]] std::optional<Goals> option_by_search(std::vector<Rest>& options, Nimber value) {
        std::set<std::pair<std::uint64_t, std::size_t>> order;
        for (std::size_t index = 0; index < options.size(); ++index)
            if (!options[index].open.empty()) order.emplace(weight(options[index].open), index);
        for (const auto& item : order) {
            Rest& option = options[item.second];
            Goals goals = values_of_easier(option);
            Nimber wanted = value ^ option.heap;
            for (const Goal& goal : goals) wanted ^= goal.value;
            const Atom& hardest = option.open[0];
            if (hardest.rules->outcome(hardest.position, wanted, budget_).winner != Winner::second) continue;
            goals.push_back({hardest, wanted});
            return goals;
        }
        return std::nullopt;
    }

    const Entries& entries_;
    Budget& budget_;
};

/// Writes each entry after all that it rests on.
class Author {
public:
    Author(const ByteSink& sink, Budget& budget) : sink_(sink), budget_(budget) {}

    void write_position(const Part& part) {
        switch_to(*part.rules);
        sink_(fmt::format("position {}\n", text_of(*part.rules, part.position)));
        entries_.join(whole_, *part.rules, {part.position});
    }

    /// Without a value, the claim is that it is not 0.
    void write_proof(std::optional<Nimber> value) {
        sink_(value ? fmt::format("value {}\n", *value) : "winner first\n");
        // The first frame is that of a position whose one option is the whole sum.
        Frame& root = path_.emplace_back();
        if (value && whole_.open.size() == 1)
            root.goals = {{whole_.open[0], *value ^ whole_.heap}};
        else if (value)
            root.goals = guide_.values_of(whole_.open);
        else
            root.options = {whole_};
        while (!path_.empty()) step();
        sink_(fmt::format("end {}\n", count_));
    }

private:
    struct Frame {
        Goal own;
        std::vector<Rest> options;
        Nimber reached = 0;       // each value below this has its option
        std::size_t refuted = 0;  // so many options are shown to have another value than `own`
        Goals goals;              // what the last of those still needs
        Holding held;
    };

    void step() {
        Frame& frame = path_.back();
        if (!frame.goals.empty()) {
            Goal goal = std::move(frame.goals.back());
            frame.goals.pop_back();
            if (!entries_.has(goal.atom)) open(std::move(goal));
        } else if (frame.reached < frame.own.value) {
            frame.goals = guide_.way_to(frame.options, frame.reached++);
        } else if (frame.refuted < frame.options.size()) {
            Rest& option = frame.options[frame.refuted];
            entries_.refresh(option);
            frame.goals = guide_.values_of_easier(option);
            if (option.open.size() < 2) ++frame.refuted;
            if (option.open.size() == 1)
                frame.goals = guide_.refutation(option.open[0], frame.own.value ^ option.heap);
        } else {
            if (frame.own.atom.rules != nullptr) write_entry(frame.own);
            path_.pop_back();
        }
    }

    void open(Goal goal) {
        if (path_.size() > longest_play) fail_limit("a play has more than {} moves", longest_play);
        Frame& frame = path_.emplace_back();
        frame.own = std::move(goal);
        frame.held.add(budget_, 2 * sizeof(Frame), "the certificate");
        entries_.any_option(frame.own.atom, [&](const Option& /*option*/, Rest& rest) {
            double bytes = 2 * sizeof(Rest);
            for (const Atom& atom : rest.open) bytes += bytes_of(atom.position) + bytes_of(atom.identity);
            frame.held.add(budget_, bytes, "the certificate");
            frame.options.push_back(std::move(rest));
            return false;
        });
    }

    void write_entry(const Goal& goal) {
        switch_to(*goal.atom.rules);
        sink_(fmt::format("{} {}\n", goal.value, text_of(*game_, goal.atom.position)));
        entries_.add(goal.atom, goal.value, ++count_);
        budget_.report("entries", count_);
    }

    void switch_to(Ruleset& rules) {
        if (std::exchange(game_, &rules) != &rules) sink_(fmt::format("game {}\n", one_line(rules.name())));
    }

    [[nodiscard]] static std::string one_line(std::string text) {
        if (text.find_first_of("\r\n") != std::string::npos)
            fail_input("a certificate cannot hold {}, which is not one line", quote(text));
        return text;
    }

    [[nodiscard]] std::string text_of(Ruleset& rules, const Position& position) {
        std::string text = one_line(rules.format(position));
        if (rules.parse(trim(text), budget_) != position)
            fail_input("a certificate cannot hold {}, which is read back as another position", quote(text));
        return text;
    }

    const ByteSink& sink_;
    Budget& budget_;
    Entries entries_{budget_};
    Guide guide_{entries_, budget_};
    Rest whole_;
    std::vector<Frame> path_;
    Ruleset* game_ = nullptr;
    std::uint64_t count_ = 0;
};

}  // namespace
}  // namespace certificate

CertificateWriter::CertificateWriter(std::span<const Part> parts, const SolveOptions& options, Budget& budget)
    : parts_(parts), options_(options), budget_(budget), file_(options.certificate) {
    const bool is_misere = options.convention == Convention::misere;
    if (!is_misere && options.convention != Convention::normal)
        fail_input("a certificate is of normal or misere play");
    for (const Part& part : parts) {
        if (is_misere && part.rules != parts[0].rules)
            fail_input("a certificate of misere play is of one game, but this sum has {} and {}",
                       quote(parts[0].rules->name()), quote(part.rules->name()));
        if (part.rules->can_be_endless(part.position, budget))
            fail_input("a certificate needs play that ends, but a cycle can be reached from {}",
                       quote(part.rules->format(part.position)));
    }
}

void CertificateWriter::write(const Solution& solution) const {
    using namespace certificate;
    std::vector<Part> parts(parts_.begin(), parts_.end());
    std::unique_ptr<Ruleset> misere;
    if (options_.convention == Convention::misere) {
        Option sum;
        for (const Part& part : parts) sum.push_back(part.position);
        misere = misere_sums_of(*parts[0].rules, budget_);
        parts = {{misere.get(), as_misere_sum(std::move(sum))}};
    }
    if (solution.winner == Winner::draw) fail_input("the game is a draw, which has no certificate");
    // The value of a game that cannot be in a sum need not be the mex over all its moves.
    const bool is_winner_only = options_.winner_only || !parts[0].rules->traits().why_alone.empty();
    const bool has_value = solution.winner == Winner::second || (solution.value && !is_winner_only);
    const Nimber value = solution.value.value_or(0);
    try {
        const Allowance allowance(budget_,
                                  options_.checkpoint.empty() ? budget_.patience(usual_steps) : endless_steps,
                                  "its length");
        file_.write([&](const ByteSink& sink) {
            sink(fmt::format("{} {}\nplay {}\n", title, version, misere ? "misere" : "normal"));
            Author author(sink, budget_);
            for (const Part& part : parts) author.write_position(part);
            author.write_proof(has_value ? std::optional(value) : std::nullopt);
        });
    } catch (LimitError& error) {
        error.locate(
            fmt::format("{}, but no certificate is written",
                        has_value ? fmt::format("the value is {}", value) : "the first player wins"));
        throw;
    }
}

}  // namespace grundy::detail
