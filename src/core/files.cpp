#include "core/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "core/fail.hpp"

namespace grundy::detail {

namespace {

[[noreturn]] void fail_to_write(const std::string& path) {
    fail_limit("{}: cannot write the file: {}", path, std::strerror(errno));
}

void write_durably(const std::string& path, const char* mode,
                   const std::function<void(const ByteSink&)>& write) {
    const File file(std::fopen(path.c_str(), mode));
    if (!file) fail_to_write(path);
    write([&](std::string_view bytes) {
        if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
            fail_to_write(path);
    });
    if (std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) fail_to_write(path);
}

// A file reached through a link has to be locked and replaced under its real name.
std::filesystem::path real_path(const std::string& path) {
    std::error_code error;
    const auto resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    return error ? std::filesystem::path(path) : resolved;
}

bool is_still_named(int descriptor, const std::string& path) {
    struct stat held{};
    struct stat named{};
    return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

}  // namespace

FileLock::FileLock(const std::string& path) : lock_path_(real_path(path).string() + ".lock") {
    // The last holder removes the lock file, perhaps between this open and this flock.
    while (true) {
        descriptor_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) fail_input("{}: cannot write in its folder: {}", path, std::strerror(errno));
        const int error = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        if (error == 0 && is_still_named(descriptor_, lock_path_)) return;
        close(descriptor_);
        if (error == EWOULDBLOCK) fail_input("{}: the file is in use: another run has locked it", path);
        if (error != 0) fail_input("{}: cannot lock the file: {}", path, std::strerror(error));
    }
}

FileLock::~FileLock() {
    unlink(lock_path_.c_str());
    close(descriptor_);
}

void replace_file(const std::string& path, const std::function<void(const ByteSink&)>& write) {
    const std::filesystem::path target = real_path(path);
    if (struct stat status{}; stat(target.c_str(), &status) == 0 && !S_ISREG(status.st_mode))
        fail_input("{}: this is not an ordinary file, so it cannot be replaced", path);
    const std::string temporary = target.string() + ".tmp";
    try {
        write_durably(temporary, "wb", write);
        if (std::rename(temporary.c_str(), target.c_str()) != 0) fail_to_write(path);
    } catch (...) {
        unlink(temporary.c_str());
        throw;
    }
    // The new name survives a power cut only once the folder is on the disk too.
    if (const int folder = open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

void append_to_file(const std::string& path, std::string_view bytes) {
    write_durably(path, "ab", [&](const ByteSink& sink) { sink(bytes); });
}

void make_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) fail_input("{}: cannot make the folder: {}", path, error.message());
}

bool file_exists(const std::string& path) {
    return access(path.c_str(), F_OK) == 0;
}

}  // namespace grundy::detail
