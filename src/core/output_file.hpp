#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace grundy::detail {

/// A file that a user has named for a result, locked from now on, so that a bad path costs no waiting.
class OutputFile {
public:
    /// Throws InputError if writing `path` would destroy work: one of the files `inputs` under any name,
    /// a checkpoint, a survey's results, or a file that is read-only.
    explicit OutputFile(const std::string& path, const std::vector<std::string>& inputs = {});

    /// Replaces the file in one step. Throws LimitError.
    void write(std::string_view bytes) const;
    void write(const std::function<void(const ByteSink&)>& content) const { replace_file(path_, content); }

private:
    std::string path_;
    FileLock lock_;
};

}  // namespace grundy::detail
