#include "io/conventions/Mask.h"

#include "model/Errors.h"

#include <algorithm>
#include <array>

namespace driftmap {
namespace {

/// Whether a variable's ones are land; nothing if it is no mask, or does not say.
std::optional<bool> marksLand(const Variable& variable) {
    constexpr std::array known{"wetdry_mask_rho", "mask_rho", "tmask", "hfacc", "maskc"};
    const std::string name = lowerCase(variable.name);
    const std::string standardName = variable.attributes.text("standard_name");
    const std::string meanings = lowerCase(variable.attributes.text("flag_meanings"));
    if (std::ranges::count(known, name) > 0 || standardName == "sea_binary_mask")
        return false;
    if (standardName == "land_binary_mask")
        return true;
    if (variable.attributes.numbers("flag_values") != std::vector{0.0, 1.0})
        return std::nullopt;
    if (meanings == "land water" || meanings == "land sea" || meanings == "land ocean")
        return false;
    return meanings == "water land" || meanings == "sea land" || meanings == "ocean land"
               ? std::optional(true)
               : std::nullopt;
}

bool isOnFaces(const Variable& variable) {
    return variable.name.ends_with("_u") || variable.name.ends_with("_v") ||
           variable.name.ends_with("_psi");
}

} // namespace

std::optional<Mask> findMask(const InputFile& file, const Dimension& columns, const Dimension& rows,
                             const Part& velocity) {
    std::optional<Mask> best;
    for (const Variable& variable : file.header().variables) {
        const auto isLand = marksLand(variable);
        if (!isLand || variable.dimensions.size() < 2 || isOnFaces(variable))
            continue;
        Mask mask;
        mask.part.path = file.header().path;
        mask.part.variable = variable;
        mask.marksLand = *isLand;
        try {
            mask.part.layout = findLayout(file.header(), variable);
        } catch (const InputError&) {
            continue; // of some other grid
        }
        Layout& layout = mask.part.layout;
        const auto lengthAt = [&](int dimension) {
            return dimension == Layout::absent ? 1 : variable.dimensions[dimension].length;
        };
        if (lengthAt(layout.x) != columns.length || lengthAt(layout.y) != rows.length)
            continue;
        const bool hasLevels = lengthAt(layout.level) == velocity.levels.values.size();
        const bool followsTerrain =
            velocity.layout.level != Layout::absent &&
            velocity.variable.dimensions[velocity.layout.level].name == "s_rho";
        mask.coversLevels = hasLevels || followsTerrain || velocity.levels.values.empty();
        if (!hasLevels)
            layout.level = Layout::absent; // its first level is read
        if (!best || variable.dimensions.size() > best->part.variable.dimensions.size())
            best = std::move(mask);
    }
    return best;
}

} // namespace driftmap
