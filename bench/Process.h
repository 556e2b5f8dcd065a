// The program as a user calls it, timed from start to exit.
#pragma once

#include "model/Text.h"

#include <QJsonObject>
#include <QString>

namespace driftmap {

struct Called {
    Seconds taken;
    double peakMegabytes;
    QJsonObject summary;
};

/// `line` is split as a shell would, and gets --json. Throws if the program fails.
Called callProgram(const QString& line);

} // namespace driftmap
