// How a map looks: its layers, background and projection.
#pragma once

#include "model/Projection.h"
#include "model/Questions.h"

#include <filesystem>
#include <span>

namespace driftmap {

enum class LayerKind {
    Background,
    Texture,
    Arrows,
    Streaks,
    Map,
    Land,
    Shorelines,
    Overlay,
    Graticule,
    Trails,
    Particles,
    Lines
};

struct LayerTraits {
    LayerKind kind;
    std::string_view name; ///< in projects and on the command line
    std::string_view label;
};

/// In their usual order, from the bottom up.
std::span<const LayerTraits> allLayers();
const LayerTraits& traitsOf(LayerKind kind);
LayerKind parseLayerKind(std::string_view text); ///< throws InputError

enum class Colours { Usual, Ember, Deep, Dusk, Meadow, Grey, Balance, IceFire };

std::span<const std::string_view> colourNames(); ///< in the order above
Colours parseColours(std::string_view text);     ///< throws InputError

/// Those whose middle stands for zero.
inline bool diverges(Colours colours) {
    return colours == Colours::Balance || colours == Colours::IceFire;
}

/// Reads "0,1.5". Throws InputError.
Range parseRange(std::string_view text);
std::string formatRange(Range range);

struct LayerStyle {
    LayerKind kind = LayerKind::Background;
    bool isVisible = true;
    double opacity = 1;
    Colours colours = Colours::Usual; ///< these two are for the background and the map
    std::optional<Range> range = {};

    bool operator==(const LayerStyle&) const = default;
};

/// Where a 3D view is seen from.
struct Orbit {
    double bearing = 20;   ///< degrees clockwise from the top of the map, in which the eye looks
    double elevation = 28; ///< degrees above the horizon

    /// By so many degrees; it stops at the horizon, and at looking straight down.
    void turn(double right, double down);
    bool operator==(const Orbit&) const = default;
};

/// Reads "20,28". Throws InputError.
Orbit parseOrbit(std::string_view text);
std::string formatOrbit(Orbit orbit);
double parseExaggeration(std::string_view text); ///< throws InputError

struct Style {
    /// For a still figure: without the layers that show motion.
    Style();
    static Style forWindow(const Catalog& catalog);

    LayerStyle& operator[](LayerKind kind);
    const LayerStyle& operator[](LayerKind kind) const;
    bool shows(LayerKind kind) const { return (*this)[kind].isVisible; }

    /// What frames must hold to be drawn so.
    Looks looks() const;

    bool operator==(const Style&) const = default;

    std::vector<LayerStyle> layers; ///< one of each kind, from the bottom up
    std::string background = "speed";
    int backgroundMember = meanMember;
    bool drawsEveryParticle = false;
    ProjectionChoice projection = ProjectionChoice::Auto;
    bool isInSpace = false; ///< the part of the sea that the map would show, in 3D
    Orbit orbit;
    std::optional<double> exaggeration; ///< of depths; by default, to fit
    std::string title;                  ///< empty for the data's name
    std::filesystem::path overlay;      ///< the user's own GeoJSON
};

} // namespace driftmap
