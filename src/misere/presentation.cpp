#include "misere/presentation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grundy::detail::misere {

namespace {

// The power of each generator.
using Word = std::vector<std::uint16_t>;

std::string generator_name(std::size_t index) {
    constexpr std::size_t letters = 26;
    if (index >= 2 * letters) return fmt::format("(g{})", index + 1);
    return std::string(1, static_cast<char>(index < letters ? 'a' + index : 'A' + index - letters));
}

std::string word_text(const Word& word) {
    std::string text;
    for (std::size_t i = 0; i < word.size(); ++i) {
        if (word[i] > 0) text += generator_name(i);
        if (word[i] > 1) text += std::to_string(word[i]);
    }
    return text.empty() ? "1" : text;
}

Element element_of(const Monoid& monoid, const Word& word) {
    Element element = identity;
    for (std::size_t i = 0; i < word.size(); ++i)
        for (unsigned power = 0; power < word[i]; ++power) element = monoid.product(element, monoid.generator(i));
    return element;
}

// Whether taking any one letter out of `word` leaves a least word, so that no shorter relation rewrites it.
bool needs_relation(const Monoid& monoid, Word word, const std::vector<Word>& least_words) {
    for (auto& power : word) {
        if (power == 0) continue;
        --power;
        if (least_words[element_of(monoid, word)] != word) return false;
        ++power;
    }
    return true;
}

}  // namespace

// Every part of a least word is a least word. So each is an earlier one times its own last letter, and
// trying those products in turn meets the words in ascending order.
Presentation present(const Monoid& monoid) {
    Presentation found;
    std::vector<Word> least_words(monoid.order());
    least_words[identity].resize(monoid.generator_count());
    std::vector<Element> ascending{identity};
    for (std::size_t letter = 0; letter < monoid.generator_count(); ++letter) {
        found.generators.push_back(generator_name(letter));
        for (std::size_t i = 0; i < ascending.size(); ++i) {
            Word word = least_words[ascending[i]];
            ++word[letter];
            const Element element = monoid.product(ascending[i], monoid.generator(letter));
            if (least_words[element].empty()) {
                least_words[element] = word;
                ascending.push_back(element);
            } else if (needs_relation(monoid, word, least_words)) {
                found.relations.push_back(word_text(word) + "=" + word_text(least_words[element]));
            }
        }
    }
    for (const Word& word : least_words) found.names.push_back(word_text(word));
    for (const Element element : ascending)
        if (monoid.is_lost(element)) found.p_portion.push_back(found.names[element]);
    return found;
}

}  // namespace grundy::detail::misere
