#include "core/text_file.hpp"

#include <sys/stat.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <string_view>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/numbers.hpp"

namespace grundy::detail {

namespace {

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& name) {
    if (bytes.size() % 2 != 0)
        fail_input("{}: the file is UTF-16 but ends in the middle of a character", name);
    std::u16string units;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
        const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
        units.push_back(static_cast<char16_t>(high << 8 | low));
    }
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        fail_input("{}:{}: the file is not valid UTF-16", name,
                   std::count(text.begin(), text.end(), '\n') + 1);
    }
    return text;
}

// Replaces each `pattern` with one character, in place.
void replace_all(std::string& text, std::string_view pattern, char replacement) {
    std::size_t write = text.find(pattern);
    if (write == std::string::npos) return;
    for (std::size_t read = write; read < text.size();) {
        const bool found = std::string_view(text).substr(read).starts_with(pattern);
        text[write++] = found ? replacement : text[read];
        read += found ? pattern.size() : 1;
    }
    text.resize(write);
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& name) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        bytes = from_utf16(bytes, bytes[0] == '\xFE', name);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    replace_all(bytes, "\r\n", '\n');
    replace_all(bytes, "\r", '\n');
    replace_all(bytes, "\xC2\xA0", ' ');
    if (const auto zero = bytes.find('\0'); zero != std::string::npos) {
        const std::string_view before(bytes.data(), zero);
        fail_input("{}:{}: a zero byte: the file is binary, or UTF-16 without a byte-order mark", name,
                   std::count(before.begin(), before.end(), '\n') + 1);
    }
    return bytes;
}

std::string read_text_file(const std::string& path, std::uint64_t max_bytes) {
    const bool is_stdin = path == "-";
    const std::string name = is_stdin ? "stdin" : path;
    const File opened(is_stdin ? nullptr : std::fopen(path.c_str(), "rb"));
    std::FILE* const file = is_stdin ? stdin : opened.get();
    if (file == nullptr) fail_input("{}: cannot open the file: {}", name, std::strerror(errno));

    const auto require_fits = [&](std::uint64_t size) {
        if (size > max_bytes)
            fail_input("{}: the file is longer than the limit of {}", name,
                       format_bytes(static_cast<double>(max_bytes)));
    };
    std::string bytes;
    if (struct stat status{}; fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
        require_fits(status.st_size);
        bytes.reserve(status.st_size);
    }
    std::array<char, 1 << 16> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        bytes.append(block.data(), count);
        require_fits(bytes.size());
    }
    if (std::ferror(file) != 0) fail_input("{}: cannot read the file: {}", name, std::strerror(errno));
    return decode_text(std::move(bytes), name);
}

}  // namespace grundy::detail
