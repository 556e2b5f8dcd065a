// netCDF files for tests, described as plain values that a test can bend before writing.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "io/text/TextFile.h"

#include <QTemporaryDir>

#include <functional>

namespace driftmap {

struct Fixture {
    /// The index along each dimension, by name.
    using Indices = std::map<std::string, int>;

    struct Field {
        std::string name;
        std::vector<std::string> dimensions;
        std::map<std::string, std::string> texts;
        std::function<double(const Indices&)> value;
        nc_type type = NC_DOUBLE;
        std::map<std::string, std::pair<nc_type, std::vector<double>>> numbers = {};
        OutputFile::Storage storage = {};
    };

    /// u = 0.5 and v = 0.25 m/s on 6 x 5 nodes, one degree apart from 10,40, on three days.
    static Fixture plain();

    /// Adds a dimension and its coordinate, or replaces the coordinate's values.
    Field& coordinate(const std::string& name, const std::vector<double>& values,
                      const std::string& units = "");
    Field& operator[](const std::string& name);
    void remove(const std::string& name);
    void eachComponent(const std::function<void(Field&)>& change);

    /// Makes the folders that the path needs. Returns the path.
    std::string write(const std::filesystem::path& path) const;

    std::map<std::string, int> dimensions;
    std::map<std::string, int> writtenUpTo; ///< of a chunked variable, along these dimensions
    std::string unlimited;
    std::vector<Field> fields;
    OutputFile::Texts globals;
    int mode = NC_NETCDF4;
};

/// A folder that is removed with all that is in it.
class Scratch {
public:
    std::string operator/(const std::string& name) const { return path() + "/" + name; }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const {
        writeText(*this / name, bytes);
        return *this / name;
    }
    std::string path() const { return m_folder.path().toStdString(); }

private:
    QTemporaryDir m_folder;
};

} // namespace driftmap
