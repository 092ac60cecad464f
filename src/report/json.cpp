#include "report/json.hpp"

#include "report/json_string.hpp"

namespace grundy::detail {

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_string(const std::string& text) {
    return dump(text);
}

}  // namespace grundy::detail
