// The other fields that lie on a data set's grid, such as temperature or depth.
#pragma once

#include "io/BoxReader.h"

#include <list>

namespace driftmap {

class Scalars {
public:
    /// Lists those in `samples`. Their other times and members are sought in `files` when first
    /// read.
    Scalars(const std::vector<const InputFile*>& samples, std::vector<std::filesystem::path> files,
            const Horizontal& horizontal);

    const std::vector<Scalar>& list() const { return m_list; }

    /// As FieldSource::readScalar, for one of the list. Any thread may call.
    std::vector<float> read(const std::string& name, const Catalog& catalog, int member,
                            Instant instant, int level);

private:
    const Record& recordOf(const std::string& name);

    std::vector<std::filesystem::path> m_files;
    Placement m_placement;
    std::vector<Scalar> m_list;
    BoxReader m_boxes;
    std::mutex m_mutex;
    std::map<std::string, Record> m_records;
};

} // namespace driftmap
