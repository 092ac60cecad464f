#include <unistd.h>

#include "cli/command.hpp"
#include "core/fail.hpp"
#include "core/text_file.hpp"

namespace grundy::cli {

namespace {

using calls::call_named;

void run_values(calls::Task& task) {
    const std::string_view format = task.text("format");
    if (task.has("json") && task.has("format") && format != "json")
        detail::fail_input("give either --json or --format {}, not both", format);
    if (format == "json" && !task.has("json")) std::swap(task.request.json, task.request.output);
    if (task.has("summary") && task.has("format") && format != "json" && format != "table")
        detail::fail_input("--summary prints text or JSON, not {}", format);
    if (task.has("summary") && task.has("only"))
        detail::fail_input("give either --summary or --only, not both");
    if (format == "npy" && isatty(STDOUT_FILENO) != 0)
        detail::fail_input("npy is binary: send it to a file, as with > values.npy");
    task.run(call_named(task.has("summary") ? "summarize" : "values"));
}

calls::Call values_command() {
    calls::Call call = call_named("values");
    call.parameters.push_back(
        of_type(calls::Type::flag, {"summary", "", "Print only the maximum, the sum and the zeros"}));
    call.run = run_values;
    return call;
}

// With the bounds of a table, it is the call "genera".
calls::Call genus_command() {
    calls::Call call = call_named("genus");
    for (const calls::Parameter& parameter : call_named("genera").parameters)
        if (call.find(parameter.name) == nullptr) call.parameters.push_back(parameter);
    call.run = [](calls::Task& task) {
        const bool is_table = task.has("to") || task.has("from") || task.has("length") || task.has("at");
        if (is_table && task.has("positions"))
            detail::fail_input("give either positions or the bounds of a table, not both");
        task.run(call_named(is_table ? "genera" : "genus"));
    };
    return call;
}

void run_judge(calls::Task& task) {
    // A mistyped name is refused before anything waits for standard input.
    (void)calls::judges_contest(task);
    const std::string path(task.has("file") ? task.text("file") : "-");
    task.request.words["input_name"] = {path == "-" ? "stdin" : path};
    {
        const detail::TextFile file(path, task.budget());
        task.budget().require_memory(static_cast<double>(file.text().size()), "the input");
        task.request.words["input"].push_back(file.text());
    }
    task.run(call_named("judge"));
}

calls::Call judge_command() {
    calls::Call call = call_named("judge");
    std::erase_if(call.parameters, [](const auto& parameter) {
        return parameter.name == "input" || parameter.name == "input_name";
    });
    call.parameters.push_back({"file", "", "The input (default: standard input)", calls::if_wanted, "FILE"});
    call.run = run_judge;
    return call;
}

}  // namespace

const std::vector<Command>& commands() {
    static const std::vector<Command> list = {
        {call_named("solve"),
         {"grundy solve kayles 10 7 + wythoff 3,5 --explain", "grundy solve nim 3 5 1 --misere",
          "grundy solve crosses '..X....X'", "grundy solve node-kayles --each graphs.g6 --json"}},
        {call_named("verify"), {"grundy solve cram 4x5 --certificate cram.txt && grundy verify cram.txt"}},
        {values_command(),
         {"grundy values kayles --to 99", "grundy values wythoff --at '4,{n}' --to 50",
          "grundy values staircase --length 1..3 --to 2 --only 0",
          "grundy values 0.6 --to 1e7 --summary --checkpoint officers.ckpt"}},
        {call_named("period"),
         {"grundy period kayles", "grundy period 0.354 --limit 1e8 --checkpoint 354.ckpt"}},
        {judge_command(),
         {"grundy judge s-nim input.txt", "echo 2000 | grundy judge poj3537",
          "echo 10 7 | grundy judge kayles --input 'repeat { n }'"}},
        {call_named("survey"),
         {"grundy survey 0.xx --limit 1e5 --out two-digits",
          "grundy survey 'n -> n-s for s in S' --set 'S=subsets(1..16)' --summary"}},
        {call_named("count"),
         {"grundy count kayles --heaps 3 --range 1..100", "grundy count wythoff --to 1e18,1e9",
          "grundy count nim --heaps 1e18 --range 1..1e18 --mod 1000000007"}},
        {call_named("guess"),
         {"grundy guess 'n -> n-k for k in 1..n/2'", "grundy guess 'n -> n-1; n-2; n-K' --set K=1..9",
          "grundy guess 'xs: bag -> xs[:-1] + (k,) for k in 0..xs[-1]-1'"}},
        {call_named("check"),
         {"grundy check 'n -> n-1; n-3; n-4' --losing-if 'n % 7 in {0, 2}' --to 1e6",
          "grundy check 'n -> n-k for k in 1..K' --formula 'n % (K+1)' --set K=1..20 --to 1000"}},
        {call_named("prove"),
         {"grundy prove 'n -> n-k for k in 1..n/2' --formula 'odd_part(n + 1) / 2'",
          "grundy prove 'n -> n-1; n-3; n-4' --losing-if 'n % 7 in {0, 2}' --export claim.smt2"}},
        {call_named("emit"),
         {"grundy emit 'n -> n-k for k in 1..n/2' --max 1e18",
          "grundy emit 'n -> n-k for k in 1..K' --max 1e9 --input 'T repeat T { n K }' --first Alice "
          "--second Bob"}},
        {call_named("stress"),
         {"grundy stress kayles --max 1e18 -- ./a.out",
          "grundy stress --judge splitting -- python3 solution.py",
          "grundy stress --judge s-nim --write tests"}},
        {call_named("package"),
         {"grundy package kayles --max 1e18 --out kayles --wrong greedy.cpp",
          "grundy package nim --input 'k:1..1e5 n[k]:1..1e9' --first '{part + 1} {from - to}' --out nim"}},
        {genus_command(),
         {"grundy genus kayles 5", "grundy genus 0.3F --to 8", "grundy genus '{*0,{*2}}'",
          "grundy genus 0.07 10 12 + cram 3x4"}},
        {call_named("quotient"),
         {"grundy quotient kayles", "grundy quotient 0.07 --to 33", "grundy quotient cram 3x3"}},
        {play_command(),
         {"grundy play kayles 11 7", "grundy play nim 3 4 5 --misere", "grundy play cram 4x5 --second"}},
        {plot_command(),
         {"grundy plot kayles --to 200 -o kayles.svg", "grundy plot 0.6 --to 1e6 -o officers.png",
          "grundy plot wythoff --to 100 -o wythoff.png", "grundy plot nim 2 3 -o nim.dot"}},
        {call_named("nimber"), {"grundy nimber mul 3141 5926", "grundy nimber inv 2^64-1"}},
        {call_named("games"), {"grundy games"}},
        {completion_command(), {"source <(grundy completion bash)"}},
        {manual_command(), {"grundy manual | man -l -"}},
    };
    return list;
}

}  // namespace grundy::cli
