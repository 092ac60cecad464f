#include "grundy/emit.hpp"

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/family.hpp"
#include "report/emit.hpp"

namespace grundy::cli {

namespace {

int run_emit(const Arguments& arguments) {
    const EmitOptions options{
        .max = *arguments.number("--max"),
        .language = arguments.text("--language") == "python" ? Language::python : Language::cpp,
        .input_parameters = arguments.words("--input-param")};
    const Program program = emit(read_family(arguments), options, arguments.limits());
    print(arguments.json() ? detail::to_json(program) + "\n" : detail::to_text(program));
    if (!program.caveat.empty()) arguments.note(program.caveat);
    return 0;
}

const Registration emit_command({
    .name = "emit",
    .summary = "Write a standalone program that decides sums of positions",
    .parameters =
        {
            {"GAME", Parameter::Kind::value, "", "A name, a heap code, a rule, or @FILE", true},
            {"--max", Parameter::Kind::value, "N", "The largest number in a position", true},
            {"--language", Parameter::Kind::value, "cpp|python", "C++14 (the default) or Python 3"},
            {"--input-param", Parameter::Kind::values, "NAME",
             "A parameter to read at the start of each case"},
        },
    .examples = {"grundy emit 'n -> n-k for k in 1..n/2' --max 1e18",
                 "grundy emit 'n -> n-1; n-2; n-K' --input-param K --max 1e9 --language python"},
    .run = run_emit,
});

}  // namespace

}  // namespace grundy::cli
