// Findings as plots. Each is an image of the size asked for, with `ratio` pixels to a logical one.
#pragma once

#include "compute/Frame.h"
#include "model/Findings.h"
#include "model/Plan.h"

#include <QImage>

namespace driftmap {

inline constexpr QColor curveColour(31, 98, 184);

/// The probability of being at the probe, and of having arrived. `now` is marked, if given.
QImage plotProbe(const ProbeCurves& curves, const Plan& plan, QSize size, double ratio,
                 std::optional<Seconds> now = {});
QImage plotConnectivity(const Connectivity& connectivity, const Plan& plan, QSize size,
                        double ratio);

/// The members by rank, and their separation from the drifters over time.
QImage plotSkill(const Skill& skill, const Plan& plan, const Surface& surface, QSize size,
                 double ratio);

/// The lines' length and area, and the booms' load and leaks, over time; and the first boom's
/// shape.
QImage plotChains(const ChainMoment& now, const ChainHistory& history, const ChainQuestions& asked,
                  const Surface& surface, QSize size, double ratio);

/// The frame must have a section.
QImage plotSection(const Frame& frame, QSize size, double ratio);

} // namespace driftmap
