#include "model/Style.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace driftmap {
namespace {

using enum LayerKind;

constexpr std::array<LayerTraits, 12> layerTraits{{
    {Background, "background", "Background"},
    {Texture, "lic", "Flow texture (LIC)"},
    {Arrows, "arrows", "Arrows"},
    {Streaks, "streaks", "Streaks"},
    {Map, "map", "Forecast map"},
    {Land, "land", "Land"},
    {Shorelines, "shorelines", "Shorelines (GSHHG)"},
    {Overlay, "overlay", "Your GeoJSON"},
    {Graticule, "graticule", "Graticule"},
    {Trails, "trails", "Trails"},
    {Particles, "particles", "Particles"},
    {Lines, "lines", "Contours, tracks, shapes"},
}};

} // namespace

std::span<const LayerTraits> allLayers() {
    return layerTraits;
}

const LayerTraits& traitsOf(LayerKind kind) {
    return layerTraits.at(static_cast<std::size_t>(kind));
}

LayerKind parseLayerKind(std::string_view text) {
    std::array<std::string_view, layerTraits.size()> names;
    std::ranges::transform(layerTraits, names.begin(), &LayerTraits::name);
    return static_cast<LayerKind>(parseChoice(text, names, "layer"));
}

std::span<const std::string_view> colourNames() {
    static constexpr std::array<std::string_view, 8> names{"usual",  "ember", "deep",    "dusk",
                                                           "meadow", "grey",  "balance", "icefire"};
    return names;
}

Colours parseColours(std::string_view text) {
    return static_cast<Colours>(parseChoice(text, colourNames(), "colour map"));
}

Range parseRange(std::string_view text) {
    const auto parts = split(text, ',');
    const auto least = toNumber(parts.front());
    const auto most = toNumber(parts.back());
    if (parts.size() != 2 || !least || !most || *least >= *most ||
        std::abs(*least) + std::abs(*most) > 1e30)
        throw InputError(fmt::format(
            "'{}' is not a range. Give the least and then the most, such as 0,1.5.", text));
    return {*least, *most};
}

std::string formatRange(Range range) {
    return fmt::format("{},{}", range.least, range.most);
}

void Orbit::turn(double right, double down) {
    bearing = std::round(10 * std::remainder(bearing + right, 360)) / 10;
    elevation = std::round(10 * std::clamp(elevation + down, 0.0, 90.0)) / 10;
}

Orbit parseOrbit(std::string_view text) {
    const auto parts = split(text, ',');
    const auto bearing = toNumber(parts.front());
    const auto elevation = toNumber(parts.back());
    if (parts.size() != 2 || !bearing || !elevation || std::abs(*bearing) > 360 || *elevation < 0 ||
        *elevation > 90)
        throw InputError(fmt::format("'{}' is not a direction. Give a bearing and an elevation of "
                                     "0 to 90, in degrees, such as 20,30.",
                                     text));
    return {*bearing, *elevation};
}

std::string formatOrbit(Orbit orbit) {
    return fmt::format("{},{}", orbit.bearing, orbit.elevation);
}

double parseExaggeration(std::string_view text) {
    if (const auto factor = toNumber(text); factor >= 1e-3 && factor <= 1e7)
        return *factor;
    throw InputError(
        fmt::format("'{}' is not an exaggeration. Give a number above zero, such as 200.", text));
}

Style::Style() {
    for (const LayerTraits& layer : layerTraits)
        layers.push_back({layer.kind});
    for (const LayerKind kind : {Texture, Arrows, Streaks, Shorelines, Trails})
        (*this)[kind].isVisible = false;
}

Style Style::forWindow(const Catalog& catalog) {
    Style style;
    style[Streaks].isVisible = style[Trails].isVisible = true;
    style[Shorelines].isVisible = catalog.medium == Medium::Air; // which has no land of its own
    return style;
}

LayerStyle& Style::operator[](LayerKind kind) {
    return *std::ranges::find(layers, kind, &LayerStyle::kind);
}

const LayerStyle& Style::operator[](LayerKind kind) const {
    return *std::ranges::find(layers, kind, &LayerStyle::kind);
}

Looks Style::looks() const {
    const LayerStyle& layer = (*this)[Background];
    return {{background, backgroundMember, layer.range,
             layer.colours == Colours::Usual ? background == "vorticity" : diverges(layer.colours),
             shows(Texture) || shows(Arrows) || shows(Streaks)},
            shows(Trails),
            drawsEveryParticle && shows(Particles),
            isInSpace};
}

} // namespace driftmap
