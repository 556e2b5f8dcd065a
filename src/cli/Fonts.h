// What a command needs in order to draw text.
#pragma once

#include <QGuiApplication>
#include <QLoggingCategory>

#include <array>
#include <optional>

namespace driftmap {

/// Qt is here for its fonts, and must not go looking for a display.
class Fonts {
public:
    Fonts() {
        qunsetenv("QT_QPA_PLATFORMTHEME");
        QLoggingCategory::setFilterRules(
            "default.warning=false"); // about a desktop that is not used
        QGuiApplication::setDesktopSettingsAware(false);
        m_application.emplace(m_count, m_arguments.data());
    }

private:
    std::array<std::string, 3> m_words{"driftmap", "-platform", "offscreen"};
    std::array<char*, 3> m_arguments{m_words[0].data(), m_words[1].data(), m_words[2].data()};
    int m_count = 3;
    std::optional<QGuiApplication> m_application;
};

} // namespace driftmap
