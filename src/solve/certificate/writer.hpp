#pragma once

#include <span>

#include "core/output_file.hpp"
#include "game/sum.hpp"

namespace grundy::detail {

/// Writes what a solution rests on. docs/certificates.md has the format.
class CertificateWriter {
public:
    /// Throws InputError, before any search, for a sum that can have no certificate or a path that is in use.
    CertificateWriter(std::span<const Part> parts, const SolveOptions& options, Budget& budget);

    /// Throws LimitError, which gives the answer too, and then leaves the file as it was.
    void write(const Solution& solution) const;

private:
    std::span<const Part> parts_;
    const SolveOptions& options_;
    Budget& budget_;
    OutputFile file_;
};

}  // namespace grundy::detail
