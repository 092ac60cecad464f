#include "games/sprouts/notation.hpp"

#include <algorithm>
#include <map>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "games/sprouts/planarity.hpp"
#include "games/sprouts/simplifier.hpp"

namespace grundy::detail::sprouts {

namespace {

constexpr std::string_view no_land = "!";
constexpr std::size_t alphabet = 26;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_number(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

class LandReader {
public:
    LandReader(std::string_view text, OptionList<Land>& lands) : text_(text), lands_(lands) {}

    void read() {
        if (is_number(text_)) {
            const unsigned spots = read_count();
            draft_.add_zeros(spots);
            draft_.add(bar);
            return simplify();
        }
        do read_land();
        while (accept('+'));
        if (at_ < text_.size())
            fail_at(
                at_,
                "a spot is 0, 1, 2 or a letter, and '.', '|' and '+' end a boundary, a region and a land");
    }

private:
    struct Letter {
        std::size_t at = 0;
        std::size_t region = 0;
        std::size_t edge = 0;
        Symbol symbol = 0;
        bool is_paired = false;
    };
    using Letters = std::map<std::string_view, Letter>;

    [[noreturn]] void fail_at(std::size_t at, const std::string& why) const {
        fail_input("character {} of the Sprouts position {}: {}", at + 1, quote(text_), why);
    }

    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] bool is_at_spot() const {
        const char next = peek();
        return (next >= '0' && next <= '2') || (next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z');
    }
    bool accept(char separator) {
        if (peek() != separator) return false;
        ++at_;
        return true;
    }

    void add_lives(std::size_t more) {
        lives_ += more;
        if (lives_ > most_lives)
            fail_limit("the Sprouts position {} is too large: the limit is {} lives, or {} spots",
                       quote(text_), most_lives, most_lives / 3);
    }

    // A number of untouched spots.
    unsigned read_count() {
        if (!is_digit(peek())) fail_at(at_, "a number of spots must follow '*'");
        unsigned count = 0;
        for (; is_digit(peek()); ++at_)
            count = std::min((10 * count) + static_cast<unsigned>(peek() - '0'), most_lives);
        add_lives(std::size_t{3} * count);
        return count;
    }

    void read_land() {
        const std::size_t start = at_;
        draft_.cut_to(0);
        shores_.clear();
        shared_.clear();
        next_symbol_ = first_letter;
        region_ = 0;
        do read_region();
        while (accept('|'));
        if (at_ < text_.size() && peek() != '+') return;
        require_pairs(shared_, "in two regions of its land");
        if (!shores_.empty() && !can_be_drawn(shores_, shared_.size()))
            fail_at(start, "the land that starts here cannot be drawn without crossing curves");
        simplify();
    }

    void simplify() { Simplifier().add_lands(draft_.symbols(), zeros, zeros, lands_); }

    void read_region() {
        std::vector<Symbol> boundaries;
        unsigned untouched = 0;
        do {
            if (!is_at_spot()) fail_at(at_, "a spot must come here: 0, 1, 2 or a letter");
            if (peek() == '0') {
                untouched += read_zeros();
            } else {
                if (!boundaries.empty()) boundaries.push_back(dot);
                read_boundary(boundaries);
            }
        } while (accept('.') && peek() != '|' && peek() != '+' && at_ < text_.size());
        draft_.add_zeros(untouched);
        draft_.add(boundaries);
        draft_.add(bar);
        ++region_;
    }

    unsigned read_zeros() {
        const std::size_t start = at_++;
        unsigned count = 1;
        if (accept('*'))
            count = read_count();
        else
            add_lives(3);
        if (count == 0) fail_at(start, "the number of spots must be at least 1");
        if (is_at_spot()) fail_at(start, "an untouched spot, 0, is alone in its boundary: put '.' after it");
        return count;
    }

    void read_boundary(std::vector<Symbol>& symbols) {
        Letters inner;
        // Each lower-case letter that is open, with the shore that it leads to.
        std::vector<std::pair<std::string_view, std::size_t>> open = {{"", shores_.size()}};
        shores_.push_back({.region = region_});
        while (is_at_spot()) {
            const std::size_t start = at_++;
            if (text_[start] == '0')
                fail_at(start, "an untouched spot, 0, is alone in its boundary: put '.' before it");
            if (is_digit(text_[start])) {
                symbols.push_back(text_[start] == '1' ? one : two);
                add_lives(text_[start] == '1' ? 2 : 1);
                continue;
            }
            while (accept('\'')) {
            }
            const std::string_view name = text_.substr(start, at_ - start);
            const bool is_inner = name[0] >= 'a';
            const Letter& letter = note(is_inner ? inner : shared_, name, start);
            symbols.push_back(letter.symbol);
            if (!is_inner) {
                if (letter.is_paired && letter.region == region_)
                    fail_at(start,
                            fmt::format("{} occurs twice in one region; a spot that occurs twice in one "
                                        "boundary has a lower-case letter",
                                        quote(name)));
                shores_[open.back().second].letters.push_back(letter.edge);
            } else if (!letter.is_paired) {
                open.emplace_back(name, shores_.size());
                shores_.push_back({.region = region_});
            } else if (open.back().first == name) {
                open.pop_back();
            } else {
                fail_at(start, fmt::format("only one {} lies between the two {}, which no drawing allows",
                                           quote(open.back().first), quote(name)));
            }
        }
        if (at_ == text_.size() || peek() == '.' || peek() == '|' || peek() == '+')
            require_pairs(inner, "in its boundary");
    }

    const Letter& note(Letters& letters, std::string_view name, std::size_t at) {
        const auto [place, is_new] = letters.emplace(name, Letter{at, region_, letters.size(), next_symbol_});
        if (is_new) {
            add_lives(1);
            ++next_symbol_;
        } else if (std::exchange(place->second.is_paired, true)) {
            fail_at(at,
                    fmt::format("{} occurs a third time; leave out a spot that has no life", quote(name)));
        }
        return place->second;
    }

    void require_pairs(const Letters& letters, std::string_view where) const {
        for (const auto& [name, letter] : letters)
            if (!letter.is_paired)
                fail_at(letter.at,
                        fmt::format("{} must occur twice, {}; a spot with one life that occurs once is 2",
                                    quote(name), where));
    }

    std::string_view text_;
    OptionList<Land>& lands_;
    std::size_t at_ = 0;
    std::size_t lives_ = 0;
    // Of the land that is being read:
    Draft draft_;
    std::vector<Shore> shores_;
    Letters shared_;
    Symbol next_symbol_ = first_letter;
    std::size_t region_ = 0;
};

std::string letter_name(char first, std::size_t number) {
    return static_cast<char>(first + static_cast<char>(number % alphabet)) +
           std::string(number / alphabet, '\'');
}

std::string land_text(Symbols land) {
    std::string text;
    std::map<Symbol, std::string> names;
    std::size_t inner = 0;
    std::size_t shared = 0;
    for (auto next = land.begin(); next != land.end(); ++next) {
        if (*next == zeros) {
            ++next;
            text += *next == 1 && land.size() > 3 ? "0" : fmt::format("0*{}", *next);
            if (next[1] != bar) text += '.';
        } else if (*next <= two) {
            text += *next == one ? '1' : '2';
        } else if (*next < first_letter) {
            text += *next == dot ? '.' : '|';
            inner = 0;
        } else {
            const auto end =
                std::find_if(next, land.end(), [](Symbol symbol) { return symbol == dot || symbol == bar; });
            const bool is_inner = std::find(next + 1, end, *next) != end;
            std::string& name = names[*next];
            if (name.empty()) name = is_inner ? letter_name('a', inner++) : letter_name('A', shared++);
            text += name;
        }
    }
    text.pop_back();
    return text;
}

}  // namespace

std::vector<Land> read_lands(std::string_view text, Budget& budget) {
    text = trim(text);
    if (text == no_land) return {};
    OptionSpace space(budget);
    OptionList<Land> lands(space);
    LandReader(text, lands).read();
    return {lands.all_parts().begin(), lands.all_parts().end()};
}

std::string write_lands(std::span<const Land> lands) {
    if (lands.empty()) return std::string(no_land);
    std::string text;
    for (const Land& land : lands) text += (text.empty() ? "" : "+") + land_text(land.symbols());
    return is_number(text) ? text + "." : text;
}

}  // namespace grundy::detail::sprouts
