#include <string.h>

#include "group/coordinates/coordinates.h"

#define SYSTEMS(X)               \
    X(oef_affine_coordinates)    \
    X(oef_jacobian_coordinates)  \
    X(oef_mixed_coordinates)     \
    X(oef_lim_hwang_coordinates) \
    X(oef_lopez_dahab_coordinates)

#define DECLARE(system) extern const oef_coordinates system;
SYSTEMS(DECLARE)

#define ADDRESS(system) &system,
const oef_coordinates *const oef_coordinate_systems[] = {SYSTEMS(ADDRESS) NULL};

const char *oef_find_law(oef_law *law, const oef_curve *E, const char *coordinates,
                         const char *doubling, oef_map_method frobenius) {
    const oef_coordinates *const *system = oef_coordinate_systems;
    while (*system && strcmp((*system)->name, coordinates)) system++;
    if (!*system) return "the kernel has no such coordinates";
    const oef_doubling *way = (*system)->doublings;
    while (way->name && strcmp(way->name, doubling)) way++;
    if (!way->name) return "the kernel has no such doubling in these coordinates";
    OEF_CHECK(oef_point_elements(*system) <= OEF_MAX_COORDINATES);
    *law = (oef_law){*system, way->run, frobenius};
    const char *obstacle = (*system)->obstacle ? (*system)->obstacle(E) : NULL;
    return obstacle || !way->obstacle ? obstacle : way->obstacle(E);
}
