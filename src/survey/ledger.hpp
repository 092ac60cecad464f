#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "grundy/survey.hpp"

namespace grundy::detail {

/// One line of results.jsonl.
struct SurveyRecord {
    std::string game;
    std::int64_t limit = 0;
    Period period;
};

[[nodiscard]] std::string to_line(const SurveyRecord& record);
/// Nothing if the line is no record.
[[nodiscard]] std::optional<SurveyRecord> from_line(std::string_view line);

/// A survey's results.jsonl, which this object locks. A line is on the disk before its game counts as
/// finished, so a crash can tear only the last line, which is then dropped.
class Ledger {
public:
    /// Throws InputError, and leaves the file as it is, if any other line is damaged.
    explicit Ledger(const std::string& folder);

    /// The result that a search up to `limit` need not repeat, if there is one.
    [[nodiscard]] const SurveyRecord* finished(const std::string& game, std::int64_t limit) const;
    void add(const SurveyRecord& record);
    /// Rewrites the file with one line for each game: those of earlier surveys, and then `games` in order.
    void tidy(const std::vector<std::string>& games);

private:
    void remember(const SurveyRecord& record);

    std::string path_;
    FileLock lock_;
    std::vector<std::string> order_;
    std::map<std::string, SurveyRecord> records_;
};

}  // namespace grundy::detail
