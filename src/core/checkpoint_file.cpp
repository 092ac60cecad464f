#include "core/checkpoint_file.hpp"

#include <sys/stat.h>
#ifdef __SANITIZE_ADDRESS__
#define XXH_NO_INLINE_HINTS 1  // the sanitizer build uses -Og, where g++ cannot inline as xxhash demands
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <utility>
#include <vector>

#include "core/fail.hpp"
#include "core/files.hpp"

// "GRUNDYCP" | version | length, kind | length, game | payload | XXH3-64 of all before it
namespace grundy::detail {

namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints hold little-endian numbers");

constexpr std::string_view checkpoint_magic = "GRUNDYCP";
constexpr std::uint64_t checkpoint_version = 1;
constexpr std::uint64_t checksum_size = 8;

using Clock = std::chrono::steady_clock;
constexpr auto least_interval = std::chrono::seconds(2);
constexpr int run_time_per_save_time = 50;

class Checksum {
public:
    Checksum() { XXH3_64bits_reset(&state_); }
    void add(const void* bytes, std::size_t size) { XXH3_64bits_update(&state_, bytes, size); }
    [[nodiscard]] std::uint64_t value() const { return XXH3_64bits_digest(&state_); }

private:
    XXH3_state_t state_{};
};

class SummingWriter final : public CheckpointWriter {
public:
    explicit SummingWriter(const ByteSink& sink) : sink_(sink) {}

    void write(const void* bytes, std::size_t size) override {
        checksum_.add(bytes, size);
        sink_({static_cast<const char*>(bytes), size});
    }
    void write_text(std::string_view text) {
        write_number(text.size());
        write(text.data(), text.size());
    }
    void write_checksum() { write_number(checksum_.value()); }

private:
    const ByteSink& sink_;
    Checksum checksum_;
};

// Reads the first `size` bytes of a file.
class BoundedReader final : public CheckpointReader {
public:
    BoundedReader(std::FILE* file, std::uint64_t size, const std::string& path)
        : file_(file), remaining_(size), path_(path) {
        if (std::fseek(file_, 0, SEEK_SET) != 0) fail_to_read();
    }

    void read(void* bytes, std::size_t size) override {
        require(size);
        if (size > 0 && std::fread(bytes, 1, size, file_) != size) fail_to_read();
        remaining_ -= size;
    }
    [[nodiscard]] std::uint64_t remaining() const override { return remaining_; }

    std::string read_text(std::uint64_t size) {
        require(size);
        std::string text(size, '\0');
        read(text.data(), text.size());
        return text;
    }

private:
    void require(std::uint64_t size) const {
        if (size > remaining_) fail_input("{}: the checkpoint is damaged: it ends too soon", path_);
    }
    [[noreturn]] void fail_to_read() const {
        fail_input("{}: cannot read the checkpoint: {}", path_, std::strerror(errno));
    }

    std::FILE* file_;
    std::uint64_t remaining_;
    const std::string& path_;
};

void check_header(BoundedReader& reader, const std::string& path) {
    if (reader.remaining() == 0)
        fail_input("{}: the file is empty, so it is not a checkpoint; remove it to start afresh", path);
    if (reader.remaining() < checkpoint_magic.size() ||
        reader.read_text(checkpoint_magic.size()) != checkpoint_magic)
        fail_input("{}: the file is not a Grundy checkpoint, or its start is damaged", path);
    if (const std::uint64_t version = reader.read_number(); version != checkpoint_version)
        fail_input(
            "{}: the checkpoint has format version {}, and this program reads version {}: it is newer, or "
            "damaged",
            path, version, checkpoint_version);
}

void check_checksum(BoundedReader& reader, const std::string& path) {
    Checksum checksum;
    std::vector<char> block(std::size_t{1} << 18);
    while (reader.remaining() > checksum_size) {
        const std::size_t size = std::min<std::uint64_t>(block.size(), reader.remaining() - checksum_size);
        reader.read(block.data(), size);
        checksum.add(block.data(), size);
    }
    if (reader.read_number() != checksum.value())
        fail_input("{}: the checkpoint is damaged or cut short: its checksum does not match", path);
}

}  // namespace

struct CheckpointFile::State {
    State(std::string file_path, std::string payload_kind, std::string game_name)
        : path(std::move(file_path)), kind(std::move(payload_kind)), game(std::move(game_name)), lock(path) {}

    std::string path;
    std::string kind;
    std::string game;
    FileLock lock;
    Clock::time_point next_save = Clock::now() + least_interval;
};

CheckpointFile::CheckpointFile(std::string path, std::string kind, std::string game)
    : state_(std::make_unique<State>(std::move(path), std::move(kind), std::move(game))) {}

CheckpointFile::~CheckpointFile() = default;

bool CheckpointFile::load(const std::function<void(CheckpointReader&)>& read) const {
    const std::string& path = state_->path;
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 && errno == ENOENT) return false;
    if (!S_ISREG(status.st_mode)) fail_input("{}: a checkpoint must be an ordinary file", path);
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) fail_input("{}: cannot open the checkpoint: {}", path, std::strerror(errno));

    BoundedReader header(file.get(), status.st_size, path);
    check_header(header, path);
    BoundedReader whole(file.get(), status.st_size, path);
    check_checksum(whole, path);

    BoundedReader reader(file.get(), status.st_size - checksum_size, path);
    check_header(reader, path);
    const std::string kind = reader.read_text(reader.read_number());
    const std::string game = reader.read_text(reader.read_number());
    if (game != state_->game)
        fail_input("{}: the checkpoint is of another game, {}, and not of {}", path, quote(game),
                   quote(state_->game));
    if (kind != state_->kind)
        fail_input("{}: the checkpoint holds {}, and this program reads {}", path, quote(kind),
                   quote(state_->kind));
    read(reader);
    return true;
}

void CheckpointFile::save(const std::function<void(CheckpointWriter&)>& write) {
    const auto start = Clock::now();
    replace_file(state_->path, [&](const ByteSink& sink) {
        SummingWriter writer(sink);
        writer.write(checkpoint_magic.data(), checkpoint_magic.size());
        writer.write_number(checkpoint_version);
        writer.write_text(state_->kind);
        writer.write_text(state_->game);
        write(writer);
        writer.write_checksum();
    });
    const auto end = Clock::now();
    state_->next_save =
        end + std::max<Clock::duration>(least_interval, (end - start) * run_time_per_save_time);
}

bool CheckpointFile::due() const {
    return Clock::now() >= state_->next_save;
}

}  // namespace grundy::detail
