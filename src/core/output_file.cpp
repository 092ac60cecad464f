#include "core/output_file.hpp"

#include <unistd.h>

#include <filesystem>

#include "core/checkpoint_file.hpp"
#include "core/fail.hpp"

namespace grundy::detail {

namespace {

std::string replaceable(const std::string& path, const std::vector<std::string>& inputs) {
    if (!file_exists(path)) return path;
    const auto refuse = [&](std::string_view what) {
        fail_input("{}: the output would replace {}; choose another name", path, what);
    };
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) refuse("what is not an ordinary file");
    for (const std::string& input : inputs)
        if (std::filesystem::equivalent(path, input == "-" ? "/dev/stdin" : input, error))
            refuse("its own input");
    if (is_checkpoint(path)) refuse("a checkpoint");
    if (std::filesystem::canonical(path, error).filename() == "results.jsonl") refuse("a survey's results");
    if (access(path.c_str(), W_OK) != 0) refuse("a read-only file");
    return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path, const std::vector<std::string>& inputs)
    : path_(replaceable(path, inputs)), lock_(path) {}

void OutputFile::write(std::string_view bytes) const {
    write([&](const ByteSink& sink) { sink(bytes); });
}

}  // namespace grundy::detail
