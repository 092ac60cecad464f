// A game on strings, alone, in a sum with Nim, and under misère play.
#include <grundy/custom.hpp>
#include <grundy/solve.hpp>
#include <iostream>
#include <string>

int main() try {
    // Cut out two equal letters that stand together. What is left and right of them are two words.
    const auto game = grundy::custom<std::string>([](const std::string& word, auto& move) {
        for (std::size_t i = 1; i < word.size(); ++i)
            if (word[i - 1] == word[i]) move(word.substr(0, i - 1), word.substr(i + 1));
    });
    for (const auto& move : game.solve({"aaaab", "bookkeeper"}).moves)
        std::cout << "part " << move.part << " -> '" << move.to[0] << "' + '" << move.to[1] << "'\n";

    const auto same = [](const std::string& word) { return word; };
    const grundy::Game words = game.as_game("words", same, same);
    const auto sum = grundy::solve({{words, {"aaaab"}}, {grundy::Game("nim"), {"2"}}});
    std::cout << "beside a Nim heap of 2: value " << sum.value.value() << '\n';

    grundy::SolveOptions options;
    options.convention = grundy::Convention::misere;
    const auto misere = grundy::solve({{words, {"bookkeeper"}}}, options);
    std::cout << "misere: " << (misere.winner == grundy::Winner::first ? "first" : "second") << " wins\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
