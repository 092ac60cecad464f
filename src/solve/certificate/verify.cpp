// Checks a certificate. Of a game it uses the text, the moves and the parts of a position, and no value.
#include "grundy/verify.hpp"

#include <algorithm>
#include <set>

#include "core/fail.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "game/sum.hpp"
#include "games/registry.hpp"
#include "solve/certificate/entries.hpp"
#include "solve/certificate/misere_sums.hpp"

namespace grundy::detail::certificate {

namespace {

constexpr std::uint64_t largest_file = std::uint64_t{1} << 40;

struct Line {
    std::uint64_t number = 0;
    std::string_view text;
};

struct Statement {
    Line line;
    Part part;
    Nimber value = 0;
};

/// A file as it was read. It points into the file's text.
struct Contents {
    explicit Contents(Budget& budget) : entries(budget) {}

    Verification claim;
    std::vector<Part> sum;
    std::vector<Statement> statements;
    Entries entries;
    Line claim_line;
    Line last_line;
    std::optional<std::uint64_t> stated_count;
    std::map<std::string, std::shared_ptr<Ruleset>, std::less<>> games;
    std::unique_ptr<Ruleset> misere;
    Holding held;
};

class Reader {
public:
    Reader(Contents& contents, const VerifyOptions& options, Budget& budget)
        : contents_(contents), options_(options), budget_(budget) {}

    void read(Line line) {
        budget_.tick(line.text.size());
        std::string_view rest = line.text;
        const std::string key = lower_case(take_word(rest));
        if (key.empty() || key[0] == '#') return;
        rest = trim(rest);
        if (contents_.stated_count) fail_input("nothing may follow the line 'end'");
        if (std::exchange(contents_.last_line, line).number == 0) return read_title(line.text);
        if (key[0] >= '0' && key[0] <= '9') return read_entry(line, parse_unsigned(key, "a value"), rest);
        if (key == "play") return read_play(lower_case(rest));
        if (key == "game") return read_game(rest);
        if (key == "position") return read_position(rest);
        if (key == "value" || key == "winner") return read_claim(line, key == "value", rest);
        if (key != "end")
            fail_input(
                "{} is no entry: a line starts with a value, or with play, game, position, value, "
                "winner or end",
                quote(line.text));
        contents_.stated_count = parse_unsigned(rest, "the number of entries");
    }

private:
    static void read_title(std::string_view text) {
        const std::string lower = lower_case(text);
        const auto words = split_words(lower);
        if (words.size() != 3 || fmt::format("{} {}", words[0], words[1]) != title)
            fail_input("this is no certificate: it does not start with '{} {}'", title, version);
        if (parse_unsigned(words[2], "the version") != version)
            fail_input("this certificate has version {}, but only version {} is known here", words[2],
                       version);
    }

    void read_play(std::string_view play) const {
        if (game_ != nullptr) fail_input("the line 'play' must come before the game");
        if (play != "normal" && play != "misere") fail_input("play is normal or misere, not {}", quote(play));
        contents_.claim.misere = play == "misere";
    }

    void read_game(std::string_view name) {
        auto& known = contents_.games[std::string(name)];
        if (contents_.claim.misere && game_ != nullptr) fail_input("misere play has only one line 'game'");
        const bool is_own = options_.game && options_.game->name() == name;
        if (!is_own && !known) known = make_ruleset(name, options_.settings, budget_);
        game_ = is_own ? &options_.game->ruleset() : known.get();
        if (!contents_.claim.misere) return;
        contents_.misere = misere_sums_of(*game_, budget_);
        game_ = contents_.misere.get();
    }

    [[nodiscard]] Part read_part(std::string_view text) const {
        if (game_ == nullptr) fail_input("a line 'game' must come before any position");
        Part part{game_, game_->parse(text, budget_)};
        contents_.held.add(budget_, bytes_of(part.position) + sizeof(Statement), "the certificate");
        return part;
    }

    void read_position(std::string_view text) const {
        Verification& claim = contents_.claim;
        auto& sum = contents_.sum;
        if (claim.misere && !sum.empty()) fail_input("misere play has its whole sum on one line 'position'");
        Part part = read_part(text);
        if (sum.empty()) claim.game = game_->name();
        if (!sum.empty()) claim.position += sum.back().rules == game_ ? " " : " + " + game_->name() + " ";
        claim.position += game_->format(part.position);
        sum.push_back(std::move(part));
    }

    void read_claim(Line line, bool has_value, std::string_view rest) const {
        Verification& claim = contents_.claim;
        if (std::exchange(contents_.claim_line, line).number != 0) fail_input("this is a second claim");
        if (has_value) claim.value = parse_unsigned(rest, "the value");
        if (!has_value && lower_case(rest) != "first")
            fail_input("the winner can only be 'first': a loss is written 'value 0'");
        claim.winner = claim.value == Nimber{0} ? Winner::second : Winner::first;
    }

    void read_entry(Line line, Nimber value, std::string_view text) const {
        Part part = read_part(text);
        contents_.entries.add({.rules = game_, .identity = game_->identity(part.position)}, value,
                              line.number);
        contents_.statements.push_back({line, std::move(part), value});
    }

    Contents& contents_;
    const VerifyOptions& options_;
    Budget& budget_;
    Ruleset* game_ = nullptr;
};

/// Each check returns why it fails, or nothing.
class Checker {
public:
    explicit Checker(Entries& entries) : entries_(entries) {}

    /// A value is right if the moves reach each smaller one, and none keeps it.
    [[nodiscard]] std::string check(const Statement& statement) {
        entries_.stop_at(statement.line.number);
        std::string fault = fault_of(statement);
        if (fault.empty()) return fault;
        entries_.stop_at(Entries::all_lines);
        last_line_ = 0;
        if (!fault_of(statement).empty()) return fault;
        return fmt::format(
            "{}; line {} would serve, but does not come before this one, so the proof may be circular", fault,
            last_line_);
    }

    [[nodiscard]] std::string check(std::span<const Part> parts, std::optional<Nimber> value) {
        entries_.stop_at(Entries::all_lines);
        Rest sum;
        for (const Part& part : parts) entries_.join(sum, *part.rules, {part.position});
        if (!value) return differs(sum, 0) ? "" : "the position " + doubt(sum, 0);
        if (!sum.open.empty()) return fmt::format("{} has no entry", text_of(sum.open[0]));
        return sum.heap == *value ? "" : fmt::format("the entries give the value {}", sum.heap);
    }

private:
    [[nodiscard]] std::string fault_of(const Statement& statement) {
        Ruleset& rules = *statement.part.rules;
        std::set<Nimber> reached;
        std::string fault;
        entries_.any_option({&rules, statement.part.position}, [&](const Option& option, Rest& rest) {
            if (rest.open.empty()) reached.insert(rest.heap);
            if (differs(rest, statement.value)) return false;
            std::vector<std::string> texts;
            for (const Position& part : option) texts.push_back(quote(rules.format(part)));
            fault = fmt::format("the move to {} {}", texts.empty() ? "nothing" : join(texts, " + "),
                                doubt(rest, statement.value));
            return true;
        });
        Nimber least = 0;
        while (reached.contains(least)) ++least;
        if (!fault.empty() || least == statement.value) return fault;
        return fmt::format("no entry shows a move to the smaller value {}", least);
    }

    // A part without an entry has not the value that one of its options has.
    [[nodiscard]] bool differs(const Rest& sum, Nimber value) {
        last_line_ = std::max(last_line_, sum.last_line);
        if (sum.open.size() != 1) return sum.open.empty() && sum.heap != value;
        return entries_.any_option(sum.open[0], [&](const Option& /*option*/, Rest& reply) {
            if (!reply.is(value ^ sum.heap)) return false;
            last_line_ = std::max(last_line_, reply.last_line);
            return true;
        });
    }

    [[nodiscard]] static std::string doubt(const Rest& sum, Nimber value) {
        if (sum.open.empty()) return fmt::format("has the value {}", value);
        if (sum.open.size() > 1)
            return fmt::format("may have the value {}: an entry is missing for {} or {}", value,
                               text_of(sum.open[0]), text_of(sum.open[1]));
        return fmt::format("may have the value {}: an entry is missing for {}, or for a move from it to {}",
                           value, text_of(sum.open[0]), value ^ sum.heap);
    }

    [[nodiscard]] static std::string text_of(const Atom& atom) {
        return quote(atom.rules->format(atom.position));
    }

    Entries& entries_;
    std::uint64_t last_line_ = 0;  // of the entries that the checks have used
};

std::optional<FailedEntry> first_failure(Contents& contents, Budget& budget) {
    const auto at = [](Line line, std::string reason) {
        return FailedEntry{line.number, std::string(line.text), std::move(reason)};
    };
    Checker checker(contents.entries);
    const std::uint64_t count = contents.statements.size();
    for (std::uint64_t index = 0; index < count; ++index) {
        const Statement& statement = contents.statements[static_cast<std::size_t>(index)];
        budget.report("entries", index, count);
        if (std::string fault = checker.check(statement); !fault.empty()) return at(statement.line, fault);
    }
    if (std::string fault = checker.check(contents.sum, contents.claim.value); !fault.empty())
        return at(contents.claim_line, fault);
    if (!contents.stated_count)
        return at(contents.last_line, "the line 'end' should follow, so the file is cut");
    if (contents.stated_count == count) return std::nullopt;
    return at(contents.last_line, fmt::format("the file has {} entries", count));
}

}  // namespace

}  // namespace grundy::detail::certificate

namespace grundy {

Verification verify(const std::string& path, const VerifyOptions& options, const Limits& limits) {
    using namespace detail::certificate;
    detail::Budget budget(limits);
    const detail::TextFile file(path, budget, largest_file);
    Contents contents(budget);
    Reader reader(contents, options, budget);
    for (detail::Lines lines(file.text()); lines.next();) {
        try {
            reader.read({lines.number(), detail::trim(lines.line())});
        } catch (InputError& error) {
            error.locate(fmt::format("{}:{}", path, lines.number()));
            throw;
        }
    }
    if (contents.sum.empty() || contents.claim_line.number == 0)
        detail::fail_input("{}: a certificate needs a line 'position', and a line 'value' or 'winner'", path);
    contents.claim.entries = contents.statements.size();
    contents.claim.failure = first_failure(contents, budget);
    return contents.claim;
}

}  // namespace grundy
