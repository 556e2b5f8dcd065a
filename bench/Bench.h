// What the benchmarks share.
#pragma once

#include "compute/Backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace driftmap {

inline constexpr Seconds hour(3600);

/// In the middle of the demo's western boundary current and its eddies.
inline constexpr LonLat benchSeed{-51, 30};

/// Prints each figure beside its target, and remembers whether any was missed.
class Report {
public:
    void note(std::string_view what, double value, std::string_view unit) {
        fmt::print("{:<58}{:>9.{}f} {}\n", what, value, value < 10 ? 2 : 1, unit);
        std::fflush(stdout);
    }
    void atLeast(std::string_view what, double value, std::string_view unit, double target) {
        judge(what, value, fmt::format("{:<10} target ≥ {:g}", unit, target), value >= target);
    }
    void atMost(std::string_view what, double value, std::string_view unit, double target) {
        judge(what, value, fmt::format("{:<10} target ≤ {:g}", unit, target), value <= target);
    }
    bool allMet() const { return m_allMet; }

private:
    void judge(std::string_view what, double value, const std::string& text, bool met) {
        note(what, value, met ? text : text + "  MISSED");
        m_allMet = m_allMet && met;
    }

    bool m_allMet = true;
};

template <class Work>
Seconds timeOf(Work work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - began;
}

template <class Measure>
double medianOf(int runs, Measure measure) {
    std::vector<double> values(runs);
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[runs / 2];
}

struct Subject {
    std::shared_ptr<const FieldSource> source;
    BackendChoice backend;
    int threads;
    LonLat seed;
    std::string options = {}; ///< that give the program the same back end and threads
};

void benchAnalysis(const std::string& which, const Subject& subject, Report& report);
void benchLaboratory(const Subject& subject, Report& report);
void benchLiveLaboratory(const Subject& subject, Report& report);
void benchFiles(Report& report);
/// With no parts, all of them.
void benchWide(const Subject& subject, const std::vector<std::string>& parts, Report& report);
void benchActions(const Subject& subject, int particles, Report& report);
void benchKernels(const Subject& subject, Report& report);
void benchWindow(const Subject& subject, Report& report);

} // namespace driftmap
