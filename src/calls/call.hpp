#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "grundy/game.hpp"
#include "grundy/match.hpp"

// The table of calls from a request to a result, which is all that a front end needs of the library.
namespace grundy::calls {

/// What a parameter holds. Those from `texts` on are lists of words; `numbers` and `spans` hold a list in one
/// word.
enum class Type {
    flag,
    flag_or_number,
    number,
    numbers,
    seconds,
    size,
    span,
    spans,
    text,
    bytes,
    path,
    texts,
    paths,
    constants
};

enum Need { if_wanted, required };

struct Parameter {
    std::string name;         ///< in requests and in an error's advice: that of the field which it sets
    std::string placeholder;  ///< "N"; in lower case with bars, as in "cpp|python", the only words allowed
    std::string help;
    Need need = if_wanted;
    std::string flag = name;     ///< on the command line, where one in capitals is positional
    std::string keyword = name;  ///< in Python; empty if it has none
    Type type = Type::text;
    std::string usual;  ///< the default, where that is one word

    [[nodiscard]] bool is_list() const { return type >= Type::texts; }
    /// The only words allowed; none if any is.
    [[nodiscard]] std::vector<std::string_view> choices() const;
    /// The help, with the default.
    [[nodiscard]] std::string description() const;
};

class Task;

struct Call {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::function<void(Task&)> run;

    /// One of its own parameters or of the limits; null if it has none of that name.
    [[nodiscard]] const Parameter* find(std::string_view parameter) const;
};

/// Throws InputError.
[[nodiscard]] const Call& call_named(std::string_view name);
/// Those that every call takes.
[[nodiscard]] const std::vector<Parameter>& limit_parameters();

using Words = std::vector<std::string>;

/// Some positions of a game, which is either a text or a handle.
struct Term {
    std::string text;
    std::optional<Game> game;
    Words positions;
};

/// The sum that `GAME POSITION... + GAME POSITION...` stands for. Throws InputError.
[[nodiscard]] std::vector<Term> terms_of(const std::string& game, const Words& positions);

/// How a front end's user gives a parameter, with a value if that is not empty. Empty if they cannot.
using Spelling = std::string (*)(const Parameter& parameter, std::string_view value);

struct Request {
    std::map<std::string, Words, std::less<>> words;  ///< by parameter, as a user types them
    std::optional<std::vector<Term>> sum;             ///< in place of the words of "game" and "positions"
    std::shared_ptr<Match> match;                     ///< for a call about a match
    Spelling spell = nullptr;
    Limits limits;  ///< the callbacks; the words give the rest

    // The result is written in each form that has a sink.
    detail::ByteSink output;  ///< text, or the bytes of a picture or a table
    detail::ByteSink json;    ///< one value and a line end
    detail::ByteSink note;    ///< each remark that is no part of the result
};

/// What a call gives beside what it writes.
struct Reply {
    bool differs = false;  ///< a formula, a program or a certificate is wrong
    bool is_open = false;  ///< a claim is neither proven nor refuted
    std::optional<Game> game;
    std::shared_ptr<Match> match;
    std::vector<Nimber> values;
};

/// Does one job under one budget. Throws the library's errors, with their advice in the message.
Reply perform(const Call& call, Request request);

/// The work of the call "nimber", for tight loops. `b` is empty for an operation on one nimber.
[[nodiscard]] Nimber nimber_operation(std::string_view operation, std::string_view a, std::string_view b);

}  // namespace grundy::calls
