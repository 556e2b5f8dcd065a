// `apply` for every kind of ElementJob.
#pragma once

#include "compute/kernels/Boom.h"
#include "compute/kernels/FlowMap.h"
#include "compute/kernels/FootprintMaps.h"
#include "compute/kernels/Maps.h"
#include "compute/kernels/Release.h"
#include "compute/kernels/SectionCounts.h"
#include "compute/kernels/Smoothing.h"
#include "compute/kernels/Sorting.h"
#include "compute/kernels/Tracers.h"
