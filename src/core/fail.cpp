#include "core/fail.hpp"

#include <utf8cpp/utf8.h>

namespace grundy::detail {

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    const std::string_view shown = text.substr(0, longest);
    const bool is_utf8 = utf8::is_valid(shown.begin(), shown.end());
    std::string result = "'";
    for (const char letter : shown) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !is_utf8))
            result += fmt::format("\\x{:02x}", byte);
        else
            result += letter;
    }
    return result + (text.size() > longest ? "...'" : "'");
}

}  // namespace grundy::detail
