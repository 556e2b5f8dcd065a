#include "support/Fixture.h"

#include <algorithm>

namespace driftmap {

Fixture Fixture::plain() {
    Fixture file;
    file.coordinate("lon", {10, 11, 12, 13, 14, 15}, "degrees_east");
    file.coordinate("lat", {40, 41, 42, 43, 44}, "degrees_north");
    file.coordinate("time", {0, 1, 2}, "days since 2000-01-01");
    const auto add = [&](const std::string& name, const std::string& direction, double speed) {
        file.fields.push_back(
            {name,
             {"time", "lat", "lon"},
             {{"units", "m s-1"}, {"standard_name", direction + "_sea_water_velocity"}},
             [speed](const Indices&) { return speed; },
             NC_FLOAT});
    };
    add("u", "eastward", 0.5);
    add("v", "northward", 0.25);
    return file;
}

Fixture::Field& Fixture::coordinate(const std::string& name, const std::vector<double>& values,
                                    const std::string& units) {
    if (std::ranges::count(fields, name, &Field::name) == 0)
        fields.push_back({name, {name}, {}, {}});
    dimensions[name] = static_cast<int>(values.size());
    Field& field = (*this)[name];
    field.value = [name, values](const Indices& at) { return values[at.at(name)]; };
    if (!units.empty())
        field.texts["units"] = units;
    return field;
}

Fixture::Field& Fixture::operator[](const std::string& name) {
    return fields.at(std::ranges::find(fields, name, &Field::name) - fields.begin());
}

void Fixture::remove(const std::string& name) {
    std::erase_if(fields, [&](const Field& field) { return field.name == name; });
}

void Fixture::eachComponent(const std::function<void(Field&)>& change) {
    change((*this)["u"]);
    change((*this)["v"]);
}

std::string Fixture::write(const std::filesystem::path& path) const {
    std::filesystem::create_directories(path.parent_path());
    OutputFile file(path, mode);
    file.setTexts(NC_GLOBAL, globals);
    for (const auto& [name, length] : dimensions)
        file.addDimension(name, name == unlimited ? 0 : length);
    for (const Field& field : fields) {
        const int id = file.addVariable(field.name, field.type, field.dimensions,
                                        {field.texts.begin(), field.texts.end()});
        if (!field.storage.chunks.empty())
            file.setStorage(id, field.storage);
        for (const auto& [name, typed] : field.numbers)
            file.setNumbers(id, name, typed.first, typed.second);
    }
    for (int id = 0; id < std::ssize(fields); ++id) {
        const Field& field = fields[id];
        Hyperslab slab;
        for (const std::string& name : field.dimensions) {
            slab.start.push_back(0);
            const bool isPartial = !field.storage.chunks.empty() && writtenUpTo.contains(name);
            slab.count.push_back(isPartial ? writtenUpTo.at(name) : dimensions.at(name));
        }
        std::vector<double> values(slab.size());
        Indices at;
        for (std::size_t index = 0; index < values.size(); ++index) {
            std::size_t rest = index;
            for (std::size_t axis = slab.count.size(); axis-- > 0; rest /= slab.count[axis])
                at[field.dimensions[axis]] = static_cast<int>(rest % slab.count[axis]);
            values[index] = field.value(at);
        }
        if (field.type == NC_CHAR)
            file.writeRaw(id, slab, std::vector<char>(values.begin(), values.end()).data());
        else
            file.write(id, slab, values);
    }
    file.close();
    return path;
}

} // namespace driftmap
