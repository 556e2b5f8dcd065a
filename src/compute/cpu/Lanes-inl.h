// The lane types of kernels/Step-inl.h as Highway vectors. Included once for each SIMD target,
// inside that target's namespace.

#define DRIFTMAP_LANES HWY_INLINE

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr int laneCount = hn::MaxLanes(Tag());

/// An array, so that one-lane code can reach into it. Temporaries still stay in registers.
struct Real {
    HWY_ALIGN float lanes[laneCount];

    Real() = default;
    HWY_INLINE explicit Real(Vector vector) { hn::Store(vector, Tag(), lanes); }
    HWY_INLINE explicit Real(float value) : Real(hn::Set(Tag(), value)) {}
    HWY_INLINE Real(const Real& other) : Real(other.vector()) {}
    HWY_INLINE Real& operator=(const Real& other) { // NOLINT(bugprone-unhandled-self-assignment)
        hn::Store(other.vector(), Tag(), lanes);
        return *this;
    }
    HWY_INLINE Vector vector() const { return hn::Load(Tag(), lanes); }
};

struct Whole {
    HWY_ALIGN std::uint32_t lanes[laneCount];

    HWY_INLINE Whole& operator=(const Whole& other) { // NOLINT(bugprone-unhandled-self-assignment)
        const hn::RebindToUnsigned<Tag> tag;
        hn::Store(hn::Load(tag, other.lanes), tag, lanes);
        return *this;
    }
};

template <class Lanes>
HWY_INLINE auto& at(Lanes& all, int lane) {
    return all.lanes[lane];
}

/// A plain loop, which the compiler vectorises for this target.
template <class Work>
HWY_INLINE void forLanes(Work work) {
#pragma GCC unroll 1
    for (int lane = 0; lane < laneCount; ++lane)
        work(lane);
}

// clang-format off
HWY_INLINE Real operator+(const Real& a, const Real& b) { return Real(hn::Add(a.vector(), b.vector())); }
HWY_INLINE Real operator-(const Real& a, const Real& b) { return Real(hn::Sub(a.vector(), b.vector())); }
HWY_INLINE Real operator*(const Real& a, const Real& b) { return Real(hn::Mul(a.vector(), b.vector())); }
HWY_INLINE Mask operator>(const Real& a, const Real& b) { return hn::Gt(a.vector(), b.vector()); }
HWY_INLINE Mask operator>=(const Real& a, const Real& b) { return hn::Ge(a.vector(), b.vector()); }
HWY_INLINE Mask operator<=(const Real& a, const Real& b) { return hn::Le(a.vector(), b.vector()); }
HWY_INLINE Real min(const Real& a, const Real& b) { return Real(hn::Min(a.vector(), b.vector())); }
HWY_INLINE Real max(const Real& a, const Real& b) { return Real(hn::Max(a.vector(), b.vector())); }
HWY_INLINE Real saturate(const Real& a) { return min(max(a, Real(0)), Real(1)); }
HWY_INLINE Real abs(const Real& a) { return Real(hn::Abs(a.vector())); }
HWY_INLINE Real sqrt(const Real& a) { return Real(hn::Sqrt(a.vector())); }
HWY_INLINE Real log(const Real& a) { return Real(hn::Log(Tag(), a.vector())); }
HWY_INLINE Real reciprocal(const Real& a) { return Real(hn::Div(hn::Set(Tag(), 1), a.vector())); }
HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
// clang-format on

HWY_INLINE Real mulAdd(const Real& a, const Real& b, const Real& c) {
    return Real(hn::MulAdd(a.vector(), b.vector(), c.vector()));
}

HWY_INLINE Real select(Mask mask, const Real& yes, const Real& no) {
    return Real(hn::IfThenElse(mask, yes.vector(), no.vector()));
}

HWY_INLINE void sinCos(const Real& angle, Real& sine, Real& cosine) {
    sine = Real(hn::Sin(Tag(), angle.vector()));
    cosine = Real(hn::Cos(Tag(), angle.vector()));
}

HWY_INLINE Mask isBeyond(const Real& x, const Real& width, const Real& y, const Real& height) {
    return either(Real(0) > min(x, y), either(x > width, y > height));
}

/// Also true of NaN.
HWY_INLINE Mask isNotWithin(const Real& value, const Real& most) {
    return hn::Not(value <= most);
}

/// Lane n of the mask becomes bit n.
HWY_INLINE std::uint64_t bitsOf(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag(), mask, bytes.data());
    // No wider than what was stored, or the load has to wait for the store to reach the cache.
    std::conditional_t<laneCount <= 8, std::uint8_t, std::uint16_t> bits = 0;
    static_assert(laneCount <= 16);
    std::memcpy(&bits, bytes.data(), sizeof(bits));
    return bits;
}

template <class T>
HWY_INLINE T fetch(const T* pointer) {
    return *pointer;
}

HWY_INLINE Floor floorOf(float value) {
    const float whole = std::floor(value);
    return {whole, static_cast<std::uint32_t>(static_cast<std::int64_t>(whole))};
}

/// The back end has given each thread a job that starts at its own copy.
HWY_INLINE std::uint32_t copyToUse(const AdvanceJob& /*job*/) {
    return 0;
}
