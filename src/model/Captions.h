// The sentences that say what a forecast is and is not. The window, the figures and the command
// line all use these.
#pragma once

#include "model/Findings.h"
#include "model/Plan.h"

#include <string>

namespace driftmap {

/// The data's name, its producer, and whether it is synthetic.
std::string describeData(const Catalog& catalog);

/// Lines on what the data hold and what was assumed.
std::string describeCatalog(const Catalog& catalog);

/// Where and when the particles start, and in which members.
std::string describeRelease(const Plan& plan, const Catalog& catalog);

/// What drives the drift, the diffusivity, the release radius and the coast rule.
std::string describePhysics(const Plan& plan, const Catalog& catalog);

/// What has become of the particles, with the range across members.
std::string describeFate(const Plan& plan, const Tally& tally);

/// The date, and how long it is after the release.
std::string describeMoment(const Plan& plan, const Catalog& catalog, Seconds elapsed);

/// What a value of a map is, as it is drawn.
std::string describeMap(MapKind kind, const Plan& plan, double leastPassage);

/// "50% in 120 km² · ..."
std::string describeContours(const std::vector<Contour>& contours);

/// How many drifters were followed, and which member did best.
std::string describeSkill(const Skill& skill, const Plan& plan);

/// The most that is there at once, and what has arrived by the end.
std::string describeProbe(const ProbeCurves& curves, const Plan& plan);

/// "member 3", or how late a lagged one is.
std::string describeMember(const Drive& plan, int member);
std::string describeMembers(const Plan& plan);

} // namespace driftmap
