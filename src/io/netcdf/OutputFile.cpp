#include "io/netcdf/OutputFile.h"

#include "io/netcdf/Thread.h"
#include "model/Errors.h"

#include <utility>

namespace driftmap {

template <class Call>
void OutputFile::call(Call function, bool defining) {
    const int status = onNetcdfThread([&] {
        int switched = NC_NOERR;
        if (std::exchange(m_defining, defining) != defining)
            switched = defining ? nc_redef(m_id) : nc_enddef(m_id);
        return switched != NC_NOERR ? switched : function();
    });
    if (status != NC_NOERR)
        throw WriteFailure(m_name, nc_strerror(status));
}

OutputFile::OutputFile(const std::filesystem::path& path, int mode) : m_name(path.filename()) {
    call([&] { return nc_create(std::filesystem::absolute(path).c_str(), mode, &m_id); }, true);
}

OutputFile::~OutputFile() {
    if (m_id >= 0)
        onNetcdfThread([&] { nc_close(m_id); });
}

void OutputFile::close() {
    call([&] { return nc_close(std::exchange(m_id, -1)); }, false);
}

void OutputFile::addDimension(const std::string& name, std::size_t length) {
    int id = 0;
    call([&] { return nc_def_dim(m_id, name.c_str(), length, &id); }, true);
}

int OutputFile::addVariable(const std::string& name, nc_type type,
                            const std::vector<std::string>& dimensions, const Texts& attributes) {
    std::vector<int> ids(dimensions.size());
    for (std::size_t index = 0; index < ids.size(); ++index)
        call([&] { return nc_inq_dimid(m_id, dimensions[index].c_str(), &ids[index]); }, true);
    int variable = 0;
    const int rank = static_cast<int>(ids.size());
    call([&] { return nc_def_var(m_id, name.c_str(), type, rank, ids.data(), &variable); }, true);
    setTexts(variable, attributes);
    return variable;
}

void OutputFile::setStorage(int variable, const Storage& storage) {
    const int layout = storage.chunks.empty() ? NC_CONTIGUOUS : NC_CHUNKED;
    call([&] { return nc_def_var_chunking(m_id, variable, layout, storage.chunks.data()); }, true);
    if (storage.deflated)
        call([&] { return nc_def_var_deflate(m_id, variable, 1, 1, 1); }, true);
    if (storage.chunks.empty()) // or the whole variable is written twice
        call([&] { return nc_def_var_fill(m_id, variable, NC_NOFILL, nullptr); }, true);
}

void OutputFile::startAtZero(int variable) {
    const double zero = 0; // all its bytes are 0, so it serves for every type
    call([&] { return nc_def_var_fill(m_id, variable, NC_FILL, &zero); }, true);
    // HDF5 takes its own fill value when the variable is created, and keeps it.
    call([] { return NC_NOERR; }, false);
    call([&] { return nc_del_att(m_id, variable, "_FillValue"); }, true);
}

void OutputFile::setTexts(int variable, const Texts& attributes) {
    for (const auto& attribute : attributes)
        call(
            [&] {
                return nc_put_att_text(m_id, variable, attribute.first.c_str(),
                                       attribute.second.size(), attribute.second.data());
            },
            true);
}

void OutputFile::setNumbers(int variable, const std::string& name, nc_type type,
                            const std::vector<double>& values) {
    call(
        [&] {
            return nc_put_att_double(m_id, variable, name.c_str(), type, values.size(),
                                     values.data());
        },
        true);
}

void OutputFile::addCoordinate(const std::string& name, const std::vector<double>& values,
                               const Texts& attributes) {
    addDimension(name, values.size());
    write(addVariable(name, NC_DOUBLE, {name}, attributes), {{0}, {values.size()}}, values);
}

void OutputFile::writeRaw(int variable, const Hyperslab& slab, const void* values) {
    call([&] { return nc_put_vara(m_id, variable, slab.start.data(), slab.count.data(), values); },
         false);
}

void OutputFile::write(int variable, const Hyperslab& slab, const std::vector<double>& values) {
    call(
        [&] {
            return nc_put_vara_double(m_id, variable, slab.start.data(), slab.count.data(),
                                      values.data());
        },
        false);
}

} // namespace driftmap
