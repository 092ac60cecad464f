#pragma once

#include <map>
#include <string>
#include <vector>

namespace grundy::test {

using Row = std::map<std::string, std::string>;

/// The rows of a table of reference values in ../shared/data, by column name. Empty where that
/// folder is absent, and a test should then skip.
std::vector<Row> reference_table(const std::string& file_name);

}  // namespace grundy::test
