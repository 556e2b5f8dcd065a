// A netCDF file being written. Any thread may use it.
#pragma once

#include "io/netcdf/InputFile.h"

#include <netcdf.h>

namespace driftmap {

class OutputFile {
public:
    using Texts = std::vector<std::pair<std::string, std::string>>;

    struct Storage {
        std::vector<std::size_t> chunks; ///< none for contiguous storage
        bool deflated = false;
    };

    /// `mode` is as for nc_create. Failures name the file by its last part alone.
    explicit OutputFile(const std::filesystem::path& path, int mode = NC_NETCDF4);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// A length of 0 makes it unlimited.
    void addDimension(const std::string& name, std::size_t length);
    int addVariable(const std::string& name, nc_type type,
                    const std::vector<std::string>& dimensions, const Texts& attributes);
    void setStorage(int variable, const Storage& storage);

    /// Makes what is never written read as 0, without declaring 0 to be a missing value.
    void startAtZero(int variable);

    /// `variable` may be NC_GLOBAL.
    void setTexts(int variable, const Texts& attributes);
    void setNumbers(int variable, const std::string& name, nc_type type,
                    const std::vector<double>& values);

    /// A dimension, and the variable of the same name that holds these values.
    void addCoordinate(const std::string& name, const std::vector<double>& values,
                       const Texts& attributes);

    /// The values are in the variable's own type.
    void writeRaw(int variable, const Hyperslab& slab, const void* values);
    void write(int variable, const Hyperslab& slab, const std::vector<double>& values);

    /// Only a file that has been closed without an error is complete.
    void close();

private:
    template <class Call>
    void call(Call function, bool defining);

    std::string m_name;
    int m_id = -1;
    bool m_defining = true;
};

} // namespace driftmap
