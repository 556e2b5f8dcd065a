// Assertions that Qt Test lacks, and the way to the sample data.
#pragma once

#include "model/Errors.h"

#include <QTest>

#include <cmath>
#include <filesystem>

#define COMPARE_WITHIN(actual, expected, tolerance)                                                \
    do {                                                                                           \
        const double actualValue = (actual);                                                       \
        QVERIFY2(std::abs(actualValue - (expected)) <= (tolerance),                                \
                 qPrintable(QString("%1 is not within %2 of %3")                                   \
                                .arg(actualValue, 0, 'g', 10)                                      \
                                .arg(tolerance)                                                    \
                                .arg(static_cast<double>(expected), 0, 'g', 10)));                 \
    } while (false)

#define VERIFY_MENTIONS(text, words)                                                               \
    do {                                                                                           \
        const QString wholeText = driftmap::asQString(text);                                       \
        QVERIFY2(wholeText.contains(words), qPrintable(wholeText));                                \
    } while (false)

/// The statement must throw an InputError whose message holds the words.
#define VERIFY_REFUSED(statement, words)                                                           \
    VERIFY_MENTIONS(driftmap::refusalOf([&] { statement; }), words)

#define REQUIRE_SAMPLES()                                                                          \
    if (qEnvironmentVariableIsEmpty("DRIFTMAP_SAMPLES"))                                           \
    QSKIP("DRIFTMAP_SAMPLES is not set")

namespace driftmap {

inline QString asQString(const QString& text) {
    return text;
}

inline QString asQString(const std::string& text) {
    return QString::fromStdString(text);
}

template <class Work>
std::string refusalOf(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "<nothing was refused>";
}

inline std::string sample(const std::string& path) {
    return std::filesystem::path(qgetenv("DRIFTMAP_SAMPLES").toStdString()) / path;
}

} // namespace driftmap
