// The sentences that say what a forecast is and is not. The window, the figures and the command
// line all use these.
#pragma once

#include "model/Plan.h"
#include "model/Results.h"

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

/// What a value of the probability map is.
std::string describeProbability(const Plan& plan);

} // namespace driftmap
