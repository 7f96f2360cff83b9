// PRAGMETER_SETTING(variable, its papi-wrap name or nullptr, parser, what a valid value is)
PRAGMETER_SETTING("PRAGMETER", nullptr, parseEnabled, "on or off")
PRAGMETER_SETTING("PRAGMETER_EVENTS", "CSCSPERF_EVENTS", parseEvents,
                  "event or group names, separated by commas")
PRAGMETER_SETTING("PRAGMETER_GPU_METRICS", nullptr, parseGpuMetrics,
                  "metric or group names, separated by commas")
PRAGMETER_SETTING("PRAGMETER_GPU_PAGE_FAULTS", nullptr, parseGpuPageFaults, "on or off")
PRAGMETER_SETTING("PRAGMETER_CUPTI", nullptr, parseCupti, "off, or the path of a libcupti.so")
PRAGMETER_SETTING("PRAGMETER_FILTER", nullptr, parseFilter, "a file of filter rules, or off")
PRAGMETER_SETTING("PRAGMETER_MPI", nullptr, parseMpi, "on or off")
PRAGMETER_SETTING("PRAGMETER_SAMPLING", nullptr, parseSampling, "on or off")
PRAGMETER_SETTING("PRAGMETER_HOTSPOTS", nullptr, parseHotspots,
                  "off, or a number of samples each second, from 1 to 10000")
PRAGMETER_SETTING("PRAGMETER_TRACE", nullptr, parseTrace, "on or off")
PRAGMETER_SETTING("PRAGMETER_TRACE_EVENTS", nullptr, parseTraceEvents,
                  "a number of events for each thread, from 1 to 10000000")
PRAGMETER_SETTING("PRAGMETER_PEAKS", nullptr, parsePeaks, "a file that pragmeter peaks wrote, or off")
PRAGMETER_SETTING("PRAGMETER_OUTPUT", nullptr, parseOutput, expectedOutput)
PRAGMETER_SETTING("PRAGMETER_REPORT", nullptr, parseReport, expectedReport)
PRAGMETER_SETTING("PRAGMETER_SUMMARY", nullptr, parseSummary, "auto, on or off")
PRAGMETER_SETTING("PRAGMETER_FLUSH", nullptr, parseFlush,
                  "a number of seconds, such as 10 or 0.5, or 0 to save only at exit")
PRAGMETER_SETTING("PRAGMETER_RUN_ID", nullptr, parseRunId, "a name of at most 200 characters")
PRAGMETER_SETTING("PRAGMETER_CLOCK", nullptr, parseClock, "auto or system")
PRAGMETER_SETTING("PRAGMETER_DEBUG", "CSCSPERF_DEBUG", parseDebug, "on or off")
#undef PRAGMETER_SETTING
