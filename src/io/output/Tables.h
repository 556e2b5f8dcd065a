// Findings as CSV.
#pragma once

#include "io/output/PendingFiles.h"
#include "io/output/Provenance.h"
#include "model/Findings.h"
#include "model/Section.h"

namespace driftmap {

std::string toCsv(const ProbeCurves& curves, const Provenance& provenance);
std::string toCsv(const std::vector<Stretch>& stretches, const Provenance& provenance);
/// A row for each time, line or boom, and member.
std::string toCsv(const ChainHistory& history, const Provenance& provenance);
/// A row for each bin that holds water or particles.
std::string toCsv(const Section& section, const Provenance& provenance);
std::string toCsv(const Connectivity& connectivity);

/// A row for each member, the best first.
std::string toCsv(const Skill& skill);

/// A row for each drifter, member and fix.
std::string separationsCsv(const Skill& skill, const Catalog& catalog);

/// A CSV file has no room to say what made it, so that goes beside it in FILE.csv-metadata.json.
class CsvOutput {
public:
    /// Throws InputError if either cannot be written.
    CsvOutput(PendingFiles& files, const std::filesystem::path& destination,
              const Provenance& provenance);

    void write(std::string_view csv) const;

private:
    std::filesystem::path m_draft;
};

} // namespace driftmap
