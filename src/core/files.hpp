#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// Files that hold work which must not be lost.
namespace grundy::detail {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// The sole right to write `path`, held on `path`.lock until this object or its process ends.
class FileLock {
public:
    /// Throws InputError if another run holds the lock, or if the folder cannot be written.
    explicit FileLock(const std::string& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    std::string lock_path_;
    int descriptor_ = -1;
};

/// Takes bytes for a file. Throws LimitError if they cannot be written.
using ByteSink = std::function<void(std::string_view)>;

/// Replaces `path` with what `write` writes, through `path`.tmp. Whatever fails, and whenever the
/// process dies, `path` holds either all of its old content or all of the new.
void replace_file(const std::string& path, const std::function<void(const ByteSink&)>& write);

/// Adds `bytes` to the end of `path`, and returns once they are on the disk. Throws LimitError.
void append_to_file(const std::string& path, std::string_view bytes);

/// Makes a folder and those above it. Throws InputError.
void make_folder(const std::string& path);

[[nodiscard]] bool file_exists(const std::string& path);

}  // namespace grundy::detail
