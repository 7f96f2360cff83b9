#pragma once

/// Marks what the library exports for cuda.so alone, under the version PRAGMETER_PRIVATE.
#define PRAGMETER_FOR_MODULES __attribute__((visibility("default")))
