// The buffers that CUPTI fills with records.
#pragma once

namespace pragmeter::cupti {

/// Registers the buffer callbacks. Throws Failure.
void lendBuffers();
/// Whether this thread is inside the callback, from which CUPTI must not be flushed.
bool isDecoding();
bool buffersPileUp();
void countDroppedRecords();

} // namespace pragmeter::cupti
