#include "support/Models.h"

namespace driftmap {
namespace {

using Indices = Fixture::Indices;

/// A component's dimensions, and where its first value lies from the first centre.
struct Lie {
    std::string x;
    std::string y;
    int moreColumns = 0;
    int moreRows = 0;
    double i = 0;
    double j = 0;
};

std::array<Lie, 3> liesOf(Model model) { // of u, v and the centres
    switch (model) {
    case Model::Mitgcm:
        return {{{"XG", "YC", 0, 0, -0.5, 0}, {"XC", "YG", 0, 0, 0, -0.5}, {"XC", "YC"}}};
    case Model::Mnc:
        return {{{"Xp1", "Y", 1, 0, -0.5, 0}, {"X", "Yp1", 0, 1, 0, -0.5}, {"X", "Y"}}};
    case Model::Nemo:
        return {{{"x", "y", 0, 0, 0.5, 0}, {"x", "y", 0, 0, 0, 0.5}, {"x", "y"}}};
    case Model::Roms:
        return {{{"xi_u", "eta_u", -1, 0, 0.5, 0},
                 {"xi_v", "eta_v", 0, -1, 0, 0.5},
                 {"xi_rho", "eta_rho"}}};
    case Model::Croco:
        return {{{"xi_u", "eta_rho", -1, 0, 0.5, 0},
                 {"xi_rho", "eta_v", 0, -1, 0, 0.5},
                 {"xi_rho", "eta_rho"}}};
    case Model::Wrf:
        return {{{"west_east_stag", "south_north", 1, 0, -0.5, 0},
                 {"west_east", "south_north_stag", 0, 1, 0, -0.5},
                 {"west_east", "south_north"}}};
    case Model::LonLat:
        return {{{"lon", "lat"}, {"lon", "lat"}, {"lon", "lat"}}};
    default:
        return {{{"x", "y"}, {"x", "y"}, {"x", "y"}}};
    }
}

bool isLand(const ModelRun& run, double i, double j) {
    const LonLat at = run.position(i, j);
    return std::isnan(run.flow({at.lon, at.lat, 0, run.member}).u);
}

double storedValue(const ModelRun& run, Model model, int component, double i, double j,
                   double days) {
    const double di = component == 0 ? 0.5 : 0;
    const double dj = 0.5 - di;
    if (model >= Model::Mitgcm && (isLand(run, i - di, j - dj) || isLand(run, i + di, j + dj)))
        return model == Model::Roms ? 0.34 : 0; // ROMS's packed land is told by the mask alone
    const LonLat at = run.position(i, j);
    const Velocity flow = run.flow({at.lon, at.lat, days, run.member});
    if (model == Model::LonLat || model == Model::Curvilinear)
        return component == 0 ? flow.u : flow.v;
    const LonLat ahead = run.position(i + 1e-4 * di, j + 1e-4 * dj);
    const double bearing =
        std::atan2(std::remainder(ahead.lon - at.lon, 360) * std::cos(at.lat * radiansPerDegree),
                   ahead.lat - at.lat);
    return flow.u * std::sin(bearing) + flow.v * std::cos(bearing);
}

void addPositions(Fixture& file, const ModelRun& run, const Lie& lie, const std::string& lon,
                  const std::string& lat) {
    file.dimensions[lie.x] = run.columns + lie.moreColumns;
    file.dimensions[lie.y] = run.rows + lie.moreRows;
    const auto at = [run, lie](const Indices& index) {
        return run.position(index.at(lie.x) + lie.i, index.at(lie.y) + lie.j);
    };
    file.fields.push_back(
        {lon, {lie.y, lie.x}, {{"units", "degrees_east"}}, [at](const Indices& index) {
             return wrapLongitude(at(index).lon, -180);
         }});
    file.fields.push_back(
        {lat, {lie.y, lie.x}, {{"units", "degrees_north"}}, [at](const Indices& index) {
             return at(index).lat;
         }});
}

void addAxes(Fixture& file, const ModelRun& run, const Lie& lie) {
    std::vector<double> lons = steps(lie.i, 1, run.columns + lie.moreColumns);
    std::vector<double> lats = steps(lie.j, 1, run.rows + lie.moreRows);
    std::ranges::transform(lons, lons.begin(), [&](double i) { return run.position(i, 0).lon; });
    std::ranges::transform(lats, lats.begin(), [&](double j) { return run.position(0, j).lat; });
    file.coordinate(lie.x, lons, "degrees_east");
    file.coordinate(lie.y, lats, "degrees_north");
}

} // namespace

std::map<std::string, Fixture> ModelRun::as(Model model) const {
    const auto lies = liesOf(model);
    const Lie& centres = lies[2];
    std::map<std::string, Fixture> files;
    for (const int component : {0, 1}) {
        const Lie& lie = lies.at(component);
        Fixture& file =
            files[model != Model::Nemo ? "out.nc" : (component == 0 ? "grid_U.nc" : "grid_V.nc")];
        file.coordinate("time", days, "days since 1970-01-01");
        file.dimensions[lie.x] = columns + lie.moreColumns;
        file.dimensions[lie.y] = rows + lie.moreRows;
        file.fields.push_back({component == 0 ? "u" : "v",
                               {"time", lie.y, lie.x},
                               {{"units", "m/s"}},
                               [run = *this, model, component, lie](const Indices& at) {
                                   return storedValue(run, model, component, at.at(lie.x) + lie.i,
                                                      at.at(lie.y) + lie.j,
                                                      run.days[at.at("time")]);
                               },
                               NC_FLOAT});
        auto& texts = file.fields.back().texts;
        if (model == Model::AlongAxes)
            texts["standard_name"] =
                component == 0 ? "sea_water_x_velocity" : "sea_water_y_velocity";
        if (model == Model::Nemo) {
            texts["coordinates"] = "time nav_lon nav_lat";
            addPositions(file, *this, lie, "nav_lon", "nav_lat");
        }
        if (model == Model::LonLat || model == Model::Mitgcm || model == Model::Mnc)
            addAxes(file, *this, lie);
    }
    if (model == Model::Curvilinear || model == Model::AlongAxes)
        addPositions(files["out.nc"], *this, centres, "longitude", "latitude");
    if (model == Model::Wrf)
        addPositions(files["out.nc"], *this, centres, "XLONG", "XLAT");
    if (model == Model::Nemo)
        addPositions(files["mesh_mask.nc"], *this, centres, "glamt", "gphit");
    if (model == Model::Roms || model == Model::Croco) {
        Fixture& grid = files[model == Model::Roms ? "out.nc" : "croco_grd.nc"];
        addPositions(grid, *this, centres, "lon_rho", "lat_rho");
        grid.fields.push_back(
            {"mask_rho", {"eta_rho", "xi_rho"}, {}, [run = *this](const Indices& at) {
                 return isLand(run, at.at("xi_rho"), at.at("eta_rho")) ? 0 : 1;
             }});
    }
    return files;
}

std::function<LonLat(double, double)> turnedGrid(LonLat first, double degrees) {
    const Ray origin = Surface().toRay(first);
    const Ray east = Surface().toRay({first.lon + 90, 0});
    const Ray north = cross(origin, east);
    const double cosine = std::cos(degrees * radiansPerDegree) * 4000 / earthRadiusMetres;
    const double sine = std::sin(degrees * radiansPerDegree) * 4000 / earthRadiusMetres;
    return [=](double i, double j) {
        return Surface().toPoint(origin + (i * cosine - j * sine) * east +
                                 (i * sine + j * cosine) * north);
    };
}

void writeAll(const std::map<std::string, Fixture>& files, const std::string& folder) {
    for (const auto& [name, file] : files)
        file.write(std::filesystem::path(folder) / name);
}

} // namespace driftmap
