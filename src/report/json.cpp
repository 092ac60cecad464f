#include "report/json.hpp"

namespace grundy::detail {

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace grundy::detail
