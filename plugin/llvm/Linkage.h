// Settles how measured code refers to the runtime and to the unwinder, which no attribute in the
// source can say.
#pragma once

namespace llvm {
class PassBuilder;
}

namespace pragmeter {

void addLinkagePass(llvm::PassBuilder &builder);

} // namespace pragmeter
