#include "compute/LiveRun.h"

#include <algorithm>

namespace driftmap {
namespace {

class LiveTransfer final : public LiveRun {
public:
    LiveTransfer(Plan plan, LiveFields& fields)
        : m_plan(std::move(plan)), m_fields(fields), m_transfer(*fields.transfer) {
        if (!m_plan.seeds.empty())
            m_spread.emplace(m_plan, m_transfer, fields.cache);
    }

    bool answer(Seconds elapsed, const Questions& questions, const Answers& others,
                Audience& audience) override {
        const auto show = [&](Seconds at, Answers answers) {
            const std::vector<Seconds>& times = m_transfer.times();
            if (m_spread)
                m_spread->moveTo(std::upper_bound(times.begin(), times.end(), at + sameTime) -
                                 times.begin() - 1);
            answers.add(others);
            audience.show(m_fields.frames.make(m_plan, m_transfer, m_spread ? &*m_spread : nullptr,
                                               at, questions, answers));
        };
        while (m_transfer.kept() < m_transfer.steps()) {
            m_transfer.matrix(m_transfer.kept());
            const std::size_t kept = m_transfer.kept();
            if (kept < m_transfer.steps() && audience.wantsAnswer())
                show(std::min(elapsed, m_transfer.times()[kept]),
                     {nullptr, nullptr,
                      static_cast<double>(kept) / static_cast<double>(m_transfer.steps())});
            if (audience.hasLeft())
                return false;
        }
        if (m_spread && m_asked != questions) {
            m_answers = answersTo(questions);
            m_asked = questions;
        }
        show(elapsed, m_answers);
        return true;
    }

    std::optional<Share> probe(Node node) const override {
        if (!m_spread || m_plan.backward)
            return std::nullopt;
        return Share::exactly(m_spread->shareIn({{node.i, node.j, 1, 1}, {1}}));
    }

private:
    Answers answersTo(const Questions& questions) {
        Answers answers;
        if (questions.probe)
            answers.findings = std::make_shared<const Findings>(
                Findings{{}, m_spread->run(questions.probe), {}, {}});
        if (!m_plan.backward &&
            (questions.map == MapKind::Beached || questions.map == MapKind::Exposure)) {
            m_spread->moveTo(m_transfer.steps());
            answers.map =
                std::make_shared<const ShownMap>(questions.map, m_spread->map(questions.map));
        }
        return answers;
    }

    Plan m_plan;
    LiveFields& m_fields;
    Transfer& m_transfer;
    std::optional<Spread> m_spread;
    std::optional<Questions> m_asked;
    Answers m_answers;
};

} // namespace

std::unique_ptr<LiveRun> liveTransfer(Plan plan, Scenario scenario, LiveFields& fields) {
    scenario.seeds.clear();
    scenario.radiusMetres.reset();
    scenario.smoothMetres.reset();
    if (!fields.transfer || scenario != fields.transferScenario) {
        fields.transfer.reset();
        fields.transfer = std::make_unique<Transfer>(plan, fields.cache, true);
        fields.transferScenario = std::move(scenario);
    }
    return std::make_unique<LiveTransfer>(std::move(plan), fields);
}

} // namespace driftmap
