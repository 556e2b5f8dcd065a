#include "compute/cpu/Laboratory.h"

#include "compute/cpu/Pack.h"
#include "compute/cpu/Targets.h"
#include "compute/kernels/Schrodinger.h"

#include <algorithm>
#include <complex>
#include <utility>
#include <vector>

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/cpu/Laboratory.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace driftmap::HWY_NAMESPACE {

// Each target gets its own copy of the library's template.
#undef KISSFFT_CLASS_HH
#include <kissfft/kissfft.hh>

template <class Job>
constexpr bool isConstraint = requires(Job job) {
    job.solid;
};

template <class Job>
HWY_FLATTEN HWY_NOINLINE void overRows(const Job job, std::uint32_t first, std::uint32_t last) {
    const int columns = job.grid.size[0];
    for (auto row = static_cast<int>(first); row < static_cast<int>(last); ++row) {
        const int j = row % job.grid.size[1];
        const int k = row / job.grid.size[1];
        if constexpr (isConstraint<Job>) {
            if (!holds(job.solid, job.solid.centre[0], j * job.spacing[1], k * job.spacing[2]))
                continue;
        }
        // Between a row's ends, the neighbours are always as far away.
        const Site inner = job.grid.siteAt(1, j, k);
        const auto inside = [&](std::size_t from, std::size_t count) {
            DRIFTMAP_INDEPENDENT
            for (std::size_t step = from; step < from + count; ++step)
                apply(job, Site{{static_cast<int>(step) + 1, j, k},
                                inner.at + step,
                                {inner.next[0] + step, inner.next[1] + step, inner.next[2] + step},
                                {inner.previous[0] + step, inner.previous[1] + step,
                                 inner.previous[2] + step}});
        };
        if constexpr (requires { job.pressure; }) { // which has no use for them
            DRIFTMAP_INDEPENDENT
            for (int i = 0; i < columns; ++i)
                apply(job, Site{{}, inner.at - 1 + i, {}, {}});
            continue;
        }
        // Doing a few nodes twice is quicker than doing the odd ones singly.
        constexpr std::size_t whole = 16;
        const std::size_t count = columns - 2;
        const bool overlaps = count > whole && !isConstraint<Job>;
        inside(0, overlaps ? count / whole * whole : count);
        if (overlaps)
            inside(count - whole, whole);
        apply(job, job.grid.siteAt(0, j, k));
        apply(job, job.grid.siteAt(columns - 1, j, k));
    }
}

void rowsOnTarget(const SiteJob& any, std::uint32_t first, std::uint32_t last) {
    std::visit([&](const auto& job) { overRows(job, first, last); }, any);
}

enum class Way { Forward, Back };

/// Some neighbouring lines along one axis, a lane each.
template <class Number>
class Bundle {
public:
    static constexpr int packed = std::max<int>(HWY_MAX_BYTES, 16) / sizeof(Number);
    using Packed = Pack<Number, packed>;
    using PackedWave = std::complex<Packed>;

    Bundle(std::array<kissfft<Packed>, 2> plans, int length, std::size_t stride)
        : m_plans(std::move(plans)), m_length(length), m_stride(stride), m_values(length),
          m_spare(length) {}

    /// `first` is the first line's start. Along x the others follow it; along y and z they are
    /// beside it.
    void choose(std::size_t first, int lines) {
        m_first = first;
        m_lines = lines;
    }
    std::size_t first() const { return m_first; }
    int lines() const { return m_lines; }
    std::vector<PackedWave>& values() { return m_values; }

    template <class Value>
    HWY_FLATTEN void gather(const Value* from) {
        eachValue(from, [](Number& real, Number& imaginary, const Value& value) {
            if constexpr (std::is_same_v<Value, Number>) {
                real = value;
                imaginary = 0;
            } else {
                real = value.real;
                imaginary = value.imaginary;
            }
        });
    }

    template <class Value>
    HWY_FLATTEN void scatter(Value* to) {
        eachValue(to, [](Number real, Number imaginary, Value& value) {
            if constexpr (std::is_same_v<Value, Number>) {
                value = real;
            } else {
                value.real = real;
                value.imaginary = imaginary;
            }
        });
    }

    void transform(Way way) {
        m_plans[static_cast<int>(way)].transform(m_values.data(), m_spare.data());
        m_values.swap(m_spare);
    }

private:
    template <class Value, class Move>
    void eachValue(Value* array, Move move) {
        const std::size_t apart = m_stride == 1 ? m_length : 1;
        for (std::size_t node = 0; node < m_length; ++node) {
            auto* parts = reinterpret_cast<Number*>(&m_values[node]);
            Value* line = array + m_first + node * m_stride;
            if (apart == 1 && m_lines == packed) {
                __builtin_prefetch(line + packed);
                __builtin_prefetch(line + packed + packed / 2);
                DRIFTMAP_INDEPENDENT
#pragma GCC unroll 1
                for (int lane = 0; lane < packed; ++lane)
                    move(parts[lane], parts[packed + lane], line[lane]);
                continue;
            }
            for (int lane = 0; lane < m_lines; ++lane)
                move(parts[lane], parts[packed + lane], line[lane * apart]);
        }
    }

    std::array<kissfft<Packed>, 2> m_plans; ///< which are not safe to share
    std::size_t m_length;
    std::size_t m_stride;
    std::size_t m_first = 0;
    int m_lines = 0;
    std::vector<PackedWave> m_values;
    std::vector<PackedWave> m_spare;
};

template <class Number>
class Transforms final : public Spectral<Number> {
    using Lanes = Bundle<Number>;
    using Packed = typename Lanes::Packed;
    using PackedWave = typename Lanes::PackedWave;
    static constexpr int packed = Lanes::packed;

public:
    Transforms(Backend& backend, const Spectrum<Number>& spectrum, Sharing share)
        : m_spectrum(spectrum), m_share(std::move(share)), m_work(backend, spectrum.grid.nodes()) {
        for (const int length : spectrum.grid.size)
            m_plans.push_back({kissfft<Packed>(length, false), kissfft<Packed>(length, true)});
    }

    /// The evolution is a product over the axes, so each line is fetched once for both transforms.
    void evolve(Wave<Number>* psi) override {
        for (int axis = 0; axis < 3; ++axis) {
            eachBundle(axis, 2, [&](Lanes& bundle) {
                bundle.gather(psi);
                bundle.transform(Way::Forward);
                const Wave<Number>* factor = m_spectrum.evolution[axis].data();
                for (PackedWave& value : bundle.values()) {
                    value *= PackedWave(factor->real, factor->imaginary);
                    ++factor;
                }
                bundle.transform(Way::Back);
                bundle.scatter(psi);
            });
        }
    }

    void solve(Number* field) override {
        Wave<Number>* work = m_work.data();
        pass(0, field, Way::Forward, work);
        pass(1, work, Way::Forward, work);
        eachBundle(2, 1, [&](Lanes& bundle) {
            bundle.gather(work);
            bundle.transform(Way::Forward);
            divideByLaplacian(bundle);
            bundle.transform(Way::Back);
            bundle.scatter(work);
        });
        pass(1, work, Way::Back, work);
        pass(0, work, Way::Back, field);
    }

private:
    template <class Work>
    void eachBundle(int axis, std::size_t components, Work work) {
        const LabGrid& grid = m_spectrum.grid;
        const std::size_t length = grid.size[axis];
        const std::size_t stride = axis == 0 ? 1 : grid.size[0] * (axis == 1 ? 1 : grid.size[1]);
        const std::size_t lines = components * grid.nodes() / length;
        const std::size_t inRun = axis == 0 ? lines : stride;
        const std::size_t perRun = (inRun + packed - 1) / packed;
        m_share(lines / inRun * perRun, [&](std::uint32_t first, std::uint32_t last) {
            Lanes bundle(m_plans[axis], grid.size[axis], stride);
            for (std::size_t index = first; index < last; ++index) {
                const std::size_t line = index % perRun * packed;
                bundle.choose(axis == 0 ? line * length : index / perRun * stride * length + line,
                              static_cast<int>(std::min<std::size_t>(packed, inRun - line)));
                work(bundle);
            }
        });
    }

    template <class From, class To>
    void pass(int axis, const From* from, Way way, To* to) {
        eachBundle(axis, 1, [&](Lanes& bundle) {
            bundle.gather(from);
            bundle.transform(way);
            bundle.scatter(to);
        });
    }

    void divideByLaplacian(Lanes& bundle) const {
        const auto& terms = m_spectrum.laplacian;
        Packed across(-1);
        for (int lane = 0; lane < bundle.lines(); ++lane)
            across.lanes[lane] = terms[0][(bundle.first() + lane) % terms[0].size()] +
                                 terms[1][(bundle.first() + lane) / terms[0].size()];
        const auto scale = 1 / static_cast<Number>(m_spectrum.grid.nodes());
        for (std::size_t node = 0; node < terms[2].size(); ++node) {
            Packed factor;
            factor.lanes = scale / (across.lanes + terms[2][node]);
            if (node == 0 && bundle.first() == 0)
                factor.lanes[0] = 0;
            bundle.values()[node] *= factor;
        }
    }

    Spectrum<Number> m_spectrum;
    Sharing m_share;
    Buffer<Wave<Number>> m_work;
    std::vector<std::array<kissfft<Packed>, 2>> m_plans;
};

std::unique_ptr<Spectral<float>> singlesOnTarget(Backend& backend, const Spectrum<float>& spectrum,
                                                 Sharing share) {
    return std::make_unique<Transforms<float>>(backend, spectrum, std::move(share));
}

std::unique_ptr<Spectral<double>> doublesOnTarget(Backend& backend,
                                                  const Spectrum<double>& spectrum, Sharing share) {
    return std::make_unique<Transforms<double>>(backend, spectrum, std::move(share));
}

} // namespace driftmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace driftmap {

HWY_EXPORT(rowsOnTarget);
HWY_EXPORT(singlesOnTarget);
HWY_EXPORT(doublesOnTarget);

void applyToRows(const SiteJob& job, std::uint32_t first, std::uint32_t last) {
    HWY_DYNAMIC_DISPATCH(rowsOnTarget)(job, first, last);
}

std::unique_ptr<Spectral<float>> prepareOnCpu(Backend& backend, const Spectrum<float>& spectrum,
                                              Sharing share) {
    return HWY_DYNAMIC_DISPATCH(singlesOnTarget)(backend, spectrum, std::move(share));
}

std::unique_ptr<Spectral<double>> prepareOnCpu(Backend& backend, const Spectrum<double>& spectrum,
                                               Sharing share) {
    return HWY_DYNAMIC_DISPATCH(doublesOnTarget)(backend, spectrum, std::move(share));
}

} // namespace driftmap
#endif
