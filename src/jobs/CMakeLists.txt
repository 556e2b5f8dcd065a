add_library(driftmap_jobs STATIC ChainJob.cpp LabJob.cpp Figures.cpp ForecastJob.cpp StretchingJob.cpp Video.cpp)
target_link_libraries(driftmap_jobs PUBLIC driftmap_io driftmap_render)
